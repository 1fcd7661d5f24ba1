"""Move a real explorer to every position, and keep what it shows for explorer.js to play back."""

import json
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from helpers.explorers.explorer import Explorer
from helpers.starting.fingerprints import fingerprint
from tools.website.pictures import webp_address
from tools.website.positions import Control

PACK_SIZE = 200_000  # bytes: a second's wait on a slow phone


class Frame(NamedTuple):
    """The pixels that differ from the background, where they go, and the sentence."""

    patch: str
    left: int
    top: int
    sentence: str


@dataclass(frozen=True)
class Recording:
    """Positions are numbered as `product` lists them: the last control changes fastest."""

    controls: list[Control]
    description: str
    size: tuple[int, int]
    picture: str  # at the start
    sentence: str
    longest_sentence: str
    background: str
    packs: dict[str, bytes]  # scripts full of frames, by their address from the page
    pack_of: list[int]  # for each position

    @property
    def for_script(self) -> dict[str, object]:
        return {
            "controls": [(each.name, list(each.choices.values())) for each in self.controls],
            "background": self.background,
            "packs": list(self.packs),
            "packOf": self.pack_of,
        }


Recordings = dict[str, Recording | None]  # by cell id. None is an explorer that needs Python


def record(explorer: Explorer, controls: list[Control]) -> Recording:
    picture, sentence = Image.fromarray(pixels_of(explorer)), explorer.summary
    background = np.array(explorer.background)
    frames, moved = [], []
    for values in product(*(control.choices for control in controls)):
        position = dict(zip((control.name for control in controls), values, strict=True))
        explorer.move(**position)
        if explorer.error:
            raise RuntimeError(f"The explorer fails at {position}.") from explorer.error
        frames.append(Frame(*difference(pixels_of(explorer), background), explorer.summary))
        moved.append(sum(position[control.name] != control.start for control in controls))
    # Readers move one control before they move two, so those frames come in the first packs.
    packs, pack_of = packed(frames, order=sorted(range(len(frames)), key=moved.__getitem__))
    return Recording(
        controls=controls,
        description=explorer.picture.description,
        size=picture.size,
        picture=webp_address(picture),
        sentence=sentence,
        longest_sentence=max((frame.sentence for frame in frames), key=len),
        background=webp_address(Image.fromarray(background)),
        packs=packs,
        pack_of=pack_of,
    )


def pixels_of(explorer: Explorer) -> NDArray:
    return np.array(explorer.picture.canvas.buffer_rgba())


def difference(pixels: NDArray, background: NDArray) -> tuple[str, int, int]:
    """The smallest box around the changed pixels, clear where nothing changed, and its corner."""
    new, old = pixels.view(np.uint32), background.view(np.uint32)  # one number for each pixel
    changed = Image.fromarray(np.where(new == old, 0, new).view(np.uint8))
    box = changed.getbbox() or (0, 0, 1, 1)
    return webp_address(changed.crop(box)), box[0], box[1]


def packed(frames: list[Frame], order: list[int]) -> tuple[dict[str, bytes], list[int]]:
    """The frames as scripts, since a page on a disk may load scripts but may not read files."""
    packs: list[dict[int, Frame]] = []
    pack_of, room = [0] * len(frames), 0
    for position in order:
        if room <= 0:
            packs.append({})
            room = PACK_SIZE
        packs[-1][position], pack_of[position] = frames[position], len(packs) - 1
        room -= len(frames[position].patch) + len(frames[position].sentence)
    scripts = [f"document.currentScript.frames = {json.dumps(pack)}\n".encode() for pack in packs]
    # Named for their content, so that no browser shows an earlier export's from its cache.
    return {f"frames/{fingerprint(script)}.js": script for script in scripts}, pack_of
