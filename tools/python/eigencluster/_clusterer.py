"""The estimator."""

from __future__ import annotations

import copy
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _core, _inputs
from ._estimates import Spectrum
from ._parameters import Parameters
from ._report import Report, Table


class Prediction(NamedTuple):
    """For each new row, what `labels_`, `probabilities_` and `outlier_scores_` are for a fitted one."""

    labels: NDArray[np.int32]
    probabilities: NDArray[np.float32]
    outlier_scores: NDArray[np.float32]


class Tree(NamedTuple):
    """The merges from the leaves up. A leaf is a distinct point, or above 1,500 points a tight group of them.

    `linkage` is SciPy's linkage matrix. Each merge has its summed weight in `rows`, and in `probability` the
    chance that its sides are different clusters. `leaf` gives each input row's leaf, or -1 if it was skipped.
    """

    linkage: NDArray[np.float64]
    rows: NDArray[np.float64]
    probability: NDArray[np.float64]
    leaf: NDArray[np.int32]


def stage_printer() -> Callable[[str, float], None]:
    start = time.perf_counter()

    def tell(stage: str, fraction: float) -> None:
        print(
            f"[eigencluster] {fraction:4.0%} {time.perf_counter() - start:7.2f} s  {stage}", file=sys.stderr
        )

    return tell


def takes_points(model: Parameters) -> bool:
    return not any(str(name).startswith("precomputed") for name in (model.affinity, model.metric))


class SpectralClusterer(Parameters):
    """Finds how many clusters there are, and which row is in which. No parameter is needed.

    A parameter that is None takes the default of the library, or of the preset.

    Parameters
    ----------
    n_clusters : int
        The count. None: chosen from the data, and it may be 1.
    affinity : {"nearest_neighbors", "rbf", "precomputed", "precomputed_nearest_neighbors"}
        What X holds. The first two take points; "rbf" joins all pairs by exp(-gamma d^2). "precomputed" takes
        a square matrix of weights, dense or sparse. The last takes such a matrix of distances, or a tuple of
        neighbor indices and distances in either order.
    metric : {"euclidean", "cosine", "haversine", "precomputed"}
        "haversine" takes latitude and longitude in degrees, not radians, and its lengths are meters.
        "precomputed" is the same as affinity="precomputed_nearest_neighbors".
    min_clusters, max_clusters : int
        Bounds on a chosen count.
    min_cluster_size, max_cluster_size : float
        Bounds on a cluster's rows, or on their weight.
    min_gap, max_gap : float
        Closer points are never split, and farther groups are never joined.
    count_rule : {"significance", "persistence", "zero_eigenvalues", "eigengap"}
        How the count is chosen.
    graph_kind : {"automatic", "geometric", "network"}
        Whether an affinity matrix was made from points, or is a network with communities.
    label_outliers : bool
        Gives -1 to rows whose outlier score is over `outlier_threshold`, which is 0.8 by default.
    skip_missing : bool
        Gives -1 to rows with NaN or infinity, which are otherwise an error.
    counted_weights : bool
        The rows are a sample, and each stands for as many as its weight. A weight of 1 is a whole point.
    n_neighbors : int or "all"
        Neighbors per point: 24 by default, and fewer on large data.
    density_neighbors, dimension, full_density
        Neighbors in the first guess at a bandwidth; the intrinsic dimension; whether the density is summed
        over the kernel's whole reach.
    exact_neighbors : bool
        Forbids the approximate search that large data with many columns gets.
    landmarks : int
        Fits this many points, and the others follow them.
    embed, coarsen, refine : bool
        False turns off the eigenmap in many dimensions, the merging of tight groups, or the last smoothing.
    preset : {"default", "berry_sauer", "eigenmap_modes"}
        A paper's method, which other parameters then change.
    kernel : {"variable_bandwidth", "fixed_bandwidth", "self_tuning"}
        They take `beta`, `wide` and `tuning_neighbor` in turn. All take `epsilon`, and a `shape` of
        "exponential" or "cutoff".
    laplacian : {"density_weighted", "laplace_beltrami", "unnormalized", "symmetric", "random_walk", \
"diffusion_maps"}
        The first takes `power`, and the second and the last `alpha`.
    assign_labels : {"lu_pivot", "cluster_qr", "kmeans", "mode_seeking"}
        The unmixer. The first two take `lloyd_steps`, "kmeans" takes `n_init` and `random_state`, and the
        last `coordinates`. Nothing else is random.
    n_jobs : int
        Threads. None: one per core, or as OMP_NUM_THREADS says. The result does not depend on it.
    verbose : bool
        Prints each stage to standard error.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        Cluster 0 is the largest.
    n_clusters_ : int
    probabilities_ : ndarray of shape (n_samples,)
        Each row's membership of its own cluster. It is not calibrated.
    outlier_scores_ : ndarray of shape (n_samples,)
        From 0, as dense as its cluster's core, toward 1.
    cluster_sizes_ : ndarray of shape (n_clusters_,)
    exemplars_ : ndarray of shape (n_clusters_,)
        The index of a typical row of each cluster.
    modes_ : ndarray
        The index of the row at each cluster's mode, under assign_labels="mode_seeking".
    candidates_ : dict
        The plausible counts with their scores, best first. Under the default rule those are probabilities.
    dimension_ : float
        The intrinsic dimension.
    """

    def fit(
        self,
        X: Any,
        y: Any = None,
        sample_weight: ArrayLike | None = None,
        known_labels: ArrayLike | None = None,
    ) -> SpectralClusterer:
        """Clusters the rows of X. `y` is ignored.

        A weight of w acts as w copies of its row. Rows with the same known label share a cluster, and rows
        with different ones never do. None, NaN, "" and negative numbers are unknown.
        """
        settings = self._settings()
        kind, data = _inputs.read(X, self._kind())
        if kind != "points" and sample_weight is not None:
            raise ValueError("sample_weight needs points, not a precomputed matrix")
        rows = _inputs.row_count(data)
        weights, known = _inputs.weights(sample_weight, rows), _inputs.known(known_labels, rows)
        result = _core.fit(settings, kind, data, weights, known, stage_printer() if self.verbose else None)
        if data is X or _inputs.is_lists(X):
            # validate_data would take a large share of a small fit's time.
            self.__dict__.pop("feature_names_in_", None)
            self.n_features_in_ = rows if isinstance(data, tuple) else data.shape[1]
        else:
            validate_data(self, X if hasattr(X, "shape") else data, skip_check_array=True)
        self._fitted_as = settings, self._kind()
        return self._adopt(result)

    def _adopt(self, result: _core.Result) -> SpectralClusterer:
        self._result = result
        self.labels_ = result.labels()
        self.n_clusters_ = result.count
        self.probabilities_ = result.membership()
        self.outlier_scores_ = result.outlier_score()
        self.cluster_sizes_ = result.sizes()
        self.exemplars_ = np.array(result.exemplars(), np.intp)
        self.modes_ = np.array(result.modes(), np.intp)
        self.candidates_ = result.candidates()
        self.dimension_ = result.dimension
        return self

    def _fitted(self) -> _core.Result:
        if "_result" not in vars(self):
            check_is_fitted(self, "_result")
        return self._result

    def _points_like_fitted(self, X: Any) -> _inputs.Dense:
        points = _inputs.dense(X)
        if points is not X or points.shape[1] != self.n_features_in_ or hasattr(self, "feature_names_in_"):
            validate_data(self, X if hasattr(X, "shape") else points, reset=False, skip_check_array=True)
        return points

    def _predict(self, X: Any) -> _core.Prediction:
        return self._fitted().predict(self._points_like_fitted(X))

    @available_if(takes_points)
    def predict(self, X: Any) -> NDArray[np.int32]:
        """The labels of new points. A fitted point gets its fitted label."""
        return self._predict(X).labels()

    @available_if(takes_points)
    def predict_details(self, X: Any) -> Prediction:
        """The labels of new points, with their memberships and outlier scores."""
        found = self._predict(X)
        return Prediction(found.labels(), found.membership(), found.outlier_score())

    def memberships(self, X: Any = None) -> Any:
        """A sparse matrix of the fitted rows, or of new ones, by clusters. A row keeps its four largest."""
        return (self._fitted() if X is None else self._predict(X)).memberships()

    def with_clusters(self, n_clusters: int) -> SpectralClusterer:
        """A fitted copy with another count, with no new search for neighbors."""
        if not isinstance(n_clusters, (int, np.integer)) or not 0 < n_clusters < 2**31:
            raise ValueError(f"n_clusters must be a positive whole number, but is {n_clusters!r}")
        result = self._fitted().with_clusters(n_clusters)
        other = copy.copy(self)
        changed = {"n_clusters": n_clusters, "min_clusters": None, "max_clusters": None}
        other.set_params(**changed)
        settings = {**self._fitted_as[0], **changed}
        other._fitted_as = (
            {name: value for name, value in settings.items() if value is not None},
            self._fitted_as[1],
        )
        return other._adopt(result)

    def tree(self) -> Tree:
        """The dendrogram, with a SciPy linkage."""
        return Tree(*self._fitted().tree())

    def diagram(self) -> _core.PersistenceDiagram:
        """The count against the kernel's epsilon."""
        return self._fitted().diagram()

    def spectrum(self, n_components: int) -> Spectrum:
        """The least eigenpairs of the coarse graph; fewer if it has fewer nodes."""
        return Spectrum(*self._fitted().spectrum(n_components))

    def embedding(self) -> NDArray[np.float32]:
        """The rows in the eigenmap that was clustered, a network's eigenvectors, or an empty array."""
        return self._fitted().embedding()

    def report(self, X: Any, columns: Any = None, title: str = "") -> Report:
        """A page that explains the clusters. X is what was fitted.

        `columns` is a DataFrame or a dict with more values for each row, such as names, to show too.
        """
        result = self._fitted()
        settings, kind = self._fitted_as
        kind, data = (kind, self._points_like_fitted(X)) if kind == "points" else _inputs.read(X, kind)
        rows, fitted_rows = _inputs.row_count(data), len(result.labels())
        is_square = kind == "points" or isinstance(data, tuple) or data.shape[1] == rows
        if rows != fitted_rows or not is_square:
            raise ValueError(f"X must be what was fitted, which had {fitted_rows} rows")
        others = [] if columns is None else list(columns.items())
        if hasattr(X, "iloc") and not np.array_equal(X.index, np.arange(rows)):
            others.insert(0, ("index", X.index))
        if isinstance(data, tuple) or kind != "points":
            table = Table(np.empty((rows, 0)), None, others)
        else:
            table = Table(data, getattr(self, "feature_names_in_", None), others)
        return Report(_core.report(result, settings, kind, data, table, title))

    def __copy__(self) -> SpectralClusterer:
        other = type(self).__new__(type(self))
        other.__dict__.update(vars(self))
        return other

    def __getstate__(self) -> dict[str, Any]:
        """A fit is pickled in the library's saved format, which later releases open."""
        state = dict(super().__getstate__())
        if "_result" in state:
            state["_result"] = self._result.save()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A parameter that a later release adds takes its default.
        super().__setstate__({**vars(Parameters()), **state})
        if "_result" in state:
            self._result = _core.Result.load(state["_result"], state["_fitted_as"][0]["n_jobs"])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = bool(self.skip_missing)
        tags.input_tags.pairwise = tags.input_tags.positive_only = not takes_points(self)
        return tags
