#!/usr/bin/env python3
"""Score the command-line program on the generated suites, and on any folders of .npz files.

In each file, `points` has a row per point, and `labels` has a row per reference labelling, where 0
marks noise. A `metric` goes to --metric. A graph has `edges` and perhaps `weights` in place of `points`.
A set's score is the adjusted Rand index on the points that
are not noise, against the labelling that fits best. A run that fails scores 0.
Options after `--` go to the program.
"""

# mypy: disable-error-code="import"
import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scores import Array, adjusted_rand
from suites import SUITES
from workloads import write_graph

PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/eigencluster"

# With these options, the rows of a set are edges and their weights.
AS_GRAPH = ["--kind", "affinity"]

# A name, points, reference labellings, and the options that the set needs.
Scored = tuple[str, Array, Array, list[str]]


def generated(suite: str, seed: int) -> Iterator[Scored]:
    for name, points, labels in SUITES[suite](np.random.default_rng(seed)):
        yield (
            name,
            points,
            np.where(labels < 0, 0, np.searchsorted(np.unique(labels[labels >= 0]), labels) + 1)[None],
            [],
        )


def stored(folder: Path) -> Iterator[Scored]:
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as data:
            metric = ["--metric", str(data["metric"])] if "metric" in data else []
            if "edges" in data:
                weights = data["weights"] if "weights" in data else np.ones(len(data["edges"]))
                yield path.stem, np.c_[data["edges"], weights], data["labels"], AS_GRAPH
            else:
                yield path.stem, data["points"], data["labels"], metric


def labels_of(program: Path, points: Array, options: list[str]) -> Array:
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, points)
        return np.array(subprocess.check_output([program.resolve(), file.name, *options]).split(), int)


def best_score(command: list[str], references: Iterable[Array]) -> float:
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stderr.strip(), file=sys.stderr)
        return 0.0
    labels = np.array(run.stdout.split(), int)
    return max(adjusted_rand(reference[reference > 0], labels[reference > 0]) for reference in references)


def score(program: Path, options: list[str], points: Array, references: Array) -> tuple[float, float]:
    """With the count given, and with it chosen."""
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        if options[:2] == AS_GRAPH:
            write_graph(Path(file.name), points[:, :2], points[:, 2], references.shape[1])
        else:
            np.save(file.name, points)
        command = [str(program), file.name, *options]
        given = max(best_score([*command, "--clusters", str(int(r.max()))], [r]) for r in references)
        return given, best_score(command, references)


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=0, help="of the generated suites")
    parser.add_argument("--suites", default=",".join(SUITES), help="generated suites (default: %(default)s)")
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--each", action="store_true", help="print a row per set too")
    args = parser.parse_intermixed_args(sys.argv[1:split])
    names = [name for name in args.suites.split(",") if name]
    if not args.program.is_file():
        parser.error(f"{args.program} does not exist; build the target eigencluster_cli, or give --program")
    if not set(names) <= set(SUITES):
        parser.error(f"the suites are {', '.join(SUITES)}")
    for folder in args.folders:
        if not any(folder.glob("*.npz")):
            parser.error(f"no .npz files in {folder}")

    suites = [(name, generated(name, args.seed)) for name in names]
    suites += [(folder.resolve().name, stored(folder)) for folder in args.folders]
    print("| Suite | Sets | Count given | Count chosen |\n|---|---|---|---|")
    for suite, sets in suites:
        scores = []
        for name, points, references, needed in sets:
            scores.append(score(args.program.resolve(), needed + sys.argv[split + 1 :], points, references))
            if args.each:
                print(f"| {suite}/{name} | | {scores[-1][0]:.3f} | {scores[-1][1]:.3f} |", flush=True)
        given, chosen = np.mean(scores, axis=0)
        print(f"| {suite} | {len(scores)} | {given:.3f} | {chosen:.3f} |", flush=True)


if __name__ == "__main__":
    main()
