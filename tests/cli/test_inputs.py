"""Each kind of input reaches the library as it was meant."""

from __future__ import annotations

import math
import os
import resource
import unittest

from support import LABELS, POINTS, ProgramTest, as_npy, as_text, blobs, npy_header

DISTANCES = [[math.dist(one, other) for other in POINTS] for one in POINTS]
NEAREST = [sorted(range(len(row)), key=row.__getitem__)[:20] for row in DISTANCES]
GRAPH = "%%MatrixMarket matrix coordinate pattern general\n270 270 5400\n" + as_text(
    ((row + 1, other + 1) for row, others in enumerate(NEAREST) for other in others), " "
)


class Points(ProgramTest):
    def test_only_labels_are_printed(self) -> None:
        result = self.call("p.csv")
        self.assertEqual((result.stdout.decode(), result.stderr), (as_text(zip(LABELS)), b""))

    def test_the_contents_tell_the_format_in_files_and_pipes(self) -> None:
        for contents in as_text(POINTS, " ").encode(), as_npy(POINTS), as_npy(POINTS, "f"):
            self.write("données", contents)
            self.assertEqual(self.labels("données"), LABELS)
            self.assertEqual(self.labels("-", input=contents), LABELS)
            self.assertEqual(self.labels("/dev/stdin", input=contents), LABELS)

    def test_what_is_left_out_is_said_unless_the_run_fails(self) -> None:
        rows = as_text([row, "ann", *point] for row, point in enumerate(POINTS))
        self.write("t.csv", "Survey\n,name,x,y\n" + rows)
        notes = self.call("t.csv").stderr.decode()
        for note in "column 1, which numbers", 'column 2 ("name"), which holds text', "skipped line 1":
            self.assertIn(note, notes)
        self.assertEqual(self.call("t.csv --quiet").stderr, b"")
        self.refused("t.csv --clusters 271", "270")
        self.assertIn(b"the first is line 3", self.call("-", input=b"x\n5\n\n7\n").stderr)

    def test_format_flags(self) -> None:
        self.write("t.csv", "7\n0;1\n" + as_text(POINTS, ";").replace(".", ","))
        self.assertEqual(self.labels("t.csv --skip 1 --header --delimiter semicolon --decimal comma"), LABELS)
        self.assertEqual(len(self.labels("t.csv --skip 1 --no-header")), 271)
        self.refused("t.csv --skip 2 --decimal point", "line 3, column 1")
        self.refused("t.csv --skip 2 --delimiter tab", "no rows of numbers")

    def test_columns_and_weights(self) -> None:
        rows = [[row % 7 * 1e6, x, y, 10 if LABELS[row] == 2 else 1] for row, (x, y) in enumerate(POINTS)]
        self.write("t.csv", "noise,x,y,w\n" + as_text(rows))
        self.write("t.npy", as_npy(rows))
        for words in "t.csv --columns x,y --weights w", "t.npy --columns 2-3 --weights 4":
            summary = self.summary(words + " --clusters 3")
            self.assertEqual((summary["sizes"], summary["columns"]), ([600, 120, 90], [2, 3]))
        self.refused("p.csv --weights y", 'column 2 ("y"): a weight cannot be negative')

    def test_standardize(self) -> None:
        points = blobs([(0, 0), (0, 30)], [150, 100])
        self.write("t.csv", as_text([x * 1e6, y] for x, y in points))
        truth = [0] * 150 + [1] * 100
        self.assertNotEqual(self.labels("t.csv --clusters 2"), truth)
        self.write("new.csv", "0,31\n0,29\n")
        words = "t.csv --clusters 2 --standardize --predict new.csv --predict-output o.csv"
        self.assertEqual(self.labels(words), truth)
        self.assertEqual([row[2] for row in self.table("o.csv")], ["label", "1", "1"])

    def test_cosine_ignores_lengths(self) -> None:
        rows = [[(value + 20) * 100 ** (row % 2) for value in point] for row, point in enumerate(POINTS)]
        self.write("t.csv", as_text(rows))
        self.assertEqual(self.labels("t.csv --metric cosine --clusters 3"), LABELS)

    def test_haversine_joins_across_the_date_line(self) -> None:
        self.write("t.csv", as_text([x / 100, (y / 100) % 360 - 180] for x, y in POINTS))
        self.assertEqual(self.labels("t.csv --metric haversine --clusters 3"), LABELS)

    def test_errors_point_into_the_file(self) -> None:
        self.write("t.csv", "name,lat,lon\n\na,10,20\nb,95,20\nc,0,0\n")
        self.refused("t.csv --metric haversine", 't.csv: line 4, column 2 ("lat") is 95')
        self.refused("t.csv --metric cosine", "t.csv: line 5 is a zero vector")
        self.refused(
            "p.csv --metric cosine --predict t.csv --predict-output o.csv", "t.csv: needs one column"
        )
        self.write("t.npy", as_npy([[1, 2], [3, 4], [5, math.nan]]))
        self.refused("t.npy", "t.npy: row 3, column 2 (counting from 1) is NaN")
        self.assertEqual(len(self.labels("t.npy --columns 1")), 3)

    def test_unreadable_files(self) -> None:
        self.refused("absent.csv", "absent.csv: cannot be read")
        self.refused(".", "is a folder")
        self.refused("-", "standard input: is empty", input=b"")

    @unittest.skipIf(os.environ.get("SANITIZE"), "sanitizers reserve more address space than the cap")
    def test_impossible_sizes_are_refused_under_a_memory_cap(self) -> None:
        def cap() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

        self.write("t.npy", npy_header("<f8", (100_000_000, 100)))
        self.write("t.mtx", "%%MatrixMarket matrix coordinate real general\n9 9 1000000000\n")
        self.write("long.npy", b"\x93NUMPY\x02\x00\xff\xff\xff\xff")
        for name in "t.npy", "t.mtx", "long.npy":
            self.refused(name, "claims", preexec_fn=cap)


class Graphs(ProgramTest):
    def test_sparse_affinity(self) -> None:
        self.write("g.mtx", GRAPH)
        self.assertEqual(self.labels("g.mtx --output o.csv"), LABELS)
        self.assertEqual(self.table("o.csv")[0], ["label", "membership", "outlier_score"])
        for flag in "--epsilon 1", "--standardize", "--columns 1", "--metric cosine":
            self.refused("g.mtx " + flag, flag.split()[0] + " does not apply")
        self.refused("g.mtx --kind distances", "a pattern has no distances")
        self.refused("g.mtx --kind points", "can only hold affinities or distances")

    def test_sparse_distances(self) -> None:
        entries = [(row + 1, j + 1, DISTANCES[row][j]) for row, others in enumerate(NEAREST) for j in others]
        lower = {(max(a, b), min(a, b), distance) for a, b, distance in entries}
        for form, listed in ("general", entries), ("symmetric", sorted(lower)):
            banner = f"%%MatrixMarket matrix coordinate real {form}\n270 270 {len(listed)}\n"
            self.write("d.mtx", banner + as_text(listed, " "))
            self.assertEqual(self.labels("d.mtx --kind distances"), LABELS)
        dense = [[d if j in NEAREST[row] else 0 for j, d in enumerate(DISTANCES[row])] for row in range(270)]
        self.write("d.npy", as_npy(dense))
        self.refused("d.npy --kind distances", "cannot be repeated points")

    def test_dense_affinity_and_distances(self) -> None:
        affinity = [[math.exp(-(distance**2) / 4) for distance in row] for row in DISTANCES]
        for kind, matrix in ("affinity", affinity), ("distances", DISTANCES):
            self.write("m.npy", as_npy(matrix, "f"))
            self.write("m.csv", as_text([f"node{index}", *row] for index, row in enumerate(matrix)))
            self.assertEqual(self.labels(f"m.npy --kind {kind} --clusters 3"), LABELS)
            self.assertEqual(self.labels(f"m.csv --kind {kind} --clusters 3"), LABELS)
            self.refused(f"p.csv --kind {kind}", "square")
            self.write("m.csv", ",a,b\na,0,1\nb,-1,0\n")
            self.refused(f"m.csv --kind {kind}", 'line 3, column 2 ("a")')

    def test_neighbor_lists(self) -> None:
        self.write("i.npy", as_npy(NEAREST, "q"))
        self.write(
            "d.csv", as_text([DISTANCES[row][j] for j in others] for row, others in enumerate(NEAREST))
        )
        self.assertEqual(self.labels("i.npy --kind neighbors --neighbor-distances d.csv"), LABELS)
        self.refused("d.csv --kind neighbors --neighbor-distances i.npy", "d.csv: line 1, column 2")
        self.refused("i.npy --kind neighbors --neighbor-distances p.csv", "270 by 2")
        self.refused("i.npy --kind neighbors", "--neighbor-distances")
