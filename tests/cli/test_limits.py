"""What the user knows: sizes, gaps, labels and missing cells."""

from __future__ import annotations

import math
import unittest

from support import LABELS, POINTS, ProgramTest, as_npy, as_text


class Limits(ProgramTest):
    def test_size_and_gap(self) -> None:
        self.assertLessEqual(self.summary("p.csv --max-cluster-size 70")["sizes"][0], 70)
        self.assertEqual(self.labels("p.csv --max-gap 5"), LABELS)
        self.refused(
            "p.csv --max-gap 5 --clusters 2", "--clusters is 2, but at least 3 are needed for --max-gap"
        )
        self.refused("p.csv --min-gap 3 --max-gap 2", "--min-gap is 3, but --max-gap is 2")

    def test_exemplars_and_sizes_in_the_summary(self) -> None:
        self.write("t.csv", as_text([*POINTS, (90, 90)]))
        summary, labels = self.summary("t.csv --label-outliers"), self.labels("t.csv --label-outliers")
        self.assertEqual([labels[row] for row in summary["exemplars"]], [0, 1, 2])
        self.assertEqual(summary["sizes"], [labels.count(c) for c in range(3)])

    def test_known_labels(self) -> None:
        expected = [1] * 120 + [0] * 150
        for first, second, unknown in ("cat", "cat", ""), ("1", "1.0", "NA"), ("-1", "-1", "nan"):
            cells = {130: first, 250: second}
            self.write(
                "k.csv",
                "x,kind,y\n" + as_text((x, cells.get(i, unknown), y) for i, (x, y) in enumerate(POINTS)),
            )
            self.assertEqual(self.labels("k.csv --known kind"), expected)
        self.write("k.npy", as_npy([[*p, 4 if i in (130, 250) else math.nan] for i, p in enumerate(POINTS)]))
        self.assertEqual(self.labels("k.npy --known 3"), expected)
        self.refused("k.csv --known kind --columns x,kind", "in both --columns and --known")
        self.write("k.csv", "x,kind\n1,cat\n2,Cat\n")
        self.refused("k.csv --known kind", "differ only in letter case")
        self.write("k.csv", "x,kind\n1,a\n2,\n1,b\n")
        self.refused("k.csv --known kind", "line 2 and line 4 have different known labels")

    def test_missing_cells(self) -> None:
        gaps = [("", ""), (1, ""), ("NaN", 2), ("NA", 3), (4, "inf")]
        for delimiter in ",", "\t":
            self.write("m.csv", as_text([("x", "y"), *gaps, *POINTS, ("", "")], delimiter))
            self.refused("m.csv", "--skip-missing")
            words = "m.csv --skip-missing --standardize --output o.csv --report r.html"
            self.assertEqual(self.labels(words), [-1] * 5 + LABELS + [-1])
            rows = self.table("o.csv", delimiter)
            self.assertEqual((rows[2][:3], rows[6][2], len(rows)), (["1", "", "-1"], "0", 277))
        self.write("m.npy", as_npy([[0, 0, math.nan], *([*p, 1] for p in POINTS)]))
        self.refused("m.npy", "--skip-missing")
        self.assertEqual(self.labels("m.npy --skip-missing --weights 3"), [-1, *LABELS])
        self.write("m.csv", "x,y\n1,nan\nnan,2\n")
        self.refused("m.csv --skip-missing", "every row has a missing number")


if __name__ == "__main__":
    unittest.main()
