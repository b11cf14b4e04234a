#!/usr/bin/env python3
"""Time the command-line program beside its peers, and print Markdown tables.

The program gets default options and no count. Times are of the fit alone. A peer's peak memory
includes Python. The peers are in the packages scikit-learn, pyamg, fast_hdbscan, gudhi, networkit and
faiss-cpu.
"""

# A child's peak memory starts from its parent's, so this process loads neither NumPy nor any data.
import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

HERE = Path(__file__).resolve().parent
OURS = "eigencluster"
PEERS = ["tomato", "fast_hdbscan", "sklearn-amg", "sklearn-arpack", "louvain", "faiss-louvain"]

# The peers that come within three times of the fastest. ARPACK runs on the small workloads only.
RIVALS = {
    "moons2k": ["tomato", "fast_hdbscan", "sklearn-arpack"],
    "embeddings3k": ["sklearn-amg", "sklearn-arpack"],
    "spirals100k": ["tomato", "fast_hdbscan"],
    "blobs100k_16d": ["faiss-louvain"],
    "blobs200k_k100": ["tomato", "fast_hdbscan"],
    "moons1m": ["tomato"],
    "tori1m": ["tomato"],
    "blobs1m_3d": ["tomato", "fast_hdbscan"],
    "needles1m": ["tomato"],
    "slits1m": ["tomato"],
    "moons10m": [],
    "fashion70k": ["faiss-louvain"],
    "topics200k_384d": ["faiss-louvain"],
    "topics1m_128d": ["faiss-louvain"],
    "graph200k_k500": ["louvain"],
    "graph1m": ["louvain"],
}


class Failure(Exception):
    pass


@dataclass
class Timing:
    seconds: float
    count: int
    megabytes: float
    stages: dict[str, float]


@dataclass
class Workload:
    name: str
    folder: Path
    args: argparse.Namespace

    @property
    def is_graph(self) -> bool:
        return self.name.startswith("graph")

    def path(self, suffix: str) -> str:
        return str(self.folder / (self.name + suffix))

    def script(self, name: str, *arguments: str) -> list[str]:
        return [self.args.python, "-B", str(HERE / name), *arguments]

    def generate(self) -> bool:
        command = self.script("workloads.py", str(self.folder), self.name, "--seed", str(self.args.seed))
        return subprocess.run(command).returncode == 0

    def run(self, command: list[str]) -> Timing:
        """Runs a command that prints labels and writes a summary, under the limits."""

        def cap_memory() -> None:
            size = int(self.args.memory * 2**30)
            resource.setrlimit(resource.RLIMIT_AS, (size, size))

        # Settings that pin OpenBLAS to one processor type would slow the peers.
        environment = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}
        environment.update(dict.fromkeys(["OMP_NUM_THREADS", "NUMBA_NUM_THREADS"], str(self.args.threads)))
        with open(self.path(".txt"), "w") as labels:
            process = subprocess.Popen(command, stdout=labels, env=environment, preexec_fn=cap_memory)
        deadline = time.monotonic() + self.args.limit
        timer = threading.Timer(self.args.limit, process.kill)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        finally:
            timer.cancel()
            timer.join()
        if process.returncode != 0:
            late = time.monotonic() >= deadline
            raise Failure(f"over {self.args.limit:g}" if late else f"failed ({process.returncode})")
        summary = json.loads(Path(self.path(".json")).read_text())
        stages = summary.get("stage_seconds", {})
        return Timing(summary["fit_seconds"], summary["count"], usage.ru_maxrss / 1024, stages)

    def measure(self, method: str) -> Timing:
        points, summary, threads = self.path(".npy"), self.path(".json"), str(self.args.threads)
        if method != OURS:
            return self.run(self.script("peers.py", method, points, threads, str(self.args.runs), summary))
        command = [
            str(self.args.program.resolve()),
            self.path(".mtx") if self.is_graph else points,
            "--threads",
            threads,
            "--summary",
            summary,
            "--quiet",
        ]
        best = self.run(command)
        for _ in range(self.args.runs - 1 if best.seconds <= 1 else 0):
            best = min(best, self.run(command), key=lambda timing: timing.seconds)
        return best

    def scores(self) -> str:
        """Of the last run's labels, as table cells."""
        command = self.script("scores.py", self.path(".labels.npy"), self.path(".txt"))
        scores = json.loads(subprocess.check_output(command))
        return f"{scores['ari']:.3f} | {scores['nmi']:.3f}"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|", flush=True)


def compare(workload: Workload, peers: list[str]) -> Optional[Timing]:
    """Prints a row per method, and returns the program's timing."""
    timings, scores, failures = {}, {}, {}
    for method in [OURS, *peers]:
        try:
            timings[method] = workload.measure(method)
            scores[method] = workload.scores()
        except Failure as failure:
            failures[method] = str(failure)
    fastest = min((timing.seconds for method, timing in timings.items() if method != OURS), default=None)
    for method, timing in timings.items():
        ratio = f"{fastest / timing.seconds:.2f}" if fastest else ""
        cells = f"{timing.seconds:.3g}", ratio, str(timing.count), scores[method], f"{timing.megabytes:.0f}"
        print_row(workload.name, method, *cells)
    for method, reason in failures.items():
        print_row(workload.name, method, reason, *[""] * 5)
    return timings.get(OURS)


def print_stages(timings: dict[str, Timing]) -> None:
    # The longest list first, so that a stage which only some workloads have keeps its place.
    lists = sorted((timing.stages for timing in timings.values()), key=len, reverse=True)
    stages = list(dict.fromkeys(stage for listed in lists for stage in listed))
    print("\nMilliseconds per stage:\n")
    print_header("Workload", *stages)
    for name, timing in timings.items():
        print_row(name, *(f"{1000 * timing.stages[s]:.1f}" if s in timing.stages else "" for s in stages))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {' '.join(RIVALS)}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--program", type=Path, default=HERE.parents[1] / "build/bin/eigencluster")
    parser.add_argument("--python", default=sys.executable, help="an interpreter with NumPy and the peers")
    parser.add_argument("--peers", help=f"all, none, or some of {','.join(PEERS)} (default: the fastest)")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--runs", type=int, default=7, help="a fit of under a second is the best of so many")
    parser.add_argument("--limit", type=float, default=150, help="seconds per process")
    parser.add_argument("--memory", type=float, default=10.5, help="GB of address space per process")
    args = parser.parse_intermixed_args()
    if args.peers is not None:
        args.peers = {"all": PEERS, "none": []}.get(args.peers, args.peers.split(","))
    for name in [n for n in args.names if n not in RIVALS] + [p for p in args.peers or [] if p not in PEERS]:
        parser.error(f"unknown name: {name}")
    if not args.program.is_file():
        parser.error(f"{args.program} does not exist; build the target eigencluster_cli, or give --program")
    return args


def main() -> int:
    args = parse_arguments()
    names = args.names or list(RIVALS)
    ours = {}
    print_header(
        "Workload", "Method", "Seconds", "Speed over the fastest peer", "Count", "ARI", "NMI", "Peak MB"
    )
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            workload = Workload(name, Path(folder), args)
            peers = RIVALS[name] if args.peers is None else args.peers
            peers = [peer for peer in peers if (peer == "louvain") == workload.is_graph]
            if workload.generate() and (timing := compare(workload, peers)):
                ours[name] = timing
    print_stages(ours)
    return 0 if set(ours) == set(names) else 1


if __name__ == "__main__":
    sys.exit(main())
