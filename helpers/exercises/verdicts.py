"""What a check answers with, as plain text and as a colored box."""

import html
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from helpers.exercises.showing import as_lines
from helpers.language import say, to_say
from helpers.text import sentences

OPENINGS = {
    "correct": to_say("✓ Correct."),
    "wrong": to_say("✗ Not yet."),
    "unattempted": to_say("Your turn."),
}

# Red, green and blue parts. The box is a faint tint of these, so it suits light and dark themes.
COLORS = {"correct": "0, 158, 115", "wrong": "213, 94, 0", "unattempted": "140, 140, 140"}


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Literal["correct", "wrong", "unattempted"]
    remark: str  # in our own words, with `code` between backticks
    shown: dict[str, Any] = field(default_factory=dict)  # what was compared, by name

    @property
    def message(self) -> str:
        return "\n".join([self.remark.replace("`", ""), *as_lines(self.shown)])

    def __repr__(self) -> str:
        return sentences(say(OPENINGS[self.status]), self.message)

    def _repr_html_(self) -> str:
        color = COLORS[self.status]
        bar = f"border-left: 6px solid rgb({color})"  # not said
        box = f"{bar}; background-color: rgba({color}, 0.16)"
        remark = re.sub("`(.+?)`", r"<code>\1</code>", html.escape(self.remark))
        content = f"<b>{say(OPENINGS[self.status])}</b> {remark}"
        if self.shown:  # Jupyter leaves a <pre> alone, so a $ in it doesn't start a formula
            lines = html.escape("\n".join(as_lines(self.shown)))
            content += f'<pre style="margin: 0; padding: 4px 0; background: none">{lines}</pre>'
        return f'<div style="{box}; margin: 0; padding: 0 10px">{content}</div>'


class Mistake(Exception):
    """Raised inside a check: what is wrong, and the values that show it."""

    def __init__(self, remark: str, shown: dict[str, Any] | None = None) -> None:
        super().__init__(remark)
        self.remark, self.shown = remark, shown or {}


class Unattempted(Exception):
    """Raised inside a check when a `...` is still there."""
