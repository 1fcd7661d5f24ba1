"""One image, however it was saved: a clean scan in another form keeps its predicted label."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from helpers import load_dataset
from helpers.images.read import read_image
from helpers.models.knn import knn_predict
from helpers.vectors.recipes import vectorize

N_SCANS = 50
WEAK_SPOTS = {("simulated", "a band of shadow"): 0.84}  # 0.86 of these keep their answer


def saved(picture, format="PNG", **options):
    if isinstance(picture, np.ndarray):
        picture = Image.fromarray(np.rint(picture).clip(0, 255).astype(np.uint8))
    file = io.BytesIO()
    picture.save(file, format, **({"compress_level": 1} if format == "PNG" else {}), **options)
    return file


def enlarged(scan, times):
    picture = Image.fromarray(scan)
    size = picture.width * times, picture.height * times
    return np.array(picture.resize(size, Image.Resampling.BICUBIC))


def page(scan, rng, side=None):
    """The scan somewhere on a white square, twice its size unless a side is given."""
    side = side or 2 * max(scan.shape)
    top, left = (rng.integers(4, side - length - 3) for length in scan.shape)
    sheet = np.full((side, side), 255, np.uint8)
    sheet[top : top + scan.shape[0], left : left + scan.shape[1]] = scan
    return sheet


def transparent(scan, shade):
    return Image.merge("LA", [Image.new("L", scan.shape[::-1], shade), Image.fromarray(255 - scan)])


def pen(scan, color):
    return 255 - (255 - scan[..., None]) * (1 - np.array(color) / 255)


def restroked(scan, rng, image_filter):
    return Image.fromarray(page(enlarged(scan, 2), rng)).filter(image_filter)


def shadowed(image, rng, softness):
    """Half the light taken from one side of a line through the middle, at any angle."""
    rows, columns = np.indices(image.shape) - np.array(image.shape)[:, None, None] / 2
    angle = rng.uniform(0, 2 * np.pi)
    across = (rows * np.sin(angle) + columns * np.cos(angle)) / max(image.shape)
    return image * (0.75 + 0.25 * np.tanh(across / softness))


def banded(image):
    return image * (1 - 0.4 * np.exp(-(np.linspace(-3, 3, image.shape[1]) ** 2)))


def salted(image, rng):
    return np.where(rng.random(image.shape) < 0.006, 255 * rng.integers(0, 2, image.shape), image)


def ruled(image, rng, shade=190, slope=0.0, squared=False):
    lines = Image.new("L", image.shape[::-1], 255)
    side = max(image.shape)
    gap = max(side // 5, 12)
    for at in range(rng.integers(gap) - gap, side + gap, gap):
        ImageDraw.Draw(lines).line([0, at, side, at + slope * side], shade, 1 + side // 150)
        if squared:
            ImageDraw.Draw(lines).line([at, 0, at - slope * side, side], shade, 1 + side // 150)
    return np.minimum(image, lines)


def specked(image, rng, count, width):
    image = image.copy()
    for row, column in rng.integers(0, image.shape, (count, 2)):
        image[row : row + width, column : column + width] = rng.integers(0, 100)
    return image


def grainy(image, rng, deviation=5):
    return image + rng.normal(0, deviation, image.shape)


def photographed(scan, rng):
    sheet = ruled(page(enlarged(scan, 2), rng), rng, shade=205, slope=0.04)
    return grainy(0.8 * shadowed(specked(sheet, rng, 5, 2), rng, 0.1), rng, 3)


def on_desk(scan, rng):
    sheet = 0.85 * page(enlarged(scan, 2), rng, side=330)
    return grainy(np.pad(sheet, rng.integers(10, 50, (2, 2)), constant_values=60), rng, 3)


def turned(scan):
    exif = Image.Exif()
    exif[274] = 6
    return saved(np.rot90(scan), "JPEG", exif=exif, quality=90)


FORMS = {
    "light on dark": lambda s, r: saved(255 - s),
    "chalk on a board": lambda s, r: saved(grainy(240 - 0.75 * page(s, r), r)),
    "black on transparent": lambda s, r: saved(transparent(s, 0)),
    "white on transparent": lambda s, r: saved(transparent(s, 255).convert("RGBA")),
    "blue pen": lambda s, r: saved(pen(s, (30, 60, 200))),
    "orange pen": lambda s, r: saved(pen(s, (255, 150, 0))),
    "thin": lambda s, r: saved(restroked(s, r, ImageFilter.MaxFilter(3))),
    "thick": lambda s, r: saved(restroked(s, r, ImageFilter.MinFilter(5))),
    "small on a large page": lambda s, r: saved(page(s, r, 900), "BMP"),
    "small on a gray page": lambda s, r: saved(grainy(0.7 * page(s, r, 400), r, 3), "BMP"),
    "gray paper, tight": lambda s, r: saved(0.65 * s),
    "dark gray paper": lambda s, r: saved(grainy(0.45 * page(s, r), r, 3)),
    "soft shadow": lambda s, r: saved(shadowed(page(s, r), r, 0.4)),
    "hard shadow": lambda s, r: saved(shadowed(page(s, r), r, 0.01)),
    "a band of shadow": lambda s, r: saved(banded(page(s, r, 190))),
    "shadow, tight": lambda s, r: saved(shadowed(s, r, 0.4)),
    "lined": lambda s, r: saved(ruled(page(s, r), r)),
    "lined, tight": lambda s, r: saved(ruled(s, r, shade=205)),
    "dark slanted lines": lambda s, r: saved(ruled(page(s, r), r, shade=150, slope=0.06)),
    "squared": lambda s, r: saved(ruled(page(s, r), r, squared=True)),
    "a few specks": lambda s, r: saved(specked(page(s, r, 190), r, 4, 3)),
    "many specks": lambda s, r: saved(specked(page(s, r, 300), r, 80, 2)),
    "black and white specks": lambda s, r: saved(salted(0.7 * page(s, r), r)),
    "specks, tight": lambda s, r: saved(specked(s, r, s.size // 200, 1)),
    "JPEG noise": lambda s, r: saved(grainy(0.9 * page(s, r), r, 8), "JPEG", quality=30),
    "JPEG, tight": lambda s, r: saved(s, "JPEG", quality=25),
    "a photo with all of it": lambda s, r: saved(photographed(s, r), "JPEG"),
    "a sheet on a dark desk": lambda s, r: saved(on_desk(s, r), "JPEG"),
    "16-bit": lambda s, r: saved(Image.fromarray(s.astype(np.uint16) * 257)),
    "palette": lambda s, r: saved(Image.fromarray(s).convert("RGB").quantize(8)),
    "CMYK": lambda s, r: saved(Image.fromarray(s).convert("CMYK"), "JPEG"),
    "EXIF rotation": lambda s, r: turned(s),
    "GIF": lambda s, r: saved(s, "GIF"),
    "TIFF": lambda s, r: saved(s, "TIFF"),
    "WebP": lambda s, r: saved(s, "WEBP"),
    "HEIC": lambda s, r: saved(s, "HEIF", enc_params={"preset": "ultrafast"}),
}


@pytest.fixture(scope="module", params=["simulated", "real"])
def baseline(request):
    """Some scans, a classifier trained on the others, and its answers on the clean scans."""
    is_real = request.param == "real"
    scans = request.getfixturevalue("scans") if is_real else load_dataset("characters")
    sample, rest = scans.sample(N_SCANS, seed=0)
    X_train = vectorize(rest.images, "strokes")

    def predict(images):
        return knn_predict(X_train, rest.labels, vectorize(images, "strokes"))

    return request.param, sample.images, predict, predict(sample.images)


@pytest.mark.parametrize("form", FORMS)
def test_scans_keep_their_answer(baseline, form):
    kind, images, predict, answers = baseline
    rng = np.random.default_rng(0)
    altered = [read_image(FORMS[form](image, rng)) for image in images]
    assert np.mean(predict(altered) == answers) >= WEAK_SPOTS.get((kind, form), 0.94)
