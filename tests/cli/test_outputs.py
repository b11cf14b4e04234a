"""What the tables, the summary and the progress bar hold."""

from __future__ import annotations

import os
import pty

from support import LABELS, POINTS, ProgramTest, as_npy, as_text

ADDED = ["label", "membership", "outlier_score"]


class Outputs(ProgramTest):
    def test_summary(self) -> None:
        summary = self.summary("p.csv")
        self.assertEqual((summary["count"], summary["points"], summary["sizes"]), (3, 270, [120, 90, 60]))
        self.assertEqual(summary["plausible_counts"][0]["count"], 3)
        self.assertAlmostEqual(summary["dimension"], 2, delta=0.6)
        self.assertGreater(summary["read_seconds"], 0)
        self.assertGreater(summary["stage_seconds"]["neighbors"], 0)
        self.assertLessEqual(sum(summary["stage_seconds"].values()), summary["fit_seconds"])

    def test_the_table_keeps_the_cells_and_adds_the_results(self) -> None:
        self.write(
            "t.csv", "x,y,label\n" + "".join(f'{x},{y:.6f},"a ""b"",\nc"\n# note\n' for x, y in POINTS)
        )
        self.labels("t.csv --output o.csv --also-clusters 2,4")
        header, *rows = self.table("o.csv")
        self.assertEqual(header, ["x", "y", "label", "new_label", *ADDED[1:], "label_2", "label_4"])
        self.assertEqual([row[:3] for row in rows], [[str(x), f"{y:.6f}", 'a "b",\nc'] for x, y in POINTS])
        self.assertEqual([int(row[3]) for row in rows], LABELS)
        self.assertTrue(all(float(row[4]) > 0.9 and 0 <= float(row[5]) <= 1 for row in rows))
        self.assertEqual([len({row[index] for row in rows}) for index in (6, 7)], [2, 4])

    def test_the_tree_leads_from_rows_to_their_clusters(self) -> None:
        self.labels("p.csv --tree t.csv --output o.csv")
        header, *merges = self.table("t.csv")
        self.assertEqual(header, ["left", "right", "height", "leaves", "rows", "probability"])
        names, *rows = self.table("o.csv")
        self.assertEqual(names[-1], "leaf")
        groups: list[list[int]] = [[] for _ in range(len(merges) + 1)]
        for row, label in zip(rows, LABELS):
            groups[int(row[-1])].append(label)
        for left, right, _, _, size, probability in merges:
            a, b = groups[int(left)], groups[int(right)]
            groups.append(a + b)
            self.assertEqual(float(size), len(a + b))
            self.assertEqual(float(probability) > 0.5, set(a) != set(b))
        heights = [float(merge[2]) for merge in merges]
        self.assertEqual(heights, sorted(set(heights)))

    def test_the_table_keeps_a_spreadsheets_dialect(self) -> None:
        self.write("t.csv", "\ufeffx;y\n" + as_text(POINTS, ";").replace(".", ","))
        self.labels("t.csv --output o.csv")
        header, *rows = self.table("o.csv", ";")
        self.assertEqual(header, ["\ufeffx", "y", *ADDED])
        self.assertNotIn(".", repr(rows))
        self.assertTrue(any("," in row[4] for row in rows))

    def test_text_stays_text_in_a_spreadsheet(self) -> None:
        formulas = ["=1+1", "+cmd", "-2+3", "@SUM(A1)"]
        self.write("t.csv", "=name,x\n" + as_text([text, -1.5] for text in [*formulas, "a;=1", '"#1"']))
        self.labels("t.csv --output o.csv")
        header, *rows = self.table("o.csv")
        self.assertEqual(header[0], "'=name")
        self.assertEqual([row[:2] for row in rows[:4]], [["'" + text, "-1.5"] for text in formulas])
        self.assertIn('\n"a;=1",', (self.folder / "o.csv").read_text())
        self.assertEqual(len(self.labels("o.csv")), 6)

    def test_the_table_of_an_array_has_all_its_columns(self) -> None:
        rows = [[0.1, x, y] for x, y in POINTS]
        self.write("t.npy", as_npy(rows, "f"))
        self.labels("t.npy --columns 2,3 --standardize --output o.csv")
        header, *written = self.table("o.csv")
        self.assertEqual(header, ["column_1", "column_2", "column_3", *ADDED])
        self.assertEqual([[float(cell) for cell in row[:3]] for row in written], rows)

    def test_memberships(self) -> None:
        labels = self.labels("p.csv --clusters 5 --memberships m.csv")
        header, *rows = self.table("m.csv")
        self.assertEqual((header, len(rows)), ([f"cluster_{index}" for index in range(5)], 270))
        for label, row in zip(labels, rows):
            shares = [float(cell) for cell in row]
            self.assertAlmostEqual(sum(shares), 1, places=5)
            self.assertEqual(shares[label], max(shares))

    def test_predict(self) -> None:
        self.write("new.csv", "y,name,x\n20,a,0\n0,b,20\n-50,c,-50\n")
        words = "p.csv --predict new.csv --predict-output o.csv --predict-memberships m.csv"
        self.assertEqual(self.labels(words), LABELS)
        rows = self.table("o.csv")[1:]
        self.assertEqual([(row[1], row[3]) for row in rows], [("a", "2"), ("b", "1"), ("c", "0")])
        self.assertGreater(float(rows[2][5]), float(rows[0][5]))
        self.assertEqual([round(float(cell)) for cell in self.table("m.csv")[1]], [0, 0, 1])

    def on_terminal(self, words: str) -> bytes:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertEqual(self.labels(words, stderr=terminal), LABELS)
        os.write(terminal, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(screen, 65536)
        return shown[:-1]

    def test_a_terminal_gets_a_progress_bar_that_is_erased(self) -> None:
        self.assertRegex(self.on_terminal("p.csv"), rb"\[#+\.+\] \d+% \w+[^\n]*\r +\r$")
        self.assertEqual(self.on_terminal("p.csv --quiet"), b"")
