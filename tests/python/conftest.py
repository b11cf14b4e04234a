import numpy as np
import pytest


@pytest.fixture
def truth():
    return np.repeat([0, 1, 2], [120, 90, 60])


@pytest.fixture
def points(truth):
    return np.random.default_rng(1).normal(size=(len(truth), 2)) + np.array([[0, 0], [20, 0], [0, 20]])[truth]
