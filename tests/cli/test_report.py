"""The report, as a browser shows it."""

from __future__ import annotations

import os
import unittest

from browser import Browser
from support import POINTS, ProgramTest, as_npy, as_text, blobs

# The number of the palette's colors that the canvas shows.
COLORS = """(() => {
  const canvas = document.getElementById("points");
  const bytes = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return palette.filter((hex) => {
    const rgb = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
    let pixels = 0;
    for (let at = 0; at < bytes.length; at += 4) {
      pixels += bytes[at + 3] > 200 && rgb.every((level, i) => Math.abs(bytes[at + i] - level) < 3);
    }
    return pixels > 3;
  }).length;
})()"""


class Report(ProgramTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, words: str) -> None:
        self.labels(words + " --report r.html")
        self.browser.open(self.folder / "r.html")
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertNotRegex(self.browser.evaluate("document.querySelector('main').innerHTML"), "NaN|Infinity")
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1)

    def assert_shows(self, count: int) -> None:
        self.assertEqual(self.browser.text("h1"), f"{count} clusters")
        self.assertEqual(self.browser.text("#diagram text.current"), f"{count} clusters")
        self.assertEqual(self.browser.evaluate(COLORS), count)
        self.assertEqual(self.browser.count("#sizes rect"), count)
        self.assertEqual(self.browser.count("#eigenvalues circle.current"), count)
        self.assertEqual(self.browser.count(f'button[aria-pressed=true][value="{count}"]'), 1)

    def test_clicking_another_count_recolors_the_points(self) -> None:
        self.show("p.csv --clusters 2")
        self.assert_shows(2)
        self.assertEqual(self.browser.text("button small"), "given")
        self.browser.click('button[value="3"]')
        self.assert_shows(3)
        self.assertGreater(self.browser.count("#diagram .range.current"), 0)
        self.browser.click('button[value="2"]')
        self.assert_shows(2)

    def test_hovering_names_the_line(self) -> None:
        self.write("t.csv", "x,y\n" + as_text([*POINTS, [20, 9]]))
        self.show("t.csv --clusters 3")
        box = self.browser.evaluate("byId('points').getBoundingClientRect().toJSON()")
        x, y = self.browser.evaluate("drawn[data.places.indexOf(272)]")
        self.browser.send("Input.dispatchMouseEvent", type="mouseMoved", x=box["x"] + x, y=box["y"] + y)
        self.assertEqual(self.browser.text("#tip"), "line 272: cluster 1")

    def test_many_columns_are_projected(self) -> None:
        centers = [[15 * (column == axis) for column in range(30)] for axis in range(3)]
        self.write("t.npy", as_npy(blobs(centers, [120, 90, 60]), "f"))
        for flag, subject in ("--embed", "the eigenmap"), ("--no-embed", "the data"):
            self.show(f"t.npy --clusters 3 {flag}")
            self.assertIn(f"Principal axes of {subject}", self.browser.text("#caption"))
            self.assert_shows(3)

    def test_the_users_text_is_not_markup(self) -> None:
        name = "</script><img src=x onerror=alert(1)><!--"
        self.write("<b>.csv", f"{name},".encode() + b"caf\xe9\n" + as_text(POINTS).encode())
        self.show("<b>.csv")
        self.assertEqual((self.browser.text("#file"), self.browser.text("option")), ("<b>.csv", name))
        self.assertEqual(self.browser.count("img, b"), 0)

    def test_degenerate_input_and_graphs(self) -> None:
        edges = "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 2\n2 1\n4 3\n"
        for text in "7.5\n", "1,1\n" * 20, "1,1,1,1,1,1\n" * 20, as_text([*POINTS, [3.4e38, 0]]), edges:
            with self.subTest(text[:20]):
                self.write("t", text)
                self.show("t")
                self.assertGreater(self.browser.evaluate(COLORS), 0)

    @unittest.skipIf(os.environ.get("SANITIZE"), "a million points take too long under sanitizers")
    def test_a_million_points_stay_under_5_mb_and_a_tiny_cluster_shows(self) -> None:
        self.write("t.npy", as_npy(blobs([(0, 0), (14, 0), (7, 9)], [600_000, 400_000, 30]), "f"))
        self.show("t.npy --clusters 3")
        self.assertLess((self.folder / "r.html").stat().st_size, 5_000_000)
        self.assert_shows(3)
        self.assertGreaterEqual(
            self.browser.evaluate("current.labels.filter((label) => label == 2).length"), 30
        )
