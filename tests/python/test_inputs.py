"""Each kind of input and each parameter reaches the library as it was meant."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from eigencluster import SpectralClusterer, eigenmap, estimate_density, estimate_dimension
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.linalg import eigvalsh
from sklearn.metrics import pairwise_distances
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import NearestNeighbors, kneighbors_graph


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    "arrange", [np.ascontiguousarray, np.asfortranarray, lambda x: x[:, ::2], pd.DataFrame]
)
def test_arrays_are_not_copied(dtype, arrange):
    rng = np.random.default_rng(1)
    data = arrange((rng.normal(size=(600, 1000)) + np.repeat([0, 1], 300)[:, None]).astype(dtype))
    SpectralClusterer().fit(data)
    tracemalloc.start()
    count = SpectralClusterer().fit(data).n_clusters_
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2 and peak < np.asarray(data).nbytes / 4


def test_other_forms_of_points(points, truth):
    packed = np.zeros(len(points), [("flag", "u1"), ("xy", "f8", 2)])
    packed["xy"] = points
    forms = [points.tolist(), points[:, ::-1], points.astype(">f8"), packed["xy"], sparse.csr_array(points)]
    for form in [*forms, (points * 100).astype(int), points.astype(np.float16), tuple(map(tuple, points))]:
        assert_array_equal(SpectralClusterer().fit_predict(form), truth)
    masked = np.ma.masked_array(points, np.arange(points.size) == 0)
    assert SpectralClusterer(skip_missing=True).fit_predict(masked)[:2].tolist() == [-1, 0]


def test_precomputed(points, truth):
    distances, indices = NearestNeighbors(n_neighbors=15).fit(points).kneighbors()
    graph = kneighbors_graph(points, 15, mode="distance")
    for data in (
        pairwise_distances(points),
        graph,
        graph.tocoo(),
        (distances, indices),
        (indices, distances),
        graph.sign(),
    ):
        for parameters in {"metric": "precomputed"}, {"affinity": "precomputed_nearest_neighbors"}:
            assert_array_equal(SpectralClusterer(**parameters).fit_predict(data), truth)
    kernel = rbf_kernel(points)
    for data in kernel, kernel.astype(np.float32), sparse.csc_array(kernel), pd.DataFrame(kernel):
        model = SpectralClusterer(affinity="precomputed").fit(data)
        assert_array_equal(model.labels_, truth)
    assert not hasattr(model, "predict")


def test_known_labels(points):
    for first, second, unknown in (7, 10**12, -1), (0.5, 1.5, np.nan), ("a", "b", None), ("a", "b", -1):
        known = [first, *[unknown] * 130, second, *[unknown] * 137, first]
        for form in known, pd.Series(known):
            labels = SpectralClusterer().fit_predict(points, known_labels=form)
            assert labels[1] == labels[-2] != labels[130]


@pytest.mark.parametrize(
    "parameters",
    [
        {"preset": "berry_sauer"},
        {"preset": "eigenmap_modes", "n_clusters": 3, "coordinates": 4},
        {
            "kernel": "self_tuning",
            "tuning_neighbor": 7,
            "laplacian": "symmetric",
            "assign_labels": "cluster_qr",
        },
        {
            "kernel": "fixed_bandwidth",
            "shape": "cutoff",
            "epsilon": 3,
            "laplacian": "diffusion_maps",
            "alpha": 1,
        },
        {"assign_labels": "kmeans", "n_init": 2, "random_state": np.random.RandomState(1), "n_jobs": -1},
        {"affinity": "rbf", "gamma": 0.5, "n_clusters": np.int64(3), "refine": np.False_},
        {"count_rule": "eigengap", "landmarks": 150, "n_neighbors": "all", "exact_neighbors": True},
    ],
)
def test_methods(points, truth, parameters):
    assert_array_equal(SpectralClusterer(**parameters).fit_predict(points), truth)


def test_options_take_effect(points):
    def fit(**parameters):
        return SpectralClusterer(**parameters).fit(np.r_[points, [[90, 90]]])

    assert [
        fit(max_clusters=2).n_clusters_,
        fit(min_clusters=5).n_clusters_,
        fit(min_gap=30).n_clusters_,
    ] == [2, 5, 1]
    assert (
        fit(max_cluster_size=50).cluster_sizes_.max()
        <= 50
        < 80
        <= fit(min_cluster_size=80).cluster_sizes_.min()
    )
    assert (
        fit(label_outliers=True).labels_[-1] == -1 != fit(label_outliers=True, outlier_threshold=1).labels_[0]
    )
    assert fit(max_gap=10).n_clusters_ == 4
    assert fit(dimension=1.5).dimension_ == 1.5
    assert set(fit(refine=False, n_clusters=9).probabilities_) == {1}
    assert len(fit(preset="eigenmap_modes", n_clusters=3).modes_) == 3


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"n_clusters": 271}, "271.*270"),
        ({"n_clusters": 2.5}, "n_clusters must be a whole number, but is 2.5"),
        ({"n_clusters": 2**40}, "n_clusters must be a whole number under"),
        ({"min_gap": "1"}, "min_gap must be a number"),
        ({"refine": "no"}, "refine must be True or False"),
        ({"metric": "manhattan"}, "metric must be one of 'euclidean', 'cosine', 'haversine'"),
        ({"affinity": "poly"}, "affinity must be one of"),
        ({"alpha": 1}, "alpha does not apply to laplacian density"),
        ({"gamma": 1}, "gamma applies only"),
        ({"n_jobs": 0}, "n_jobs must be"),
        ({"metric": "precomputed"}, "must be square"),
    ],
)
def test_bad_parameters(points, parameters, message):
    with pytest.raises(ValueError, match=message):
        SpectralClusterer(**parameters).fit(points)


def test_bad_data(points):
    graph = kneighbors_graph(points, 5)
    graph.indices[3] = 10**6
    with pytest.raises(ValueError, match="indices of the sparse matrix are damaged"):
        SpectralClusterer(affinity="precomputed").fit(graph)
    with pytest.raises(ValueError, match="look like similarities"):
        SpectralClusterer(metric="precomputed").fit(1 / (1 + pairwise_distances(points)))
    with pytest.raises(ValueError, match="every row has a missing number"):
        SpectralClusterer(skip_missing=True).fit(points * np.nan)
    points[5, 1] = np.nan
    with pytest.raises(ValueError, match="row 5, column 1 is NaN"):
        SpectralClusterer().fit(points)


def test_the_estimates():
    square = np.random.default_rng(1).uniform(0, 2, (3000, 2))
    assert estimate_dimension(square) == pytest.approx(2, abs=0.25)
    assert np.median(estimate_density(square)) == pytest.approx(1 / 4, rel=0.2)
    kernel = rbf_kernel(square[:60], gamma=2)
    expected = eigvalsh(np.diag(kernel.sum(axis=1)) - kernel)[:4]
    found = eigenmap(square[:60], 4, affinity="rbf", gamma=2, laplacian="unnormalized")
    assert found.vectors.shape == (60, 4)
    assert_allclose(found.values / found.values[-1], expected / expected[-1], atol=1e-3)
