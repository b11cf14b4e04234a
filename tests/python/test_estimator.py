"""It behaves as scikit-learn's own estimators do."""

import pickle
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from eigencluster import SpectralClusterer, _core
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster.hierarchy import fcluster, is_valid_linkage
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks


@parametrize_with_checks([SpectralClusterer(), SpectralClusterer(2, assign_labels="kmeans")])
def test_the_checks_of_scikit_learn(estimator, check):
    check(estimator)


def test_column_names_are_checked():
    check_dataframe_column_names_consistency("SpectralClusterer", SpectralClusterer())


def test_the_attributes(points, truth):
    model = SpectralClusterer().fit(points)
    assert_array_equal(model.labels_, truth)
    assert_array_equal(model.cluster_sizes_, [120, 90, 60])
    assert_array_equal(truth[model.exemplars_], [0, 1, 2])
    assert model.n_clusters_ == next(iter(model.candidates_)) == 3
    assert model.dimension_ == pytest.approx(2, abs=0.3)
    assert_allclose(model.memberships().toarray().max(axis=1), model.probabilities_)
    new = model.predict_details([[20, 0], [0, 60]])
    assert (
        new.labels.tolist()
        == model.memberships([[20, 0], [0, 60]]).toarray().argmax(axis=1).tolist()
        == [1, 2]
    )
    assert new.outlier_scores[0] < 0.5 < 0.9 < new.outlier_scores[1]
    assert model.diagram().persistent()[0][0] == 3
    assert_allclose(model.spectrum(3).values, 0, atol=1e-6)


def test_other_counts_and_the_tree(points, truth):
    model = SpectralClusterer(max_clusters=3).fit(points)
    five = model.with_clusters(5)
    assert (model.n_clusters_, five.n_clusters_) == (3, 5)
    assert_array_equal(five.labels_.copy(), five.fit(points).labels_)
    tree = model.tree()
    assert is_valid_linkage(tree.linkage)
    assert adjusted_rand_score(truth, fcluster(tree.linkage, 3, "maxclust")[tree.leaf]) == 1
    assert tree.rows[-1] == 270 and tree.probability[-2] > 0.9 > tree.probability[-3]
    with pytest.raises(NotFittedError):
        SpectralClusterer().tree()


def test_pipelines_and_searches(points, truth):
    frame = pd.DataFrame({"a": points[:, 0] * 1e4, "b": pd.array(points[:, 1], "Float64")})
    pipeline = make_pipeline(StandardScaler(), SpectralClusterer())
    assert_array_equal(pipeline.fit_predict(frame, spectralclusterer__sample_weight=2), truth)
    assert_array_equal(pipeline[-1].cluster_sizes_, [240, 180, 120])
    order = np.random.default_rng(1).permutation(len(truth))
    search = GridSearchCV(SpectralClusterer(), {"n_clusters": [2, 3, 6]}, scoring="adjusted_rand_score")
    assert search.fit(points[order], truth[order]).best_params_ == {"n_clusters": 3}


def test_a_pickle_holds_the_saved_format(points):
    model = SpectralClusterer().fit(pd.DataFrame(points, columns=["a", "b"]))
    loaded = pickle.loads(pickle.dumps(model))
    assert model._result.save() in pickle.dumps(model)
    assert loaded.feature_names_in_.tolist() == ["a", "b"]
    assert_array_equal(loaded.with_clusters(7).labels_, model.with_clusters(7).labels_)
    with pytest.raises(ValueError, match="damaged|checksum"):
        _core.Result.load(model._result.save()[:-9] + bytes(9), 1)


def test_a_pickle_of_the_first_version_opens():
    model = joblib.load(Path(__file__).parent / "version1.pickle")
    assert model.predict([[0.5], [100.5]]).tolist() == [0, 1]
    assert model.with_clusters(3).n_clusters_ == 3
