"""A fit is saved, and later labels other files."""

from __future__ import annotations

import unittest
from pathlib import Path

from support import LABELS, POINTS, ProgramTest, as_text

VERSION_1 = Path(__file__).resolve().parents[1] / "store/version1"


class Saving(ProgramTest):
    def test_the_file_keeps_the_columns_and_their_units(self) -> None:
        self.write("a.csv", "x,age,y\n" + as_text((x, i % 7, 1000 * y) for i, (x, y) in enumerate(POINTS)))
        self.write("b.csv", "y,note,x\n" + as_text((1000 * y + 1, "new", x) for x, y in POINTS[::-1]))
        words = "a.csv --columns x,y --standardize --save m --predict b.csv --predict-output p.txt"
        self.assertEqual(self.labels(words), LABELS)
        self.assertEqual(self.labels("b.csv --load m --output o.txt --threads 3"), LABELS[::-1])
        self.assertEqual(self.table("o.txt"), self.table("p.txt"))
        self.assertEqual(set(self.labels("b.csv --load m --clusters 2")), {0, 1})
        self.write("c.csv", "x,y\n20,0\n,5\n")
        self.assertEqual(self.labels("c.csv --load m --skip-missing"), [1, -1])
        self.write("c.csv", "x,z\n1,2\n")
        self.refused("c.csv --load m", 'needs one column named "y"')

    def test_refusals(self) -> None:
        self.labels("p.csv --save m")
        whole = (self.folder / "m").read_bytes()
        self.refused("p.csv --load m --standardize", "--standardize does not apply with --load")
        self.refused("p.csv --load m --output m", "would overwrite --load")
        self.refused("p.csv --load p.csv", "not a saved result")
        self.refused("p.csv --load nothing", "--load nothing: cannot be read")
        self.write("m", whole[:-1])
        self.refused("p.csv --load m", "cut short")
        self.write("m", whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:])
        self.refused("p.csv --load m", "damaged")

    def test_a_file_of_format_version_1(self) -> None:
        self.write("m", (VERSION_1 / "points.model").read_bytes())
        self.write("n.csv", "y,x\n2000,0\n0,20\n0,0\n")
        self.assertEqual(self.labels("n.csv --load m"), [2, 1, 0])


if __name__ == "__main__":
    unittest.main()
