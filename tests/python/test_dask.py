import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client
from eigencluster import SpectralClusterer as InMemory
from eigencluster.dask import SpectralClusterer
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.metrics import adjusted_rand_score

# An even sample of 5,000 would have no row of the tiny clusters.
TRUTH = np.repeat(range(4), [120_000, 79_960, 25, 15])
SPREAD = np.array([1, 1, 0.05, 0.05])[TRUTH, None]
POINTS = (
    np.random.default_rng(1).normal(size=(len(TRUTH), 2)) * SPREAD
    + np.array([[0, 0], [7, 0], [9, 8], [11, 8]])[TRUTH]
)


def fitted(array, **parameters):
    return clone(SpectralClusterer(n_representatives=5000, **parameters)).fit(array)


def test_tiny_clusters_are_found_in_any_order():
    model = fitted(da.from_array(POINTS, (30_000, 1)))
    labels = model.labels_.compute()
    assert adjusted_rand_score(TRUTH, labels) > 0.99
    assert_array_equal(labels[-40:], TRUTH[-40:])
    assert model.weights_.sum() == pytest.approx(len(TRUTH), rel=0.05)
    order = np.random.default_rng(2).permutation(len(TRUTH))
    assert_array_equal(fitted(da.from_array(POINTS[order], (45_000, 2))).labels_.compute(), labels[order])
    assert model.with_clusters(2).labels_.max().compute() == 1
    assert model.predict(np.array([[11.0, 8]])).compute().tolist() == [3]


def test_few_distinct_rows_are_fitted_as_in_memory():
    rounded = (3 * POINTS).round()
    assert_array_equal(
        fitted(da.from_array(rounded, (50_000, 2))).labels_.compute(), InMemory().fit_predict(rounded)
    )


def test_a_sample_of_a_fine_grid_has_no_false_clusters():
    assert fitted((25 * POINTS).round()).n_clusters_ == 4


def test_sizes_count_rows():
    assert fitted(POINTS, min_cluster_size=20).clusterer_.cluster_sizes_[2:].min() >= 20


def test_missing_rows_and_blocks_of_unknown_size():
    points = POINTS[::10].copy()
    points[7, 0] = np.nan
    array = da.from_array(points, (5000, 2))
    with pytest.raises(ValueError, match="block 0: row 7, column 0 is NaN"):
        fitted(array)
    labels = fitted(array[~(array[:, 0] > 3.5)], skip_missing=True).labels_.compute()
    assert labels[7] == -1 and set(labels) == {-1, 0}
    with pytest.raises(ValueError, match="no complete row"):
        fitted(array * np.nan, skip_missing=True)


def test_a_cluster_that_loses_a_worker_gives_the_same_labels():
    array = da.from_array(POINTS, (25_000, 2))
    expected = fitted(array).labels_.compute()
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        model = fitted(array)
        holders = client.who_has()[model._fitted.key]
        client.restart_workers(list(holders))
        labels, scores = dask.compute(model.labels_, model.outlier_scores_)
    assert_array_equal(labels, expected)
    assert scores.shape == expected.shape
