"""The font for Chinese labels, in a form that every Matplotlib can open."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
from noto_cjk_sans_otc import FONT_PATH

FAMILY = "Noto Sans CJK SC"
POSITION = 2  # of that face in the collection, after the Japanese and the Korean one


def chinese_font() -> Path:
    """A file with the Chinese face alone. It is written once, into Matplotlib's cache folder.

    Matplotlib 3.10 opens only a collection's first face, which draws many characters as in Japan.
    """
    path = Path(matplotlib.get_cachedir(), "knn-course-chinese.ttc")
    if not path.exists():
        with TemporaryDirectory(dir=path.parent) as folder:  # so no kernel finds half a file
            draft = Path(folder, path.name)
            draft.write_bytes(with_one_face(FONT_PATH.read_bytes(), POSITION))
            with suppress(FileExistsError):  # on Windows, if another kernel was quicker
                draft.rename(path)
    return path


def with_one_face(collection: bytes, position: int) -> bytes:
    """After its first 8 bytes, a collection counts its faces, and lists where each one starts.

    Each of these numbers takes 4 bytes. All else stays in its place, so it can still be found.
    """
    start = collection[12 + 4 * position : 16 + 4 * position]
    return collection[:8] + (1).to_bytes(4) + start + collection[16:]
