"""Clusters a Dask array that fits on no one worker.

Every step is a task that can be run again, so a worker may be lost at any time.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import dask
import dask.array as da
import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from . import _clusterer, _core, _inputs
from ._parameters import Parameters

__all__ = ["SpectralClusterer"]

Sample = tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]

MERGED_AT_ONCE = 4
# Each row's three answers come from one search.
ANSWERS = np.dtype([("labels", np.int32), ("probabilities", np.float32), ("outlier_scores", np.float32)])


def in_rows(X: Any) -> Any:
    """A Dask array whose blocks have whole rows."""
    array = X.to_dask_array() if hasattr(X, "to_dask_array") else da.asarray(X)
    if array.ndim != 2:
        raise ValueError(f"X must have two axes, but has shape {array.shape}")
    return array if array.numblocks[1] == 1 else array.rechunk({1: -1})


# The extension module's functions cannot be pickled, so tasks call these.
def sample_block(
    block: Any, number: int, guide: Sample | None, settings: dict[str, Any], rate: float, extra: int
) -> Sample:
    try:
        points = _inputs.dense(block) if block.shape[0] else np.empty(block.shape)
        return _core.sample_block(settings, points, guide[0] if guide else None, rate, extra)
    except ValueError as error:
        raise ValueError(f"block {number}: {error}") from None


def merge(parts: list[Sample], rate: float, extra: int) -> Sample:
    return _core.merge_samples(parts, rate, extra)


def count_distinct(guide: Sample, size: int) -> float:
    return _core.distinct_rows(guide, size)


def fit_sample(sample: Sample, parameters: dict[str, Any], rate: float, extra: int) -> tuple[Any, ...]:
    weights = _core.sample_weights(sample, rate, extra)
    points, weights = sample[0][weights > 0], weights[weights > 0]
    model = _clusterer.SpectralClusterer(**{**parameters, "counted_weights": rate < 1})
    return model.fit(points, sample_weight=weights), points, weights


def recut(fitted: tuple[Any, ...], n_clusters: int) -> tuple[Any, ...]:
    return fitted[0].with_clusters(n_clusters), *fitted[1:]


def answer_block(block: Any, fitted: tuple[Any, ...]) -> NDArray[Any]:
    answers = np.empty(block.shape[0], ANSWERS)
    # In pieces, as a search holds 16 neighbors for each row.
    for first in range(0, len(answers), piece := 1 << 18):
        for name, values in fitted[0].predict_details(block[first : first + piece])._asdict().items():
            answers[name][first : first + piece] = values
    return answers


def task(function: Callable[..., Any], *arguments: Any) -> Any:
    return dask.delayed(function)(*arguments)


def reduce(array: Any, guide: Any, settings: dict[str, Any], rate: float, extra: int) -> Any:
    blocks = enumerate(array.to_delayed().ravel())
    parts = [task(sample_block, block, number, guide, settings, rate, extra) for number, block in blocks]
    while len(parts) > 1:
        parts = [
            task(merge, parts[at : at + MERGED_AT_ONCE], rate, extra)
            for at in range(0, len(parts), MERGED_AT_ONCE)
        ]
    return parts[0]


class SpectralClusterer(Parameters):
    """Fits weighted representatives of a Dask array's rows, and labels all rows lazily.

    `fit` reads the array twice, and the labels read it once more. The answer does not depend on the order of
    the rows or on their blocks.

    Parameters
    ----------
    n_clusters : int
        The count. None: chosen from the data.
    n_representatives : int
        The size of the even sample. 3% more are taken where the data is sparse. None: 250,000, or
        with over 100 columns fewer, down to 20,000.
    **parameters
        Those of `eigencluster.SpectralClusterer`, for points. Sizes and gaps bind the representatives, and so
        hold only roughly for the rows. `n_jobs` is per task, and 1 by default.

    Attributes
    ----------
    labels_, probabilities_, outlier_scores_ : dask.array.Array
        Computing several at once reads the array once.
    n_clusters_ : int
    representatives_, weights_ : ndarray
        The rows that were fitted, and how many each stands for.
    clusterer_ : eigencluster.SpectralClusterer
        Their fit, with the candidates, the tree, the report and estimates of the sizes.
    """

    def __init__(
        self, n_clusters: int | None = None, *, n_representatives: int | None = None, **parameters: Any
    ) -> None:
        super().__init__(n_clusters, **parameters)
        self.n_representatives = n_representatives

    @classmethod
    def _get_param_names(cls) -> list[str]:
        return sorted([*Parameters._get_param_names(), "n_representatives"])

    def fit(self, X: Any, y: Any = None) -> SpectralClusterer:
        """Reduces and fits X. `y` is ignored."""
        array = in_rows(X)
        parameters = {**self.get_params(), "n_jobs": self.n_jobs or 1}
        size = parameters.pop("n_representatives")
        if size is None:
            size = int(np.clip(25_000_000 // max(array.shape[1], 1), 20_000, 250_000))
        if not isinstance(size, (int, np.integer)) or size < 100:
            raise ValueError(f"n_representatives must be a whole number of 100 or more, but is {size!r}")
        if self._kind() != "points":
            raise ValueError("eigencluster.dask needs points, not a precomputed matrix")
        settings, guide_size, extra = Parameters(**parameters)._settings(), int(size) // 8, int(size) // 32

        # One pass ends before the next begins, or the blocks would be held in between.
        guide = reduce(array, None, settings, 0, guide_size).persist()
        distinct = task(count_distinct, guide, guide_size).compute()
        if not distinct:
            raise ValueError("X has no complete row")
        rate = size / distinct
        reduced = reduce(array, guide if rate < 1 else None, settings, rate, extra)
        return self._adopt(array, task(fit_sample, reduced, parameters, rate, extra))

    def _adopt(self, array: Any, fitted: Any) -> SpectralClusterer:
        fitted = fitted.persist()
        self.clusterer_, self.representatives_, self.weights_ = fitted.compute()
        self._array, self._fitted = array, fitted
        self.n_clusters_ = self.clusterer_.n_clusters_
        self.n_features_in_ = array.shape[1]
        answers = self._answers(array)
        self.labels_, self.probabilities_, self.outlier_scores_ = (
            answers[name] for name in _clusterer.Prediction._fields
        )
        return self

    def _answers(self, array: Any) -> Any:
        return array.map_blocks(answer_block, self._fitted, drop_axis=1, meta=np.empty(0, ANSWERS))

    def predict(self, X: Any) -> Any:
        """The labels of another array's rows, lazily."""
        check_is_fitted(self)
        return self._answers(in_rows(X))["labels"]

    def with_clusters(self, n_clusters: int) -> SpectralClusterer:
        """A fitted copy with another count, which reads the array only for its labels."""
        check_is_fitted(self)
        other: SpectralClusterer = clone(self).set_params(
            n_clusters=n_clusters, min_clusters=None, max_clusters=None
        )
        return other._adopt(self._array, task(recut, self._fitted, n_clusters))

    def __getstate__(self) -> Any:
        if "_fitted" in vars(self):
            raise TypeError("this fit refers to tasks of a running scheduler; pickle its clusterer_ instead")
        return super().__getstate__()
