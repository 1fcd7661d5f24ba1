"""The functions that the lessons import. Importing them loads no plotting and no widgets."""

from helpers.data.characters import simulate_characters
from helpers.data.dataset import Dataset
from helpers.data.drawings import save_drawing
from helpers.data.tables.load import load_table
from helpers.data.tables.table import Table
from helpers.errors import DataError
from helpers.evaluation.comparison import compare, mcnemar
from helpers.evaluation.intervals import corrected_interval, naive_interval, wilson_interval
from helpers.evaluation.loop import cross_validate
from helpers.evaluation.permutation import permutation_test
from helpers.evaluation.point632 import chance_accuracy, point632, point632_plus
from helpers.evaluation.press import press_curve
from helpers.evaluation.report import make_report
from helpers.evaluation.result import Result
from helpers.evaluation.roc import auc, average_precision, roc_curve
from helpers.evaluation.selection import TunedKNN, validation_curve
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.truth import Sample, describe_truth, draw_sample
from helpers.images.read import read_image
from helpers.language import set_language
from helpers.loading.load import load_dataset
from helpers.metrics import (
    accuracy,
    balanced_accuracy,
    classes_in,
    confusion_matrix,
    f1,
    precision,
    recall,
)
from helpers.models.knn import KNNClassifier, knn_predict, vote
from helpers.splits.folds import Folds, Split
from helpers.splits.groups import stratified_group_k_fold
from helpers.splits.holdout import holdout, stratified_holdout
from helpers.splits.k_fold import group_k_fold, k_fold, leave_one_out, stratified_k_fold
from helpers.splits.resampling import bootstrap, repeated_k_fold
from helpers.vectors.ink import is_blank
from helpers.vectors.recipes import vectorize

__all__ = [
    "DataError",
    "Dataset",
    "Folds",
    "KNNClassifier",
    "NeighborTable",
    "Result",
    "Sample",
    "Split",
    "Table",
    "TunedKNN",
    "accuracy",
    "auc",
    "average_precision",
    "balanced_accuracy",
    "bootstrap",
    "chance_accuracy",
    "classes_in",
    "compare",
    "confusion_matrix",
    "corrected_interval",
    "cross_validate",
    "describe_truth",
    "draw_sample",
    "f1",
    "group_k_fold",
    "holdout",
    "is_blank",
    "k_fold",
    "knn_predict",
    "leave_one_out",
    "load_dataset",
    "load_table",
    "make_report",
    "mcnemar",
    "naive_interval",
    "permutation_test",
    "point632",
    "point632_plus",
    "precision",
    "press_curve",
    "read_image",
    "recall",
    "repeated_k_fold",
    "roc_curve",
    "save_drawing",
    "set_language",
    "simulate_characters",
    "stratified_group_k_fold",
    "stratified_holdout",
    "stratified_k_fold",
    "validation_curve",
    "vectorize",
    "vote",
    "wilson_interval",
]
