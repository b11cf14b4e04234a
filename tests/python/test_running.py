"""Threads, signals and processes."""

import multiprocessing
import signal
import threading

import joblib
import numpy as np
import pytest
from eigencluster import SpectralClusterer, _core
from numpy.testing import assert_array_equal

LARGE = np.random.default_rng(1).normal(size=(1_000_000, 2))


def labels_of(points):
    return SpectralClusterer(n_jobs=2).fit_predict(points)


def test_another_thread_runs_during_a_fit_and_ctrl_c_stops_it():
    stages, begun = [], threading.Event()

    def on_stage(stage, _fraction):
        stages.append(stage)
        begun.set()

    def interrupt():
        begun.wait()
        signal.raise_signal(signal.SIGINT)

    # A job in the background starts with the signal ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        _core.fit({}, "points", LARGE, None, None, on_stage)
    thread.join()
    signal.signal(signal.SIGINT, previous)
    assert "done" not in stages


def test_a_signal_stops_a_quiet_fit():
    def stop(*_):
        raise TimeoutError

    model = SpectralClusterer(exact_neighbors=True)
    previous = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    # This fit would take minutes.
    with pytest.raises(TimeoutError):
        model.fit(np.random.default_rng(1).standard_normal((1_000_000, 20), np.float32))
    signal.signal(signal.SIGALRM, previous)
    assert not hasattr(model, "labels_")


def test_verbose_names_the_stages(points, capsys):
    SpectralClusterer().fit(points)
    assert capsys.readouterr().err == ""
    SpectralClusterer(verbose=True).fit(points)
    stages = [line.split()[-1] for line in capsys.readouterr().err.splitlines()]
    assert stages[:2] == ["input", "neighbors"] and stages[-1] == "done"


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_after_a_fork_and_under_joblib():
    points = LARGE[:20_000] + np.repeat([0, 20], [12_000, 8_000])[:, None]
    expected = labels_of(points)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_array_equal(pool.apply_async(labels_of, [points]).get(120), expected)
    for backend in "threading", "loky":
        # With so low a limit, joblib passes a read-only memory map.
        parallel = joblib.Parallel(2, backend=backend, max_nbytes=1000)
        for model in parallel(joblib.delayed(SpectralClusterer().fit)(points) for _ in range(3)):
            assert_array_equal(model.predict(points), expected)
