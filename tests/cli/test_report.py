"""The report, as a browser shows it."""

from __future__ import annotations

import math
import os
import random
import re
import statistics
import unittest

from chromium import Chromium
from firefox import Firefox
from page import PageTest
from support import CENTERS, LABELS, POINTS, as_npy, as_text, blobs

# Dots that are far enough apart for a mouse, in three patches.
PATCHES = [(x + i % 5, y + i // 5) for (x, y), size in zip(CENTERS, (30, 25, 20)) for i in range(size)]


class AnyBrowser:
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start()
        cls.addClassCleanup(cls.browser.close)

    def test_a_fresh_page_names_the_dot_and_numbers_its_charts(self):
        rows = ([f"shop {line}", x, y] for line, (x, y) in enumerate(PATCHES, 2))
        self.write("t.csv", "name,x,y\n" + as_text(rows))
        labels = self.show("t.csv")
        for row in range(0, len(PATCHES), 7):
            x, y = PATCHES[row]
            tip = [f"line {row + 2}: cluster {labels[row]}", f"name: shop {row + 2}", f"x: {x}", f"y: {y}"]
            self.assertEqual(self.tip_at((x, y)), tip)
        for chart in "#grid", "#diagram", "#eigenvalues":
            numbers = self.browser.boxes(f"{chart} .across")
            self.assertGreater(len(numbers), 1)
            self.assertLessEqual(numbers[0]["bottom"], self.browser.boxes(chart)[0]["bottom"])

    def test_the_tree_picks_a_count_whose_command_gives_its_labels(self):
        self.write("t.csv", as_text(PATCHES))
        self.show("t.csv --max-clusters 3 --no-refine --summary s.json --tree tree.csv")
        self.assertEqual(self.command_words(), "t.csv --max-clusters 3 --no-refine")
        top = float(self.table("tree.csv")[-1][-1])
        shown = int(re.findall(r"(\d+)%", self.browser.text('[data-count="2"]'))[0])
        self.assertAlmostEqual(shown, 100 * top, delta=1)
        before = self.colors(PATCHES)
        for count in 4, 2:
            self.browser.click(f'[data-count="{count}"] .band')
            self.assertEqual(self.browser.text("h1"), f"{count} clusters")
            colors = [tuple(color) for color in self.colors(PATCHES)]
            labels = self.labels(self.command_words())
            self.assertEqual([len(set(one)) for one in (colors, labels, zip(colors, labels))], [count] * 3)
            changed = sum(list(color) != old for color, old in zip(colors, before))
            self.assertLessEqual(changed, 15 if count == 4 else 25)

    def test_a_cluster_is_described_and_zoomed_to(self):
        kinds, ages = ["oak", "elm", "fir"], [30, 30, 70]
        rows = ([kinds[k], *point, ages[k] + row % 3] for row, (point, k) in enumerate(zip(POINTS, LABELS)))
        self.write("t.csv", "kind,x,y,age\n" + as_text(rows))
        exemplar = self.summary("t.csv --columns x,y")["exemplars"][2]
        self.show("t.csv --columns x,y")
        entry = self.browser.text('.cluster[value="2"]')
        for fact in "60", "kind fir (100%)", "y high", "age high (70 to 72)", f"line {exemplar + 2} ":
            self.assertIn(fact, entry)
        whole = self.pixels_per_unit("across")
        self.browser.click('.cluster[value="2"]')
        self.assertGreater(self.pixels_per_unit("across"), 3 * whole)
        self.assertEqual([len(pixels) > 0 for pixels in self.cluster_pixels()], [False, False, True])
        self.browser.click("#unchoose")
        self.browser.each("#up", "[e.value = 2, e.dispatchEvent(new Event('change'))]")
        self.assertIn("age: 72", self.tip_at((POINTS[269][0], 72)))

    def test_the_users_text_is_not_markup(self):
        name = "</script><img src=x onerror=alert(1)><!--"
        rows = as_text([name if label == 0 else "<i>", *point] for point, label in zip(POINTS, LABELS))
        self.write("<b>'.csv", f"{name},{name}2,".encode() + b"caf\xe9\n" + rows.encode())
        self.show("<b>'.csv")
        self.assertEqual((self.browser.text("#file"), self.command_words()), ("<b>'.csv",) * 2)
        self.assertEqual(self.browser.text("option"), name + "2")
        self.assertIn(f"{name}: {name}", self.tip_at(POINTS[0]))
        self.assertEqual(self.browser.each("img, b, i"), [])


class InFirefox(AnyBrowser, PageTest):
    start = Firefox


class InChromium(AnyBrowser, PageTest):
    start = Chromium

    def show(self, words):
        labels = super().show(words)
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1)
        return labels

    def assert_apart(self, count):
        """Each cluster's pixels are nearer to their own middle than to any other's."""
        clusters = self.cluster_pixels()
        middles = [[statistics.fmean(side) for side in zip(*pixels)] for pixels in clusters]
        self.assertEqual(len(middles), count)
        for pixels, middle in zip(clusters, middles):
            own = sum(min(middles, key=lambda other: math.dist(other, one)) == middle for one in pixels)
            self.assertGreater(own, 0.95 * len(pixels))
        self.assertIn("axes have no units", self.browser.text("#caption"))

    def test_many_columns_lie_apart(self):
        # No two principal axes can part these.
        centers = [[9 * (column == axis) for column in range(30)] for axis in range(8)]
        self.write("t.npy", as_npy(blobs(centers, [60] * 8), "f"))
        self.show("t.npy")
        self.assert_apart(8)

    def test_graphs_lie_apart_even_if_few_nodes_are_drawn(self):
        source = random.Random(1)
        for size in 600, 30_000:
            ends = ((node, source.randrange(size)) for node in range(size) for _ in range(8))
            edges = ((a, b if source.random() < 0.15 else b // 6 * 6 + a % 6) for a, b in ends)
            self.write("g.txt", as_text(edges, " "))
            self.show("g.txt --kind edges")
            self.assert_apart(6)

    def test_the_command_keeps_a_count_rule(self):
        self.show("p.csv --count-rule persistence")
        self.assertIn("longest step", self.browser.text("#diagram-caption"))
        self.assertEqual(self.browser.each(".odds"), [])
        self.browser.click('[data-count="2"] .band')
        self.labels(self.command_words())
        self.assertEqual({row[-1] for row in self.table("clusters-2.csv")}, {"label_2", "0", "1"})
        self.show("p.csv")
        self.assertIn("does not come from this chart", self.browser.text("#diagram-caption"))

    def test_a_far_point_is_pointed_to_and_not_moved(self):
        self.write("t.csv", as_text([*POINTS, [900, 10]]))
        self.show("t.csv")
        self.assertIn("1 far point outside", self.browser.text("#caption"))
        self.assertLess(self.numbers("across")[-1][1], 50)
        self.browser.click("#everything")
        self.assertRegex(self.tip_at((900, 10))[0], "^line 271")

    def test_a_map_keeps_shapes_across_the_date_line(self):
        self.write("t.csv", as_text([60 + y / 10, (179 + x / 10 + 180) % 360 - 180] for x, y in POINTS))
        self.show("t.csv --metric haversine")
        longitudes = [value for _, value in self.numbers("across")]
        self.assertTrue(all(170 < abs(value) <= 180 for value in longitudes) and longitudes[-1] < 0)
        shape = -self.pixels_per_unit("across") / self.pixels_per_unit("up")
        self.assertAlmostEqual(shape, math.cos(math.radians(61)), delta=0.01)

    def test_long_numbers_are_whole(self):
        self.write("t.csv", as_text([x / 100 + 5_412_345, y / 100 - 123_456_789] for x, y in POINTS))
        self.show("t.csv")
        grid, across = self.browser.boxes("#grid")[0], self.browser.boxes("#grid .across")
        for box in across + self.browser.boxes("#grid .up"):
            self.assertTrue(grid["left"] <= box["left"] and box["right"] <= grid["right"])
        self.assertTrue(all(one["right"] < other["left"] for one, other in zip(across, across[1:])))
        self.assertRegex(self.tip_at((5_412_345, -123_456_789))[0], "cluster 0")

    def test_many_clusters_have_their_gap_and_visible_colors(self):
        self.write("t.npy", as_npy(blobs([(40 * (k % 8), 40 * (k // 8)) for k in range(60)], [30] * 60)))
        self.show("t.npy")
        heights = self.browser.each("#eigenvalues circle", "Number(e.getAttribute('cy'))")
        self.assertLess(heights[0] - heights[59], 1)
        self.assertGreater(heights[59] - heights[60], 30)
        centers = [(40 * (k % 8), 40 * (k // 8)) for k in range(60)]
        for *rgb, _ in self.colors(centers):
            light = sum(weight * (level / 255) ** 2.2 for weight, level in zip((0.2126, 0.7152, 0.0722), rgb))
            # A contrast of 3 with the dark card, and of 2 with the white one.
            self.assertTrue(0.14 < light < 0.475, rgb)

    def test_a_phone_needs_no_sideways_scroll_and_a_touch_names_the_dot(self):
        metrics = {"width": 360, "height": 740, "deviceScaleFactor": 2, "mobile": True}
        self.browser.send("Emulation.setDeviceMetricsOverride", **metrics)
        self.addCleanup(self.browser.send, "Emulation.clearDeviceMetricsOverride")
        self.write("t.csv", "text,x,y\n" + as_text(["w" * 300, *point] for point in PATCHES))
        self.show("t.csv")
        x, y = self.places([PATCHES[54]])[0]
        self.browser.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.browser.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.assertEqual(self.browser.text("#tip:not([hidden]) div"), "line 56: cluster 1")
        self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 360)

    def test_degenerate_input(self):
        edges = "%%MatrixMarket matrix coordinate pattern symmetric\n5 5 2\n2 1\n4 3\n"
        huge = as_text([x * 8e306, y * 8e306, 0, 0] for x, y in POINTS)
        sentinel = as_text([*POINTS, [3.4e38, 0]])
        for text in "7.5\n", "1,1\n" * 20, "0,0,0,0,0,0\n" * 20, sentinel, huge, edges, "1,2\n,3\n4,5\n":
            with self.subTest(text[:20]):
                self.write("t", text)
                self.show("t --skip-missing" if "\n," in text else "t")
                self.assertGreater(len(self.cluster_pixels()[0]), 0)

    @unittest.skipIf(os.environ.get("SANITIZE"), "large files take too long under sanitizers")
    def test_large_data_stays_under_5_mb_with_its_tiny_cluster_and_outliers(self):
        source = random.Random(1)
        strays = [[source.uniform(-30, 44), source.uniform(-30, 30)] for _ in range(300)]
        points = blobs([(0, 0), (14, 0), (7, -9)], [600_000, 400_000, 30]) + strays
        self.write("t.npy", as_npy(points, "f"))
        labels = self.show("t.npy --label-outliers")
        self.assertLess((self.folder / "r.html").stat().st_size, 5_000_000)
        self.assertTrue(all(self.cluster_pixels()))
        flagged = [stray for stray, label in zip(strays, labels[-300:]) if label == -1]
        self.assertGreater(len(flagged), 200)
        self.browser.click("#everything")
        self.assertTrue(all(alpha > 0 for *_, alpha in self.colors(flagged)))

        rows = ([f"{row}{'<' * 200}"] * 3 + point for row, point in enumerate(points[::30]))
        self.write("t.csv", as_text(rows))
        self.write("wide.npy", as_npy(blobs([[0] * 3000, [1] * 3000], [300, 300]), "f"))
        for name in "t.csv", "wide.npy":
            self.show(name)
            self.assertLess((self.folder / "r.html").stat().st_size, 5_000_000)
