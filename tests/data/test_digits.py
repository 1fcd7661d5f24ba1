import subprocess
import sys

import numpy as np

from helpers.loading.load import load_dataset


def test_mlxtends_private_file_still_holds_the_digits():
    data = load_dataset()
    assert data.labels.tolist() == [digit for digit in "0123456789" for _ in range(500)]
    assert data.writers is None
    images = np.array(data.images)
    assert (images.shape, images.dtype) == ((5000, 28, 28), np.uint8)
    assert np.median(images) == 255
    assert (255 - images).sum(dtype=np.int64) == 131_267_102
    ones = 255 - images[data.labels == "1"].mean(axis=0)
    assert ones[:, 14].sum() > 2 * ones[14].sum()  # upright, not transposed


def test_loading_imports_no_heavy_package():
    code = (
        "import sys; from helpers.loading.load import load_dataset; load_dataset();"
        "print({'mlxtend', 'pandas', 'sklearn', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"
