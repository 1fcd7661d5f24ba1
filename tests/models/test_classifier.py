"""Our models with DataFrames, with arrays that change later, and under scikit-learn's checks."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from helpers import KNNClassifier, TunedKNN, cross_validate, k_fold, knn_predict
from helpers.models.features import SelectThenKNN
from helpers.models.regression import LeastSquares

WINE, KIND = load_wine(return_X_y=True, as_frame=True)
classifiers = pytest.mark.parametrize(
    "model", [KNNClassifier(), TunedKNN(range(1, 6)), SelectThenKNN(3)], ids=repr
)
models = pytest.mark.parametrize(
    "make", [KNNClassifier, lambda: TunedKNN([1, 3]), lambda: SelectThenKNN(3), LeastSquares]
)

# These demand scikit-learn's own sentence. The tests below hold the behavior.
WORDING = {
    "check_complex_data",
    "check_dtype_object",
    "check_estimators_empty_data_messages",
    "check_fit2d_1sample",
    "check_fit2d_predict1d",
    "check_n_features_in_after_fitting",
    "check_requires_y_none",
    "check_supervised_y_2d",
}


@parametrize_with_checks([KNNClassifier(), TunedKNN(range(1, 4))])
def test_scikit_learns_checks(estimator, check):
    if check.func.__name__ in WORDING:
        pytest.skip("only the wording differs")
    if check.func.__name__ == "check_classifiers_train" and isinstance(estimator, KNNClassifier):
        # It wants a tied vote to go to the first class. Ours goes to the nearest, so allow no tie.
        estimator = KNNClassifier(k=1)
    check(estimator)


@classifiers
def test_what_the_skipped_checks_ask_for_in_our_own_words(model):
    X, y = WINE.to_numpy(), KIND.to_numpy()
    with_a_dict = X.astype(object)
    with_a_dict[0, 0] = {}
    for bad in [(X + 1j, y), (with_a_dict, y), (X[:, :0], y), (X[:1], y[:1]), (X, None)]:
        with pytest.raises(ValueError):
            clone(model).fit(*bad)
    fitted = clone(model).fit(X, y)
    assert fitted.n_features_in_ == 13
    for bad in (X[0], X[:, 1:]):
        with pytest.raises(ValueError):
            fitted.predict(bad)
    from_objects = clone(model).fit(X.astype(object), y[:, None])
    assert np.array_equal(from_objects.predict(X), fitted.predict(X))


@classifiers
def test_it_works_after_a_scaler_in_either_loop(model):
    pipeline, folds = make_pipeline(StandardScaler(), model), k_fold(KIND, 4)
    ours = cross_validate(pipeline, WINE, KIND, folds)
    assert ours.fold_scores.tolist() == cross_val_score(pipeline, WINE, KIND, cv=folds).tolist()
    assert ours.accuracy > 0.9


@models
@pytest.mark.parametrize("frame", [WINE, WINE.set_axis(range(13), axis=1)], ids=["names", "0, 1"])
def test_other_columns_or_another_order_are_refused(make, frame):
    model = make().fit(frame, KIND)
    assert np.array_equal(model.predict(frame), model.predict(frame.to_numpy()))
    for other in (frame.iloc[:, ::-1], frame.rename(columns={frame.columns[5]: "other"})):
        with pytest.raises(ValueError, match="same columns in the same order"):
            model.predict(other)
        with pytest.raises(ValueError, match="same columns in the same order"):
            knn_predict(frame, KIND, other)


@models
@pytest.mark.parametrize("as_given", [lambda part: part.to_numpy(copy=True), lambda p: p.copy()])
def test_a_fitted_model_keeps_its_answers_when_the_callers_data_changes(make, as_given):
    X, y = as_given(WINE), as_given(KIND)
    model = make().fit(X, y)
    before = model.predict(WINE)
    X[:], y[:] = 0, 7
    assert np.array_equal(model.predict(WINE), before)


def test_a_pipeline_picks_columns_by_name_from_a_frame_with_text_and_a_shuffled_index():
    frame = WINE.assign(shade=np.where(WINE["hue"] > 1, "pale", "deep")).sample(
        frac=1, random_state=0
    )
    y, folds = KIND[frame.index], k_fold(KIND, 5)
    steps = (StandardScaler(), ["proline", "flavanoids"]), (OneHotEncoder(), ["shade"])
    model = make_pipeline(make_column_transformer(*steps), KNNClassifier())
    result = cross_validate(model, frame, y, folds)
    assert np.array_equal(
        result.predictions, cross_val_predict(model, frame, y, cv=folds)[result.tested]
    )


def test_one_row_of_a_data_frame_must_have_its_columns_in_order():
    model, row = KNNClassifier(1).fit(WINE, KIND), WINE.iloc[100]
    assert model.predict([row]).tolist() == [KIND[100]]
    with pytest.raises(ValueError, match="same order"):
        model.predict([row[::-1]])
