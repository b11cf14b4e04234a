"""Runs the program named by EIGENCLUSTER in a scratch folder, on generated data."""

from __future__ import annotations

import csv
import json
import os
import random
import struct
import subprocess
import tempfile
import unittest
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

PROGRAM = os.environ["EIGENCLUSTER"]


def blobs(centers: Sequence[Sequence[float]], sizes: Sequence[int], seed: int = 1) -> list[list[float]]:
    """Unit Gaussians, one after another."""
    source = random.Random(seed)
    return [
        [round(source.gauss(mean, 1), 4) for mean in center]
        for center, size in zip(centers, sizes)
        for _ in range(size)
    ]


CENTERS = [(0, 0), (20, 0), (0, 20)]
POINTS = blobs(CENTERS, [120, 90, 60])
LABELS = [0] * 120 + [1] * 90 + [2] * 60


def as_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def npy_header(kind: str, shape: tuple[int, ...]) -> bytes:
    text = repr({"descr": kind, "fortran_order": False, "shape": shape}).encode() + b"\n"
    return b"\x93NUMPY\x02\x00" + struct.pack("<I", len(text)) + text


def as_npy(rows: Sequence[Sequence[float]], code: str = "d") -> bytes:
    values = [value for row in rows for value in row]
    header = npy_header({"f": "<f4", "d": "<f8", "q": "<i8"}[code], (len(rows), len(rows[0])))
    return header + struct.pack(f"<{len(values)}{code}", *values)


class ProgramTest(unittest.TestCase):
    """Each test starts in a new folder that holds POINTS as p.csv."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("p.csv", "x,y\n" + as_text(POINTS))

    def write(self, name: str, contents: str | bytes) -> None:
        (self.folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def table(self, name: str, delimiter: str = ",") -> list[list[str]]:
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.reader(file, delimiter=delimiter))

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def call(self, words: str, **options: Any) -> subprocess.CompletedProcess[bytes]:
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run([PROGRAM, *words.split()], cwd=self.folder, check=False, **options)

    def labels(self, words: str, **options: Any) -> list[int]:
        result = self.call(words, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [int(line.split()[-1]) for line in result.stdout.splitlines()]

    def summary(self, words: str) -> Any:
        self.labels(words + " --summary s.json")
        return json.loads((self.folder / "s.json").read_text())

    def refused(self, words: str, message: str, **options: Any) -> None:
        result = self.call(words, **options)
        self.assertEqual((result.returncode, result.stdout or b""), (2, b""), (words, result.stderr))
        self.assertEqual(result.stderr.count(b"\n"), 1, result.stderr)
        self.assertIn(message, result.stderr.decode())
