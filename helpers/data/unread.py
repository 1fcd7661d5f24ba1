"""See to it that no file is dropped without a word."""

import re
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from helpers.data.archives import ARCHIVE, check_unpacked
from helpers.data.choice import some
from helpers.data.listing import Listing
from helpers.data.paths import is_note
from helpers.errors import DataError
from helpers.images.read import IMAGE_SUFFIXES

OTHER_PICTURE = re.compile(
    r"\.(jxl|jp2|hif|pnm|tga|pcx|ico|psd|xcf|kra|svg|eps|[ew]mf"
    r"|raw|dng|cr[23]|nef|arw|raf|orf|rw2|livp|gntx|dgrl)$",
    re.IGNORECASE,
)


def check_unread_files(listing: Listing) -> list[str]:
    """Refuse a file that surely holds images, and remark on one that may. Notes are ignored."""
    data_depth = min((len(entry.inside) for entry in listing.images), default=0)
    archives, unknown = [], []
    for entry in listing.others:
        path = Path(entry.path)
        # Above the images a PDF may be documentation; among them it is a scan.
        is_scan = path.suffix.lower() == ".pdf" and len(entry.inside) >= max(data_depth, 1)
        if ARCHIVE.search(entry.name):
            archives.append(entry)
        elif is_scan or OTHER_PICTURE.search(entry.name) or _opens_as_image(path):
            raise DataError(
                f"{path} seems to be an image, but is not named as one of the formats that can "
                f"be read ({' '.join(sorted(IMAGE_SUFFIXES))}). Save it as PNG or JPEG, or move it "
                "elsewhere."
            )
        elif not is_note(entry.name):
            unknown.append("/".join(entry.parts))
    remarks = check_unpacked(archives, listing)
    if unknown:
        remarks.append(
            f"Not loaded from {listing.root}: {some(unknown)}. If there is handwriting in such a "
            "file, save it as images in class folders. If not, move the file elsewhere."
        )
    return remarks


def _opens_as_image(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG", "JPEG", "GIF", "TIFF", "WEBP"]):
            return True
    except UnidentifiedImageError:
        return False
    except (OSError, ValueError, Image.DecompressionBombError):
        return True  # it starts like an image, but is damaged or huge
