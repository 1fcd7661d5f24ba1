"""What lesson 12 says, over many samples."""

from io import BytesIO

import numpy as np
import pytest

from helpers import NeighborTable, draw_sample, leave_one_out, load_dataset, vectorize
from helpers.data.examples import simulate_photo
from helpers.images.pen import rasterize
from helpers.images.read import read_image
from helpers.models.knn import vote
from helpers.models.search import nearest
from helpers.plots.handwriting import nearest_other
from helpers.vectors.ink import find_ink
from helpers.vectors.strokes import direction_planes, fine_grid


@pytest.fixture(scope="module")
def strokes():
    return vectorize(load_dataset("digits").images, "strokes")


@pytest.fixture(scope="module")
def tables(digits, strokes):
    """For each of 10 samples, a table of its "pixels" vectors and one of its "strokes"."""
    pixels, y = digits
    pairs = [[draw_sample(X, y, 1000, seed=seed) for X in (pixels, strokes)] for seed in range(10)]
    return [[NeighborTable(sample.X, sample.y) for sample in pair] for pair in pairs]


def nearest_is_right(table):
    return table.cross_validate(leave_one_out(table.y), k=1).correct


def test_strokes_at_its_worst_k_beats_pixels_at_its_best_with_no_more_features(tables):
    for pair in tables:
        pixels, strokes = (t.accuracy_by_k(leave_one_out(t.y), range(1, 16)) for t in pair)
        assert strokes.min() > pixels.max()
        assert pair[1].X.shape[1] == 8 * 7 * 7 <= pair[0].X.shape[1]


def test_strokes_typically_mends_over_half_of_the_mistakes_of_pixels(tables):
    mended = [nearest_is_right(new)[~nearest_is_right(old)].mean() for old, new in tables]
    assert np.median(mended) > 0.5


def test_both_the_directions_and_the_zones_are_needed(tables):
    for _, table in tables:
        for axis in (1, 2):
            summed = NeighborTable(table.X.reshape(-1, 8, 49).sum(axis=axis), table.y)
            assert nearest_is_right(summed).mean() < nearest_is_right(table).mean() - 0.02


def test_the_down_plane_holds_the_upper_edge_of_a_flat_stroke():
    planes = direction_planes(fine_grid(find_ink(rasterize([[(10, 50), (90, 50)]]))))
    down, up = (planes[at].sum(axis=1).argmax() for at in (2, 6))
    assert down < planes.shape[1] / 2 <= up


def arc(x, y, width, height, start=0, end=360, n_points=24):
    angles = np.radians(np.linspace(start, end, n_points))
    return np.column_stack([x + width * np.cos(angles), y + height * np.sin(angles)])


DRAWINGS = {
    "star": [arc(50, 50, 40, 40, -90, 630, n_points=6)],
    "smiley": [arc(50, 50, 40, 40), arc(50, 52, 22, 22, 25, 155), [(36, 38)], [(64, 38)]],
    "oval face": [
        arc(50, 50, 34, 40),
        arc(50, 58, 14, 10, 25, 155),
        [(40, 36), (40, 44)],
        [(60, 36), (60, 44)],
    ],
    "closed 4": [[(60, 88), (60, 14), (22, 62), (80, 62)]],
}


def in_another_hand(drawing, rng):
    """Smaller, slanted, stretched and shaky."""
    warp = rng.uniform(0.6, 1) * (np.eye(2) + rng.normal(0, 0.08, (2, 2)))
    return [50 + (rng.normal(stroke, 0.7) - 50) @ warp for stroke in drawing]


def photographed(drawing):
    return read_image(BytesIO(simulate_photo(drawing)))


@pytest.fixture(scope="module", params=[rasterize, photographed], ids=["pad", "photo"])
def readings(request, digits, strokes):
    """For 20 tries at each drawing: the 4 neighbors' labels, and the nearest one's distance."""
    rng, (_, y), labels, distances = np.random.default_rng(0), digits, {}, {}
    for name, drawing in DRAWINGS.items():
        images = [request.param(in_another_hand(drawing, rng)) for _ in range(20)]
        vectors = vectorize(images, "strokes")
        rows = nearest(strokes, vectors, 4)
        labels[name] = y[rows]
        distances[name] = np.linalg.norm(strokes[rows[:, 0]] - vectors, axis=1)
    return labels, distances


@pytest.fixture(scope="module")
def digit_distances(strokes):
    """From each built-in digit to the nearest other one."""
    return np.linalg.norm(strokes - strokes[nearest_other(strokes)], axis=1)


def test_digit_or_not_a_drawing_often_wins_all_four_votes(readings):
    labels, _ = readings
    for name, voters in labels.items():
        assert (voters == voters[:, :1]).all(axis=1).mean() >= 0.5, name


def test_a_star_is_farther_from_its_neighbors_than_nearly_any_digit(readings, digit_distances):
    _, distances = readings
    assert distances["star"].min() > np.quantile(digit_distances, 0.99)


@pytest.mark.parametrize("face", ["smiley", "oval face"])
def test_a_face_is_read_as_0_and_is_often_nearer_than_a_closed_4(readings, face):
    labels, distances = readings
    assert (vote(labels[face]) == "0").mean() >= 0.9
    assert (vote(labels["closed 4"]) == "4").mean() >= 0.9
    assert (distances[face][:, None] < distances["closed 4"]).mean() > 0.8


def test_mistakes_are_much_more_common_at_large_distances(digits, strokes, digit_distances):
    _, y = digits
    wrong = ~NeighborTable(strokes, y).cross_validate(leave_one_out(y), k=4).correct
    far = digit_distances > np.quantile(digit_distances, 0.9)
    assert wrong[far].mean() > 5 * wrong[~far].mean()
