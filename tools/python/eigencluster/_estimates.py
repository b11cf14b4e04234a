"""What the first stages find, without clusters. Each takes the parameters of `SpectralClusterer`."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _inputs
from ._parameters import Parameters


class Spectrum(NamedTuple):
    """Rising eigenvalues, and a column of `vectors` for each with a row per input row."""

    values: NDArray[np.float64]
    vectors: NDArray[np.float64]


def settings(parameters: dict[str, Any]) -> dict[str, Any]:
    given = Parameters(**parameters)
    if given._kind() != "points":
        raise ValueError("the estimates need points, not a precomputed matrix")
    return given._settings()


def estimate_dimension(X: ArrayLike, **parameters: Any) -> float:
    """The intrinsic dimension, by Berry and Sauer's steepest slope. It reads low above about 3."""
    return _core.estimate_dimension(settings(parameters), _inputs.dense(X))


def estimate_density(X: ArrayLike, **parameters: Any) -> NDArray[np.float64]:
    """The sampling density at each row, per unit of volume in the intrinsic dimension."""
    return _core.estimate_density(settings(parameters), _inputs.dense(X))


def eigenmap(X: ArrayLike, n_components: int, **parameters: Any) -> Spectrum:
    """The least eigenpairs of the Laplacian on the points, the constant vector included."""
    return Spectrum(*_core.eigenmap(settings(parameters), _inputs.dense(X), n_components))
