"""The positions of an explorer's controls that its web page offers."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np
from ipywidgets import Checkbox, Dropdown, FloatSlider, IntSlider, RadioButtons, SelectionSlider

from helpers.explorers.explorer import Explorer

MOST_POSITIONS = 1000  # at about 5 kB a picture, 5 MB for an explorer
NUMBER = re.compile(r"(?m)^\d+\. |(\d+(?:,\d{3})*(?:\.\d+)?)")  # but not a list item's own


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: str  # "slider", "switch", "menu" or "buttons"
    choices: dict[object, str]  # each value, and how it is shown
    start: object
    is_thinned: bool = False


def controls_of(explorer: Explorer) -> list[Control]:
    """Empty if any control's values can't be listed, as those of the drawing pad can't."""
    controls = []
    for name, widget in explorer.controls.items():
        choices: dict[object, str]
        match widget:
            case Checkbox():
                kind, choices = "switch", {False: "", True: ""}
            case IntSlider() | FloatSlider():
                steps = range(round((widget.max - widget.min) / widget.step) + 1)
                values = [round(widget.min + step * widget.step, 9) for step in steps]
                kind, choices = "slider", {at: format(at, widget.readout_format) for at in values}
            case SelectionSlider():
                kind, choices = "slider", labeled(widget.options)
            case Dropdown():
                kind, choices = "menu", labeled(widget.options)
            case RadioButtons():
                kind, choices = "buttons", labeled(widget.options)
            case _:
                return []
        controls.append(Control(name, widget.description, kind, choices, explorer.values[name]))
    return controls


def labeled(options: tuple) -> dict[object, str]:
    pairs = (option if isinstance(option, tuple) else (option, option) for option in options)
    return {value: str(label) for label, value in pairs}


def thinned(controls: list[Control], questions: str) -> list[Control]:
    """Take values from the longest slider, one at a time, until there are few enough positions.

    Sliders that the questions name lose values only when the others have none to spare.
    """
    needed = {control.name: needed_values(control, questions) for control in controls}
    sizes = {control.name: len(control.choices) for control in controls}
    while math.prod(sizes.values()) > MOST_POSITIONS:
        spare = [name for name, size in sizes.items() if size > len(needed[name])]
        if not spare:
            break
        sizes[max(spare, key=lambda name: (f"`{name}`" not in questions, sizes[name]))] -= 1
    return [spread_out(each, needed[each.name], sizes[each.name]) for each in controls]


def needed_values(control: Control, questions: str) -> set[object]:
    """A slider's ends, its start, and every number in the questions. All of another control's."""
    values = list(control.choices)
    numbers = {float(text.replace(",", "")) for text in NUMBER.findall(questions) if text}
    named = {
        value
        for value, text in control.choices.items()
        if control.kind != "slider" or value in numbers or f"`{text}`" in questions
    }
    return named | {values[0], values[-1], control.start}


def spread_out(control: Control, needed: set[object], size: int) -> Control:
    """Keep the needed values, and fill the widest gaps between them until there are `size`."""
    values = list(control.choices)
    kept = [at for at, value in enumerate(values) if value in needed]
    while len(kept) < size:
        gap = int(np.diff(kept).argmax())
        kept.insert(gap + 1, (kept[gap] + kept[gap + 1]) // 2)
    choices = {values[at]: control.choices[values[at]] for at in kept}
    return replace(control, choices=choices, is_thinned=size < len(values))
