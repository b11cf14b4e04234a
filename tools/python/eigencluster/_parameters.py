"""The parameters that the estimators share."""

from __future__ import annotations

import math
import os
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from . import _core

KINDS = {
    "nearest_neighbors": "points",
    "rbf": "points",
    "precomputed": "affinity",
    "precomputed_nearest_neighbors": "distances",
}


def thread_count(n_jobs: int | None) -> int:
    """For the library, in which 0 is one per core."""
    if n_jobs is None:
        # joblib and Dask set this in their workers, so that those share the cores.
        limit = os.environ.get("OMP_NUM_THREADS", "")
        return int(limit) if limit.isdigit() else 0
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None or a whole number other than 0, but is {n_jobs!r}")
    return int(n_jobs if n_jobs > 0 else max((os.cpu_count() or 1) + 1 + n_jobs, 1))


class Parameters(ClusterMixin, BaseEstimator):
    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        affinity: Literal[
            "nearest_neighbors", "rbf", "precomputed", "precomputed_nearest_neighbors"
        ] = "nearest_neighbors",
        metric: Literal["euclidean", "cosine", "haversine", "precomputed"] = "euclidean",
        min_clusters: int | None = None,
        max_clusters: int | None = None,
        min_cluster_size: float | None = None,
        max_cluster_size: float | None = None,
        min_gap: float | None = None,
        max_gap: float | None = None,
        count_rule: str | None = None,
        graph_kind: str | None = None,
        label_outliers: bool | None = None,
        outlier_threshold: float | None = None,
        skip_missing: bool | None = None,
        counted_weights: bool | None = None,
        n_neighbors: int | Literal["all"] | None = None,
        density_neighbors: int | None = None,
        dimension: float | None = None,
        full_density: bool | None = None,
        exact_neighbors: bool | None = None,
        landmarks: int | None = None,
        embed: bool | None = None,
        coarsen: bool | None = None,
        refine: bool | None = None,
        preset: str | None = None,
        kernel: str | None = None,
        shape: str | None = None,
        epsilon: float | None = None,
        gamma: float | None = None,
        beta: float | None = None,
        wide: bool | None = None,
        tuning_neighbor: int | None = None,
        laplacian: str | None = None,
        alpha: float | None = None,
        power: float | None = None,
        assign_labels: str | None = None,
        lloyd_steps: int | None = None,
        coordinates: int | None = None,
        n_init: int | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = None,
        verbose: bool | int = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.affinity = affinity
        self.metric = metric
        self.min_clusters = min_clusters
        self.max_clusters = max_clusters
        self.min_cluster_size = min_cluster_size
        self.max_cluster_size = max_cluster_size
        self.min_gap = min_gap
        self.max_gap = max_gap
        self.count_rule = count_rule
        self.graph_kind = graph_kind
        self.label_outliers = label_outliers
        self.outlier_threshold = outlier_threshold
        self.skip_missing = skip_missing
        self.counted_weights = counted_weights
        self.n_neighbors = n_neighbors
        self.density_neighbors = density_neighbors
        self.dimension = dimension
        self.full_density = full_density
        self.exact_neighbors = exact_neighbors
        self.landmarks = landmarks
        self.embed = embed
        self.coarsen = coarsen
        self.refine = refine
        self.preset = preset
        self.kernel = kernel
        self.shape = shape
        self.epsilon = epsilon
        self.gamma = gamma
        self.beta = beta
        self.wide = wide
        self.tuning_neighbor = tuning_neighbor
        self.laplacian = laplacian
        self.alpha = alpha
        self.power = power
        self.assign_labels = assign_labels
        self.lloyd_steps = lloyd_steps
        self.coordinates = coordinates
        self.n_init = n_init
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _kind(self) -> str:
        """What X holds: "points", "affinity" or "distances"."""
        if not isinstance(self.affinity, str) or self.affinity not in KINDS:
            raise ValueError(
                f"affinity must be one of {', '.join(map(repr, KINDS))}, but is {self.affinity!r}"
            )
        if self.metric != "precomputed":
            return KINDS[self.affinity]
        if self.affinity == "precomputed":
            raise ValueError(
                "X cannot be both affinities and distances; "
                "set only one of affinity and metric to 'precomputed'"
            )
        return "distances"

    def _settings(self) -> dict[str, Any]:
        """The parameters that were given, as the library takes them."""
        given = {name: value for name in PASSED if (value := getattr(self, name)) is not None}
        given["n_jobs"] = thread_count(self.n_jobs)
        if self.metric == "precomputed":
            del given["metric"]
        if self.affinity == "rbf":
            gamma = 1 if self.gamma is None else self.gamma
            if not isinstance(gamma, Real) or not gamma > 0:
                raise ValueError(f"gamma must be positive, but is {gamma!r}")
            given = {
                "kernel": "fixed_bandwidth",
                "epsilon": 0.5 / math.sqrt(gamma),
                "n_neighbors": "all",
                **given,
            }
        elif self.gamma is not None:
            raise ValueError("gamma applies only to affinity='rbf'")
        if given.get("n_neighbors") == "all":
            given["n_neighbors"] = _core.all_pairs
        # scikit-learn's tools set these on any estimator that has them.
        if self.assign_labels != "kmeans":
            given.pop("n_init", None)
            given.pop("random_state", None)
        elif isinstance(self.random_state, np.random.RandomState):
            given["random_state"] = self.random_state.randint(2**31)
        return given


PASSED = [name for name in Parameters._get_param_names() if name not in ("affinity", "gamma", "verbose")]
