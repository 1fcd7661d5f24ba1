"""Real tables that come with scikit-learn, and so need no download."""

import numpy as np

from helpers.data.tables.table import Table


def wine() -> Table:
    """13 chemical measurements of 178 Italian wines, from three kinds of grape (UCI)."""
    from sklearn.datasets import load_wine

    found = load_wine(as_frame=True)
    return Table(found.data, np.array(list("ABC"))[found.target], label="grape")


def breast_cancer() -> Table:
    """30 measurements of cell nuclei from 569 breast masses, benign or malignant (UCI)."""
    from sklearn.datasets import load_breast_cancer

    found = load_breast_cancer(as_frame=True)
    return Table(found.data, found.target_names[found.target], label="diagnosis")
