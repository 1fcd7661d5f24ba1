"""Folders as a class hands them in."""

import numpy as np
import pytest

from helpers import DataError, Dataset, load_dataset, simulate_characters
from helpers.loading.evidence import check_inner_folders_are_classes

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def team():
    """Three simulated writers, each with three images of each of ten characters."""
    return simulate_characters(n_writers=3, per_writer=3, seed=5)


def contents(data):
    writers = [None] * len(data) if data.writers is None else data.writers
    return sorted(
        zip((image.tobytes() for image in data.images), data.labels, writers, strict=True)
    )


def with_folders(build, *folders):
    return build.images(*(f"{folder}/1.png" for folder in folders))


@pytest.mark.parametrize("wrapper", ["", "zip/"])
def test_class_then_writer_is_refused_and_the_paths_offered_work(build, team, wrapper):
    build.handwriting(wrapper + "{label}/{writer}", team)
    by_writer, plain, as_guessed = map(load_dataset, build.offered())
    assert contents(by_writer) == contents(team)
    assert contents(plain) == contents(Dataset(team.images, team.labels))
    assert contents(as_guessed) == contents(Dataset(team.images, team.writers, team.labels))
    assert build.offered(classes=["七"]) == build.offered()


@pytest.mark.parametrize("layout", ["{label}/day {half}", "{writer}/day {half}"])
def test_inner_folders_that_are_no_classes_are_refused(build, team, layout):
    build.handwriting(layout, team)
    assert "the inner folders (day 0, day 1) would be the classes, but" in build.refusal()


def test_writer_then_class_loads(build, team):
    assert contents(load_dataset(build.handwriting("{writer}/{label}", team))) == contents(team)


@pytest.mark.parametrize(("n_writers", "n_classes"), [(3, 3), (3, 10), (12, 2)])
def test_the_images_tell_the_two_orders_apart(tmp_path, n_writers, n_classes):
    for seed in range(5):
        data = simulate_characters(n_writers, per_writer=4, seed=seed)
        picked = np.random.default_rng(seed).permutation(np.unique(data.labels))[:n_classes]
        data = data.subset(np.isin(data.labels, picked))
        check_inner_folders_are_classes(data, tmp_path)
        with pytest.raises(DataError, match="look more like classes"):
            swapped = Dataset(data.images, data.writers, data.labels)
            check_inner_folders_are_classes(swapped, tmp_path)


def test_three_levels_are_loaded_once_they_are_named(build, team):
    build.handwriting("{writer}/day {half}/{label}", team)
    [path] = build.offered()
    assert path.endswith("/<writer>/*/<class>")
    assert contents(load_dataset(path)) == contents(team)


@pytest.mark.parametrize("levels", ["<writer>", "<class>/<class>", "<label>", "*", "<class>/a"])
def test_levels_that_name_no_one_class_are_refused(build, levels):
    with_folders(build, "a/v", "b/v")
    assert "doesn't say which level is the class" in build.refusal(build.root / levels)


def test_an_image_above_the_named_levels_is_refused(build):
    with_folders(build, "a/v", "b/v", "b")
    assert f"{build.root / 'b/1.png'} lies loose" in build.refusal(build.root / "<class>/<writer>")


@pytest.mark.parametrize("levels", ["", "<writer>/<class>"])
def test_each_writer_may_have_wrappers_of_their_own(build, levels):
    with_folders(build, "u/a", "u/b", "v/mine/a", "v/mine/b", "w/w/data/mine/a", "w/w/data/mine/b")
    data = load_dataset(build.root / levels)
    assert (data.labels.tolist(), data.writers.tolist()) == (list("aaabbb"), list("uvwuvw"))


def test_a_folder_of_classes_beside_a_writers_own_classes_is_no_wrapper(build):
    with_folders(build, "v/a", "v/b", "w/a", "w/b", "w/from x/a")
    assert f"{build.root / 'w/from x/a/1.png'} is nested deeper" in build.refusal()


@pytest.mark.parametrize("typed", ["７", " 7", "\u30007"])
def test_full_width_forms_and_outer_spaces_make_no_new_class(build, typed):
    with_folders(build, "v/7", "v/8", f"w/{typed}", "w/8")
    assert load_dataset(build.root).labels.tolist() == list("7788")
    for picked in ("7", typed):
        assert load_dataset(build.root, classes=[picked]).writers.tolist() == ["v", "w"]


def test_a_label_with_one_spelling_keeps_it(build):
    labels = sorted(["？", "2", "²", "②"])
    assert load_dataset(with_folders(build, *labels)).labels.tolist() == labels


def test_a_label_that_one_writer_alone_has_is_named_with_the_writer(build):
    with_folders(build, "u/a", "u/b", "v/a", "v/b", "w/A", "w/b")
    with pytest.warns(UserWarning, match="Only the writer 'w' has the label 'A'"):
        assert load_dataset(build.root).labels.tolist() == list("Aaabbb")


def test_a_class_that_two_camps_of_writers_name_differently_is_pointed_out(build):
    with_folders(build, *(f"{w}/{c}" for w in "uvw" for c in "7x"), "y/07", "y/x", "z/07", "z/x")
    with pytest.warns(UserWarning, match="'y', 'z' have the labels '07', where others have '7'"):
        load_dataset(build.root)


def test_a_writer_whose_name_is_typed_in_two_cases_is_one_writer(build):
    with_folders(build, "a/Ann", "a/Bo", "b/ann", "b/Bo")
    assert set(load_dataset(build.root / "<class>" / "<writer>").writers) == {"ann", "Bo"}


def test_a_writer_without_images_is_named(build):
    with_folders(build, "u/a", "u/b", "v/a", "v/b")
    (build.root / "w" / "a").mkdir(parents=True)
    with pytest.warns(UserWarning, match="No images in these folders .*'w'"):
        assert len(load_dataset(build.root)) == 4


def test_each_writer_may_number_the_classes_in_their_own_way(build):
    with_folders(build, "u/0", "u/1", "v/mine/0", "v/mine/1", "w/one", "w/two", "x/0", "x/１")
    build.file("v/names.txt", b"0 two\n1 one\n")
    build.file("names.txt", b"0 one\n1 two\n")
    data = load_dataset(build.root)
    ones = np.array(build.numbers(data))[data.labels == "one"]
    assert (set(data.labels), sorted(ones)) == ({"one", "two"}, [0, 3, 4, 6])


def test_one_writers_names_do_not_split_a_class_and_the_remedy_works(build):
    with_folders(build, "v/0", "v/1", "w/0", "w/1")
    names = build.file("v/names.txt", b"0 one\n1 two\n")
    assert (
        f"{names} gives 0 a label, but no names.txt names {build.root / 'w/0'}" in build.refusal()
    )
    build.file("names.txt", names.read_bytes())
    assert load_dataset(build.root).labels.tolist() == ["one", "one", "two", "two"]


def test_a_names_file_that_names_nothing_is_named(build):
    with_folders(build, "0", "1")
    build.file("0/names.txt", b"0 one\n")
    with pytest.warns(UserWarning, match="names.txt was not used"):
        load_dataset(build.root)
