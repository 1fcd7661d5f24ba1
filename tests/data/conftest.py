import gzip
import re
import struct

import numpy as np
import pytest
from PIL import Image

from helpers.errors import DataError
from helpers.loading.load import load_dataset


class Builder:
    """Writes small data sets under `root`. Image number n is white with a dot in column n + 1."""

    def __init__(self, root):
        self.root = root

    @staticmethod
    def image(number=0):
        image = np.full((9, 24), 255, np.uint8)
        image[3:6, number + 1] = 0
        return image

    @staticmethod
    def numbers(data):
        return [int(image[4].argmin()) - 1 for image in data.images]

    def file(self, name, content=b""):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def images(self, *names, inverted=False):
        for number, name in enumerate(names):
            image = 255 - self.image(number) if inverted else self.image(number)
            Image.fromarray(image).save(self.file(name), "JPEG" if ".jpg" in name else "PNG")
        return self.root

    def link(self, name, target):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            (self.root / name).symlink_to(target, target_is_directory=True)
        except OSError:
            pytest.skip("this account may not make links")

    def gnt(self, name, characters):
        content = b""
        for number, character in enumerate(characters):
            content += (10 + 9 * 24).to_bytes(4, "little") + character.encode("gbk").ljust(2, b"\0")
            content += bytes([24, 0, 9, 0]) + self.image(number).tobytes()
        return self.file(name, content)

    def idx(self, prefix, codes, suffix=""):
        pack = (lambda raw: gzip.compress(raw, mtime=0)) if suffix else bytes
        n = len(codes)
        pixels = b"".join((255 - self.image(number)).tobytes() for number in range(n))
        images = struct.pack(">4I", 2051, n, 9, 24) + pixels
        labels = struct.pack(">2I", 2049, n) + bytes(codes)
        return (
            self.file(f"{prefix}-images-idx3-ubyte{suffix}", pack(images)),
            self.file(f"{prefix}-labels-idx1-ubyte{suffix}", pack(labels)),
        )

    def refusal(self, source=None, **options):
        """The message with which loading is refused."""
        with pytest.raises(DataError) as caught:
            load_dataset(source or self.root, **options)
        return str(caught.value)

    def offered(self, source=None, **options):
        """The paths that the refusal says to try."""
        return re.findall(r'"([^"]+)"', self.refusal(source, **options))

    def handwriting(self, layout, data, rows=slice(None)):
        """Save real or simulated images in folders such as "{writer}/{label}"."""
        for row in np.arange(len(data))[rows]:
            folder = layout.format(writer=data.writers[row], label=data.labels[row], half=row % 2)
            Image.fromarray(data.images[row]).save(self.file(f"{folder}/{row}.png"))
        return self.root


@pytest.fixture
def build(tmp_path):
    root = tmp_path / "我的 data"
    root.mkdir()
    return Builder(root)


@pytest.fixture(scope="module")
def shared_build(tmp_path_factory):
    """For property tests, whose examples overwrite the same files."""
    return Builder(tmp_path_factory.mktemp("examples"))
