"""The lessons here load and vectorize the same few data sets, so each is worked out once."""

import functools

import numpy as np
import pytest

import helpers
from helpers import load_dataset, vectorize
from helpers.loading import lesson

MANY = 1000  # images. Fewer are vectorized in no time
VECTORS = {}


@functools.cache
def loaded(source, classes):
    dataset = load_dataset(source, classes=classes)
    for image in dataset.images:
        image.flags.writeable = False  # so that no lesson can change them for the next
    return dataset


def load_once(source="digits", *, classes=None):
    dataset = loaded(source, classes and tuple(classes))
    return dataset.subset(np.arange(len(dataset)))  # with labels of its own


def vectorize_once(images, *settings, **named):
    if len(images) < MANY or any(image.flags.writeable for image in images):
        return vectorize(images, *settings, **named)
    key = (*map(id, images), *settings, *named.items())
    if key not in VECTORS:
        VECTORS[key] = vectorize(images, *settings, **named)
    return VECTORS[key].copy()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """For what a lesson saves."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def shared_data_sets(monkeypatch):
    monkeypatch.setattr(lesson, "load_dataset", load_once)
    monkeypatch.setattr(helpers, "load_dataset", load_once)
    monkeypatch.setattr(helpers, "vectorize", vectorize_once)
