#!/usr/bin/env python3
"""Check the Python package in ways that take too long for CI. Run it with the Python of tests/python/run.

installs: a wheel, a source archive and a git URL of HEAD each install outside the checkout, and cluster.
overhead: a fit's time from Python, beside the time that it spends in the library.
dask: the needles of workloads.py on two workers of 2 GB, shuffled, sorted by place, and with a worker killed.
"""

# mypy: disable-error-code="import"
import argparse
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import numpy as np
import workloads
from scores import Array, adjusted_rand

ROOT = Path(__file__).resolve().parents[2]

# The other packages of the environment are hidden, so that it cannot need them.
PROGRAM = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "dask", "nanobind"]))
import eigencluster, numpy
assert eigencluster.__file__.startswith(sys.argv[1])
assert eigencluster.SpectralClusterer().fit(numpy.r_[0:50, 900:950][:, None]).n_clusters_ == 2
"""


def installs() -> None:
    with tempfile.TemporaryDirectory() as scratch:

        def python(*words: str, **environment: str) -> None:
            subprocess.run(
                [sys.executable, *words],
                cwd=scratch,
                env={**os.environ, **environment},
                check=True,
                stdout=subprocess.DEVNULL,
            )

        python("-m", "build", "--no-isolation", "--sdist", "--wheel", "--outdir", scratch, str(ROOT))
        built = [str(next(Path(scratch).glob(pattern))) for pattern in ("*.whl", "*.tar.gz")]
        for number, source in enumerate([*built, f"git+{ROOT.as_uri()}"]):
            target = f"{scratch}/{number}"
            python(
                "-m",
                "pip",
                "install",
                "--no-build-isolation",
                "--no-deps",
                "--no-index",
                "--target",
                target,
                source,
            )
            python("-c", PROGRAM, target, PYTHONPATH=target)
            print("installs and clusters:", Path(source).name if number < 2 else "the git URL", flush=True)


def overhead() -> None:
    from eigencluster import SpectralClusterer, _core

    for rows, repeats in (200, 2000), (1_000_000, 7):
        points = workloads.moons(np.random.default_rng(1), rows)[0]
        whole, library = [], []
        for _ in range(repeats):
            start = time.perf_counter()
            model = SpectralClusterer().fit(points)
            middle = time.perf_counter()
            result = _core.fit({}, "points", points, None, None, None)
            whole.append(middle - start)
            library.append(time.perf_counter() - middle)
            del model, result
        outside, inside = 1e3 * np.median([whole, library], axis=1)
        print(f"{rows} rows: {outside:.3f} ms, and in the library {inside:.3f} ms")


def describe(name: str, truth: Array, labels: Array, seconds: float) -> None:
    tiny = [labels[truth == cluster] for cluster in range(4, 8)]
    found = sum(len(set(own)) == 1 and np.count_nonzero(labels == own[0]) < 1.2 * len(own) for own in tiny)
    print(
        f"{name}: index {adjusted_rand(truth, labels):.4f}, {labels.max() + 1} clusters, "
        f"{found} of 4 tiny ones, {seconds:.0f} s",
        flush=True,
    )


def fit_files(client: Any, files: list[Path], rows: int, kill_after: float) -> Array:
    import dask
    import dask.array as da
    from eigencluster.dask import SpectralClusterer

    if kill_after:
        victim = next(iter(client.run(os.getpid).values()))
        threading.Timer(kill_after, os.kill, [victim, signal.SIGKILL]).start()
    blocks = [da.from_delayed(dask.delayed(np.load)(file), (rows // len(files), 2), float) for file in files]
    return SpectralClusterer().fit(da.concatenate(blocks)).labels_.compute()


def on_dask(rows: int, seed: int) -> None:
    from distributed import Client
    from eigencluster import SpectralClusterer

    points, truth = workloads.needles(np.random.default_rng(seed), 1_000_000)
    start = time.perf_counter()
    describe("1M in memory", truth, SpectralClusterer().fit_predict(points), time.perf_counter() - start)
    points, truth = workloads.needles(np.random.default_rng(seed), rows)
    workers = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": "2GB"}
    first, seconds = None, 0.0
    with (
        tempfile.TemporaryDirectory() as scratch,
        Client(host="127.0.0.1", dashboard_address=None, **workers) as client,
    ):
        for name in "shuffled", "sorted by place", "a worker killed":
            order = np.argsort(points[:, 0]) if name == "sorted by place" else np.arange(rows)
            files = [Path(scratch, f"{name} {block}.npy") for block in range(50)]
            for file, some in zip(files, np.split(order, len(files))):
                np.save(file, points[some])
            start, labels = time.perf_counter(), np.empty(rows, np.int32)
            labels[order] = fit_files(client, files, rows, seconds / 3 if "killed" in name else 0)
            seconds = time.perf_counter() - start
            first = labels if first is None else first
            describe(f"{name} ({np.count_nonzero(labels != first)} labels differ)", truth, labels, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=["installs", "overhead", "dask"])
    parser.add_argument("--rows", type=int, default=50_000_000, help="for dask; a multiple of 50")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.check == "dask":
        on_dask(arguments.rows, arguments.seed)
    else:
        (installs if arguments.check == "installs" else overhead)()


if __name__ == "__main__":
    main()
