"""Pictures as a page holds them: lossless WebP, inside an address."""

import base64
from io import BytesIO

from PIL import Image


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode('ascii')}"


def webp_address(picture: Image.Image) -> str:
    file = BytesIO()
    picture.save(file, "WEBP", lossless=True, method=1, quality=30)  # more effort gains under 5%
    return data_address(file.getvalue(), "image/webp")
