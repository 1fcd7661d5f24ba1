from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from helpers import knn_predict, load_dataset, vectorize
from helpers.data.examples import simulate_photo
from helpers.explorers.handwriting import Reader, data_folder, explore_drawing, explore_photo
from helpers.explorers.pad import Pad
from helpers.explorers.upload import NamedFile

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def with_vectors(dataset):
    return dataset, vectorize(dataset.images, "strokes")


@pytest.fixture(scope="module")
def known():
    return with_vectors(load_dataset("digits").sample(1000)[0])


def test_the_examples_are_read_as_what_they_show(known, tmp_path):
    characters = with_vectors(load_dataset("characters"))
    for data, drawn, photographed in [(known, "3", "5"), (characters, "七", "万")]:
        assert f"Read as {drawn}." in explore_drawing(*data, tmp_path).summary
        assert f"Read as {photographed}." in explore_photo(*data).summary


def test_the_verdict_is_that_of_knn_predict_ties_included(known):
    reader, (dataset, X) = Reader(*known), known
    strangers = load_dataset("characters").sample(40)[0].images
    verdicts = [reader.read(image) for image in strangers]
    expected = knn_predict(X, dataset.labels, vectorize(strangers, "strokes"))
    assert [verdict.split(".")[0] for verdict in verdicts] == [f"Read as {e}" for e in expected]
    assert any("tie" in verdict for verdict in verdicts)
    assert not any("tie" in verdict and "3 of 4" in verdict for verdict in verdicts)


def test_an_empty_pad_prompts_and_keeps_nothing_of_the_last_drawing(known, tmp_path):
    first, second = explore_drawing(*known, tmp_path), explore_drawing(*known, tmp_path)
    second.move(drawing=[[[50, 10], [50, 90]]])
    assert first.image.value != second.image.value
    assert first.move(drawing=[]) == second.move(drawing=[]) == "Draw one character on the pad."
    assert first.image.value == second.image.value


@pytest.mark.parametrize("stroke", [[[50, 50]], [[-40, -40], [-30, 200]], [[-50, 50], [150, 50]]])
def test_a_tap_or_a_stroke_off_the_pad_is_no_error(known, stroke, tmp_path):
    explorer = explore_drawing(*known, tmp_path)
    explorer.move(drawing=[stroke])
    assert explorer.error is None


def test_the_pad_gets_an_answer_whatever_goes_wrong(monkeypatch):
    pad, replies = Pad([], folder=None), []
    monkeypatch.setattr(pad, "send", replies.append)
    for request in [
        {"action": "save", "strokes": [[[5, 5]]], "label": "1"},
        {"action": "take back"},
    ]:
        pad._handle_custom_msg(request, [])
    assert [(reply["outcome"], reply["can_take_back"]) for reply in replies] == [
        ("failed", False)
    ] * 2


def test_a_photo_of_bare_paper_gets_no_label(known):
    summary = explore_photo(*known).move(photo=NamedFile("page.jpg", simulate_photo([])))
    assert "No ink" in summary and "Read as" not in summary


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2)])
def test_an_image_of_any_shape_is_shown(known, shape):
    file, explorer = BytesIO(), explore_photo(*known)
    Image.fromarray(np.random.default_rng(0).integers(256, size=shape, dtype="u1")).save(
        file, "PNG"
    )
    explorer.move(photo=NamedFile("odd.png", file.getvalue()))
    assert explorer.error is None


def test_a_file_that_is_no_image_is_named_as_text(known):
    explorer = explore_photo(*known)
    explorer.move(photo=NamedFile("<b>notes.txt", b"words"))
    assert "&lt;b&gt;notes.txt is not an image" in explorer.caption.value


@pytest.mark.parametrize("start", ["notebooks", "notebooks/zh", "my-lessons", "my-lessons/zh", "."])
def test_the_data_folder_is_the_same_from_both_editions(start, tmp_path, monkeypatch):
    course = tmp_path / "notebooks" / "我的 course"
    (course / start).mkdir(parents=True)
    monkeypatch.chdir(course / start)
    assert data_folder().resolve() == (course / "data").resolve()
    assert not data_folder().is_absolute() and not data_folder().exists()
