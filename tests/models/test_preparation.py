import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers import KNNClassifier, cross_validate, k_fold
from helpers.models.preparation import Prepared, as_cells, prepare, standardize


def mixed(n, seed, colors="rgb"):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"a": rng.normal(9, 4, n), "c": rng.choice(list(colors), n)})
    return frame.assign(b=rng.integers(900, size=n)).mask(rng.random((n, 3)) < 0.1)


def test_it_agrees_with_scikit_learn_on_gaps_and_new_categories():
    train, rows = mixed(60, 0), mixed(40, 1, colors="rgby")
    theirs = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["a", "b"]),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["c"]),
    )
    expected = theirs.fit(train.fillna({"c": ""})).transform(rows.fillna({"c": ""}))
    np.testing.assert_allclose(prepare(train, rows), expected, atol=1e-12)


def test_numbering_the_categories_changes_only_the_order_of_their_columns():
    frame, train = mixed(60, 0, colors="abcdefghijklmnopqrstuvwxyz"), np.arange(30)
    cells = as_cells(frame).numbered()
    numbered, spelled = prepare(cells[train], cells), prepare(frame[:30], frame)
    assert sorted(numbered.T.tolist()) == sorted(spelled.T.tolist())
    backward = frame.replace(dict(zip("abcdefghijklm", "ZYXWVUTSRQPON", strict=True)))
    np.testing.assert_array_equal(as_cells(backward).numbered().categories, cells.categories)


def test_a_column_that_is_constant_or_empty_in_training_counts_for_nothing():
    assert standardize(np.full((7, 1), 0.1), np.array([[5.0]])) == 0
    assert prepare(pd.DataFrame({"a": [np.nan] * 2}), pd.DataFrame({"a": [3.0]})) == 0


def test_units_and_the_order_of_columns_do_not_matter():
    X, y = mixed(80, 0), np.arange(80) % 2
    model = Prepared(KNNClassifier())
    in_grams, in_kg = (cross_validate(model, f, y, k_fold(y)) for f in (X, X.assign(b=X.b / 1024)))
    assert (in_grams.predictions == in_kg.predictions).all()
    assert (model.fit(X, y).predict(X[["c", "b", "a"]]) == model.predict(X)).all()
