"""Spectral clustering that finds the number of clusters, as a scikit-learn estimator."""

from ._clusterer import Prediction, SpectralClusterer, Tree
from ._core import PersistenceDiagram
from ._core import version as __version__
from ._estimates import Spectrum, eigenmap, estimate_density, estimate_dimension
from ._report import Report

__all__ = [
    "PersistenceDiagram",
    "Prediction",
    "Report",
    "SpectralClusterer",
    "Spectrum",
    "Tree",
    "__version__",
    "eigenmap",
    "estimate_density",
    "estimate_dimension",
]
