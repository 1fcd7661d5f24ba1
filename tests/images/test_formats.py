"""A Python that lacks a decoder refuses the files that need it, and reads all others."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from helpers.images.read import read_image

# In a new process, since Pillow looks for its decoders once.
READ_WITHOUT = """
import sys
sys.modules[sys.argv[1]] = None
from helpers import DataError, read_image
for name in sys.argv[2:]:
    try:
        print(name, read_image(name).shape)
    except DataError as error:
        print(error)
"""


@pytest.mark.parametrize(
    ("module", "refused", "format_name", "package"),
    [
        ("pillow_heif", "a.heic", "HEIC", "pillow-heif"),
        ("PIL._avif", "a.avif", "AVIF", "pillow"),
        ("PIL._webp", "a.webp", "WebP", "pillow"),
    ],
)
def test_only_the_file_without_a_decoder_gets_a_message(
    tmp_path: Path, module: str, refused: str, format_name: str, package: str
) -> None:
    paths = [tmp_path / name for name in ("a.avif", "a.heic", "a.jpg", "a.png", "a.webp")]
    for path in paths:
        Image.fromarray(np.full((64, 48), 200, np.uint8)).save(path)
        assert read_image(path).shape == (64, 48)
    notes = tmp_path / "notes.png"
    notes.write_bytes(b"Dear diary")

    command = [sys.executable, "-X", "utf8", "-c", READ_WITHOUT, module, *paths, notes]
    *lines, about_notes = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert "notes.png is not an image" in about_notes
    for path, line in zip(paths, lines, strict=True):
        if path.name == refused:
            assert line.startswith(f"{path} is in the {format_name} format")
            assert f"install a {package} that" in line
        else:
            assert line == f"{path} (64, 48)"
