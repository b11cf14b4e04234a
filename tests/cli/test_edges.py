"""Edge lists, from the file to the printed names and labels."""

from __future__ import annotations

import itertools
import unittest

from support import ProgramTest, as_npy, as_text

TEAMS = [range(10, 17), range(20, 26), range(30, 35)]
EDGES = [pair for team in TEAMS for pair in itertools.combinations(team, 2)] + [(10, 20), (21, 30)]
EXPECTED = {str(node): label for label, team in enumerate(TEAMS) for node in team}


class Edges(ProgramTest):
    def named(self, words: str) -> dict[str, int]:
        result = self.call(words + " --kind edges")
        self.assertEqual(result.returncode, 0, result.stderr)
        rows = (line.split("\t") for line in result.stdout.decode().splitlines())
        return {name: int(label) for name, label in rows}

    def test_numbered_nodes_in_text_and_arrays(self) -> None:
        self.write("e.txt", "# FromNodeId\tToNodeId\n" + as_text(EDGES[::-1], "\t"))
        self.write("e.npy", as_npy(EDGES, "q"))
        for name in "e.txt", "e.npy":
            self.assertEqual(list(self.named(name).items()), list(EXPECTED.items()))
        self.assertEqual(set(self.named("e.txt --clusters 2 --report r.html").values()), {0, 1})
        self.write("e.npy", as_npy([(1, 2), (2, 0.5)]))
        self.refused("e.npy --kind edges", "row 2, column 2")

    def test_names_are_printed_as_given_and_stay_text_in_tables(self) -> None:
        self.write("e.csv", "source,target\n" + as_text((f"@u{a}", f"@u{b}") for a, b in EDGES))
        self.assertEqual(self.named("e.csv --output o.csv"), {f"@u{n}": c for n, c in EXPECTED.items()})
        header, first, *_ = self.table("o.csv")
        self.assertEqual((header[:2], first[:2]), (["node", "label"], ["'@u10", "0"]))

    def test_edges_are_not_taken_for_points_unasked(self) -> None:
        self.write("e.csv", "Source,Target\n" + as_text(EDGES))
        self.refused("e.csv", "give --kind edges")
        self.assertEqual(len(self.labels("e.csv --kind points")), len(EDGES))
        self.write("e.csv", "source,target\nann,bo\n")
        self.refused("e.csv", "--kind edges")
        self.write("e.csv", as_text(EDGES))
        self.assertIn(b"give --kind edges", self.call("e.csv").stderr)
        self.write("grid.csv", as_text(itertools.product(range(12), repeat=2)))
        self.assertEqual(self.call("grid.csv").stderr, b"")

    def test_flags_for_other_kinds(self) -> None:
        self.write("e.csv", as_text(EDGES))
        self.refused("e.csv --kind edges --metric cosine", "--metric does not apply to --kind edges")
        self.refused("p.csv --graph-kind network", "--graph-kind does not apply")
        self.refused("e.csv --kind edges --graph-kind network --count-rule eigengap", "no other --count-rule")


if __name__ == "__main__":
    unittest.main()
