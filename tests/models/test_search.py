import copy
import multiprocessing
import pickle
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from threadpoolctl import ThreadpoolController, threadpool_info, threadpool_limits

from helpers import KNNClassifier
from helpers.models.search import Index, cores, nearest
from helpers.models.search.product import Product
from helpers.models.search.shadows import Shadows, main_axes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def brute_force(X_train, X_test, k):
    train, test = (np.array(X, dtype=np.float64, order="C") for X in (X_train, X_test))
    with np.errstate(over="ignore"):
        return np.array([np.argsort(((train - q) ** 2).sum(1), kind="stable")[:k] for q in test])


def assert_exact(X_train, X_test, ks=(1, 4, 30)):
    """All the queries are searched together; of many, about 60 are compared."""
    step, index = len(X_test) // 60 + 1, Index(X_train)
    expected = brute_force(X_train, X_test[::step], max(ks))
    for k in ks:
        found = index.nearest(X_test, k)[::step]
        np.testing.assert_array_equal(found, expected[:, :k], strict=True)


def smooth(rng, shape):
    """Rows that vary along a few axes, as images do."""
    return (
        rng.normal(size=(shape[0], 6)) @ rng.normal(size=(6, shape[1])) + rng.normal(size=shape) / 4
    )


def with_outlier(X):
    X[len(X) // 2] = 1e13
    return X


KINDS = {
    "small whole numbers": lambda rng, shape: np.rint(8 * smooth(rng, shape)).astype(np.float32),
    "ties": lambda rng, shape: rng.integers(2, size=shape),
    "bool": lambda rng, shape: rng.random(shape) < 0.1,
    "uint8 near 255": lambda rng, shape: rng.integers(252, 256, size=shape, dtype=np.uint8),
    "int8 at both ends": lambda rng, shape: rng.choice(np.int8([-128, 127]), size=shape),
    "int64 past 2**53": lambda rng, shape: 2**55 + rng.integers(40, size=shape),
    "uint64": lambda rng, shape: rng.integers(2**64, size=shape, dtype=np.uint64),
    "float64": smooth,
    "float32": lambda rng, shape: smooth(rng, shape).astype(np.float32),
    "float16": lambda rng, shape: (1000 * smooth(rng, shape)).astype(np.float16),
    "tenths": lambda rng, shape: rng.choice([0, 3, 4, 5], size=shape) / 10 + 0.1,
    "nearly whole": lambda rng, shape: rng.integers(3, size=shape) + 1e-11 * rng.random(shape),
    "large offset": lambda rng, shape: 1e9 + smooth(rng, shape),
    "far clusters": lambda rng, shape: (
        smooth(rng, shape) + 1e8 * rng.integers(3, size=(shape[0], 1))
    ),
    "one outlier": lambda rng, shape: with_outlier(smooth(rng, shape)),
    "unequal columns": lambda rng, shape: smooth(rng, shape) * np.geomspace(1e-9, 1e9, shape[1]),
    "identical whole rows": lambda rng, shape: np.full(shape, 7),
    "identical float rows": lambda rng, shape: np.full(shape, 0.1),
    "many copies": lambda rng, shape: smooth(rng, shape)[rng.integers(9, size=shape[0])],
    "a few copies": lambda rng, shape: smooth(rng, shape)[rng.integers(shape[0], size=shape[0])],
    "one-hot thirds": lambda rng, shape: (rng.random(shape) < 0.2) / 3,
    "standardized one-hot": lambda rng, shape: ((rng.random(shape) < 0.3) - 0.3) / 0.21**0.5,
    "a grid": lambda rng, shape: rng.integers(45, size=shape) / 10,
    **{
        f"times {scale}": lambda rng, shape, scale=scale: smooth(rng, shape) * scale
        for scale in (1e-320, 1e-162, 1e-30, 1e-22, 1e-18, 1e16, 1e19, 1e40, 1e153, 5e306)
    },
}


LARGE = smooth(np.random.default_rng(7), (1200, 5))  # enough to be shared among threads


@pytest.fixture(autouse=True)
def two_threads():
    with threadpool_limits(2, user_api="blas"):
        yield


SHAPES = {  # training rows, queries and columns
    "one query": (611, 1, 9),
    "small": (611, 40, 3),
    "wide": (611, 40, 70),
    "many short rows": (4500, 240, 2),
    "many rows": (2500, 400, 12),
    "many long rows": (1100, 1100, 300),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_and_kind_ranks_as_brute_force(shape, kind):
    n, m, d = SHAPES[shape]
    X = KINDS[kind](np.random.default_rng(0), (n + m, d))
    assert_exact(X[:n], X[n - m // 2 :][:m])  # half of the queries are training rows


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("far", [1e4, 1e19, 1e200])
def test_queries_far_from_all_the_training_rows(shape, far):
    n, m, d = SHAPES[shape]
    X = smooth(np.random.default_rng(1), (n + m, d))
    X[n] *= far
    assert_exact(X[:n], X[n:], ks=[4])


@pytest.mark.parametrize("n", [1, 2, 15, 16, 17, 43, 64, 65, 127, 257])
def test_every_k_up_to_n(n):
    X = np.random.default_rng(n).integers(30, size=(n, 2))
    for m in (1, 7, n):
        assert_exact(X, X[:m] + 1, ks={k for k in (1, 2, 4, n // 2, n - 1, n) if 1 <= k <= n})


@pytest.mark.parametrize("kind", ["small whole numbers", "float64", "large offset", "many copies"])
def test_shadows_are_never_farther_apart_than_their_rows(kind):
    X = KINDS[kind](np.random.default_rng(2), (600, 100))
    product = Product(X, np.float32)
    shadows = Shadows(product)
    shadows.axes, _ = main_axes(product.train)
    cast = shadows.cast(product.train.rows, product.train.lengths)
    ends, lengths = cast[:-1], cast[-1]
    bounds = lengths[:50, None] - 2 * ends[:, :50].T @ ends + lengths
    assert (bounds <= ((X[:50, None].astype(float) - X) ** 2).sum(axis=2)).all()


@pytest.mark.parametrize("scale", [1, 1 / 256])  # whole numbers or not, and both exact in float64
def test_every_query_among_real_digits(digits, scale):
    X = digits[0].astype(float) * scale
    train, test = X[::2], X[1::2]
    distances = (train**2).sum(axis=1) - 2 * test @ train.T
    assert np.array_equal(nearest(train, test, 4), distances.argsort(kind="stable")[:, :4])


def test_shifted_rows_that_only_rounding_tells_apart():
    rng = np.random.default_rng(9)
    X = rng.normal(size=(22_000, 8))
    queries = np.repeat(rng.normal(size=(200, 1)), 8, axis=1)
    assert_exact(np.vstack([X, np.roll(X, 1, axis=1)]), queries, ks=[5])


def test_a_crowd_of_rows_that_differ_only_along_unusual_axes():
    rng = np.random.default_rng(10)
    X = rng.normal(size=(3000, 20)) @ rng.normal(size=(20, 300))
    crowd = rng.random(3000) < 0.15
    X[crowd] = rng.normal(size=(crowd.sum(), 300)) / 2
    assert_exact(X[:1500], X[1500:], ks=[4])


@pytest.mark.parametrize("top", [1023, 1024, 1025, 2048, 4096])
def test_whole_numbers_on_both_sides_of_what_float32_holds(top):
    rng = np.random.default_rng(top)
    X = (top - rng.integers(3, size=(200, 4))) * rng.choice([-1, 1], size=(200, 1))
    assert_exact(X, X, ks=(3, 200))


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("value", [1 + 1e-9, 1e5])
def test_one_odd_value_among_small_whole_numbers(side, value):
    sides = np.random.default_rng(3).integers(2, size=(2, 100, 5)).astype(float)
    sides[side, 1] = [value, 0.5 if value < 2 else 0, 0, 0, 1]
    assert_exact(*sides, ks=(4, 100))


@pytest.mark.parametrize("train_type", [bool, np.uint8, np.int64, np.float16, np.float32, ">f8"])
@pytest.mark.parametrize("test_type", [bool, np.int8, np.uint64, np.float32, np.longdouble])
def test_mixed_types(train_type, test_type):
    X = np.random.default_rng(4).exponential(2, size=(90, 5))
    assert_exact(X[:60].astype(train_type), X[60:].astype(test_type))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", ["tenths", "ties", "float64"])
def test_any_memory_layout_and_the_input_is_left_alone(shape, kind):
    n, m, d = SHAPES[shape]
    X = KINDS[kind](np.random.default_rng(5), (2 * n, 2 * d))
    X.flags.writeable = False
    assert_exact(np.asfortranarray(X[:n, ::2]), X[: -m - 1 : -1, 1::2], ks=[4])
    assert_exact(X[::-2, ::2], np.asfortranarray(X[:m, ::2]), ks=[4])


@given(st.data())
def test_any_finite_floats(data):
    n, d = data.draw(st.integers(1, 40)), data.draw(st.integers(1, 10))
    values = st.floats(allow_nan=False, allow_infinity=False)
    X = data.draw(arrays(np.float64, (n, d), elements=values))
    assert_exact(X, X, ks=[data.draw(st.integers(1, n))])


def test_no_queries():
    assert nearest(np.eye(3), np.empty((0, 3)), 2).shape == (0, 2)


def test_a_model_that_has_answered_can_be_copied_given_another_k_and_refitted():
    X = smooth(np.random.default_rng(2), (1300, 2))
    model = KNNClassifier(1).fit(X[:1000], np.arange(1000))
    model.predict(X[1000:])
    model = pickle.loads(pickle.dumps(copy.deepcopy(model))).set_params(k=2)
    assert model.predict(X[1000:]).tolist() == brute_force(X[:1000], X[1000:], 1)[:, 0].tolist()
    assert model.fit(X[::-1], np.arange(1300)).predict(X[:1]) == 1299


def test_single_queries_one_after_another(digits):
    X = digits[0]
    index = Index(X[::2])
    found = [index.nearest(X[[row]], 1 + row % 7)[0, 0] for row in range(1, 200, 2)]
    assert found == brute_force(X[::2], X[1:200:2], 1)[:, 0].tolist()


def test_memory_stays_far_below_the_table_of_all_distances():
    X = np.random.default_rng(6).integers(9, size=(12_000, 12))
    tracemalloc.start()
    nearest(X, X, 4)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * len(X) ** 2 / 8


@pytest.mark.parametrize("m", [1, 64, 300])
def test_copies_cost_no_more_memory_than_a_few_tables(m):
    X = (np.random.default_rng(6).random((50_000, 3)) < 0.05) / 10
    tracemalloc.start()
    nearest(X, X[:m] + 0.01, 4)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * X.nbytes


def test_searches_from_several_threads_leave_blas_as_it_was():
    before = threadpool_info()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: assert_exact(LARGE, LARGE, ks=[3]), range(6)))
    assert threadpool_info() == before


def test_without_threads(monkeypatch):
    tried = []
    cores._pool.cache_clear()

    def refuse(thread):
        tried.append(thread)
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert_exact(LARGE, LARGE, ks=[3])
    assert tried


def test_every_core_is_used_where_no_blas_is_seen(monkeypatch):
    monkeypatch.setattr(cores, "_blas", lambda: ThreadpoolController().select(user_api="none"))
    monkeypatch.setattr("os.cpu_count", lambda: 3)
    with cores.borrowed_threads(worthwhile=True) as threads:
        assert threads == 3
    assert_exact(LARGE, LARGE, ks=[3])


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_search():
    X = LARGE
    expected = nearest(X, X, 3)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_array_equal(pool.apply_async(nearest, (X, X, 3)).get(60), expected)


def test_an_error_in_any_thread_reaches_the_caller():
    for bad in range(6):
        with pytest.raises(ZeroDivisionError):
            cores.for_each(lambda item, bad=bad: 1 / (item - bad), range(6), threads=3)
