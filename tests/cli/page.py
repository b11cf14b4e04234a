"""Reads a report as a person does: from its numbers and its pixels, never from its script."""

from __future__ import annotations

import shlex

from support import ProgramTest

# The canvas's color at each of some places in the window.
COLORS = """(() => {
  const canvas = document.getElementById("points"), box = canvas.getBoundingClientRect();
  const pen = canvas.getContext("2d"), scale = canvas.width / box.width;
  return %s.map(([x, y]) => [...pen.getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1).data]);
})()"""

# The places of all pixels that have the color of each of the listed clusters.
PIXELS = """(() => {
  const canvas = document.getElementById("points");
  const bytes = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return [...document.querySelectorAll(".bar")].map((bar) => {
    const rgb = getComputedStyle(bar).backgroundColor.match(/\\d+/g), found = [];
    for (let at = 0; at < bytes.length / 4; at++) {
      if (bytes[4 * at + 3] > 200 && rgb.every((level, i) => Math.abs(bytes[4 * at + i] - level) < 4)) {
        found.push([at % canvas.width, Math.floor(at / canvas.width)]);
      }
    }
    return found;
  });
})()"""


class PageTest(ProgramTest):
    def show(self, words):
        labels = self.labels(words + " --report r.html")
        self.browser.open(self.folder / "r.html")
        self.assertNotRegex(self.browser.text("h1"), "JavaScript")
        markup = "".join(self.browser.each("main, aside", "e.innerHTML"))
        self.assertNotRegex(markup, "NaN|Infinity|undefined")
        return labels

    def numbers(self, side):
        """The pixel and the value of each number on one side of the plot."""
        attribute = "x" if side == "across" else "y"
        corner = self.browser.boxes("#grid")[0][attribute]
        found = self.browser.each(f"#grid .{side}", f"[e.getAttribute('{attribute}'), e.textContent]")
        return [(corner + float(pixel), float(text.replace(",", ""))) for pixel, text in found]

    def pixels_per_unit(self, side):
        (first, low), (second, high) = self.numbers(side)[:2]
        return (second - first) / (high - low)

    def places(self, points):
        scales = [(*self.numbers(side)[0], self.pixels_per_unit(side)) for side in ("across", "up")]
        return [[at + (value - low) * unit for value, (at, low, unit) in zip(one, scales)] for one in points]

    def colors(self, points):
        return self.browser.evaluate(COLORS % self.places(points))

    def tip_at(self, point):
        self.browser.point(*self.places([point])[0])
        return self.browser.each("#tip:not([hidden]) div")

    def cluster_pixels(self):
        return self.browser.evaluate(PIXELS)

    def command_words(self):
        program, *words = shlex.split(self.browser.text("#command"), comments=True)
        self.assertEqual(program, "eigencluster")
        return " ".join(words)
