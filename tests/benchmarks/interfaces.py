#!/usr/bin/env python3
"""Time each feature from Python and from the program, and print a Markdown table. Run it with the Python of
tests/python/run.

A cell has the seconds from Python, and after a slash those of the whole program on a .npy file. The data is
ten Gaussians. Features that follow a fit are timed without it in Python, and with it in the program.
"""

# mypy: disable-error-code="import"
import argparse
import pickle
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import numpy as np
import workloads
from eigencluster import SpectralClusterer
from scores import Array

# Parameters that have flags of the same name.
OPTIONS: list[dict[str, Any]] = [
    {},
    {"min_gap": 0.01},
    {"max_cluster_size": 0.08},
    {"min_cluster_size": 25, "label_outliers": True},
    {"landmarks": 500},
    {"count_rule": "eigengap"},
    {"preset": "berry_sauer"},
    {"preset": "eigenmap_modes"},
]

AFTER_A_FIT: dict[str, tuple[Callable[[Any, Array], object], str]] = {
    "another count": (lambda model, _: model.with_clusters(12), "--also-clusters 12 --output out"),
    "predict": (
        lambda model, points: model.predict(points + 0.01),
        "--predict p.npy --predict-memberships out",
    ),
    "save and load": (lambda model, _: pickle.loads(pickle.dumps(model)), "--save out"),
    "report": (lambda model, points: model.report(points), "--report out"),
}


def seconds(call: Callable[..., object], *arguments: Any) -> str:
    start = time.perf_counter()
    call(*arguments)
    return f"{time.perf_counter() - start:.2g}"


def column_of(points: Array, program: str, folder: str) -> dict[str, str]:
    def run(flags: str) -> None:
        subprocess.run([program, "p.npy", *flags.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)

    def cell(call: Callable[..., object], arguments: tuple[Any, ...], flags: str) -> str:
        return seconds(call, *arguments) + (" / " + seconds(run, flags) if program else "")

    np.save(Path(folder, "p.npy"), points)
    cells = {}
    for options in OPTIONS:
        given = {
            name: value * len(points) if name == "max_cluster_size" else value
            for name, value in options.items()
        }
        flags = " ".join(
            f"--{name}" if value is True else f"--{name} {value}" for name, value in given.items()
        )
        name = str(options.get("preset") or ", ".join(options) or "fit")
        cells[name] = cell(SpectralClusterer(**given).fit, (points,), flags.replace("_", "-"))
    model = SpectralClusterer().fit(points)
    return cells | {name: cell(call, (model, points), flags) for name, (call, flags) in AFTER_A_FIT.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="+", metavar="ROWSxCOLUMNS")
    parser.add_argument("--program", default="", help="its absolute path; without it, only Python is timed")
    arguments = parser.parse_args()
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        for shape in arguments.shapes:
            rows, width = map(int, shape.split("x"))
            points = workloads.blobs(np.random.default_rng(1), rows, width, 10)[0].astype(np.float32)
            columns.append(column_of(points, arguments.program, folder))
    print("| Feature | " + " | ".join(arguments.shapes) + " |\n" + "|---" * (len(columns) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} | " + " | ".join(column[name] for column in columns) + " |")


if __name__ == "__main__":
    main()
