"""Each flag of the method reaches the library, or is refused by name."""

from __future__ import annotations

from support import CENTERS, LABELS, POINTS, ProgramTest, as_text, blobs


class Options(ProgramTest):
    def memberships(self, words: str) -> list[list[str]]:
        self.labels(words + " --memberships m.csv")
        return self.table("m.csv")

    def assert_all_differ(self, common: str, variants: list[str]) -> None:
        seen: dict[str, str] = {}
        for variant in variants:
            result = repr(self.memberships(f"{common} {variant}"))
            self.assertEqual(seen.setdefault(result, variant), variant)

    def test_each_policy_finds_separate_groups(self) -> None:
        for flag, names in {
            "--preset": "default berry-sauer eigenmap-modes",
            "--kernel": "variable-bandwidth fixed-bandwidth self-tuning",
            "--shape": "exponential cutoff",
            "--laplacian": "density-weighted laplace-beltrami unnormalized symmetric "
            "random-walk diffusion-maps",
            "--unmixer": "lu-pivot qr-pivot k-means mode-seeking",
        }.items():
            for name in names.split():
                with self.subTest(name):
                    self.assertEqual(self.labels(f"p.csv --clusters 3 {flag} {name}"), LABELS)

    def test_each_flag_changes_the_memberships_of_overlapping_groups(self) -> None:
        self.write("t.csv", as_text(blobs([(0, 0), (3, 0), (0, 3)], [120, 90, 60])))
        self.assert_all_differ(
            "t.csv --clusters 5",
            [
                "",
                "--preset berry-sauer",
                "--shape cutoff",
                "--epsilon 0.5",
                "--beta -0.1",
                "--kernel fixed-bandwidth",
                "--kernel fixed-bandwidth --wide",
                "--kernel self-tuning",
                "--kernel self-tuning --tuning-neighbor 3",
                "--power 0.5",
                "--laplacian unnormalized",
                "--laplacian random-walk",
                "--laplacian laplace-beltrami --alpha 0.3",
                "--laplacian diffusion-maps",
                "--laplacian diffusion-maps --alpha 0.3",
                "--lloyd-steps 0",
                "--neighbors 8",
                "--neighbors all",
                "--density-neighbors 5",
                "--dimension 3",
                "--full-density",
                "--landmarks 100",
                "--no-refine",
            ],
        )

    def test_a_preset_keeps_what_is_not_changed(self) -> None:
        self.write("t.csv", as_text(blobs([(0, 0, 0), (3, 0, 0)], [120, 90])))
        preset = "t.csv --clusters 6 --preset berry-sauer --shape cutoff"
        spelled = "--kernel variable-bandwidth --beta -0.5 --laplacian laplace-beltrami --no-refine"
        self.assertEqual(self.memberships(preset), self.memberships(f"{preset} {spelled}"))
        self.assert_all_differ(preset, ["", "--beta -0.2", "--density-neighbors 16"])

    def test_threads_do_not_change_the_result(self) -> None:
        self.write("t.csv", as_text(blobs([(0, 0), (4, 0)], [4000, 3000])))
        self.assertEqual(self.memberships("t.csv --threads 1"), self.memberships("t.csv --threads 3"))

    def test_the_count(self) -> None:
        for words, count in {
            "--clusters 7": 7,
            "--max-clusters 2": 2,
            "--min-cluster-size 70": 2,
            "--min-gap 100": 1,
            "--count-rule persistence": 3,
            "--count-rule eigengap --max-clusters 5": 3,
            "--no-coarsen --exact-neighbors": 3,
            "--count-rule zero-eigenvalues --kernel fixed-bandwidth --epsilon 0.5": 3,
            "--preset berry-sauer": 3,
            "--preset berry-sauer --epsilon 1000": 1,
        }.items():
            with self.subTest(words):
                self.assertEqual(self.summary("p.csv " + words)["count"], count)
        self.assertGreaterEqual(self.summary("p.csv --min-clusters 5")["count"], 5)

    def test_modes_are_rows_of_their_clusters(self) -> None:
        modes = self.summary("p.csv --preset eigenmap-modes")["modes"]
        self.assertEqual([LABELS[row] for row in modes], list(range(len(CENTERS))))

    def test_outliers(self) -> None:
        self.write("t.csv", as_text([*POINTS, [-40, -40]]))
        self.assertNotIn(-1, self.labels("t.csv"))
        labels = self.labels("t.csv --label-outliers")
        self.assertEqual(labels[-1], -1)
        self.assertGreater(
            self.summary("t.csv --label-outliers --outlier-threshold 0.1")["outliers"], labels.count(-1)
        )

    def test_refusals_name_the_flag(self) -> None:
        for words, message in {
            "--bogus": "--bogus",
            "--clusters": "--clusters",
            "--clusters 2.5": '--clusters takes a whole number from 0 to 2147483647, not "2.5"',
            "--clusters 99999999999": "--clusters takes a whole number",
            "--clusters 0": "--clusters must be positive",
            "--clusters 2 --min-clusters 3": "--clusters is 2, but --min-clusters is 3",
            "--clusters 2 --count-rule eigengap": "--count-rule",
            "--threads 5000": "--threads must be",
            "--min-gap -1": "--min-gap must be",
            "--epsilon 0": "--epsilon must be positive",
            "--epsilon big": "--epsilon takes a number",
            "--beta nan": "--beta must be",
            "--power nan": "--power must be",
            "--kernel self-tuning --tuning-neighbor 0": "--tuning-neighbor must be positive",
            "--clusters 5 --unmixer k-means --starts 0": "--starts must be positive",
            "--unmixer mode-seeking --coordinates 0": "--coordinates must be",
            "--kernel gauss": "--kernel takes one of variable-bandwidth, fixed-bandwidth, self-tuning",
            "--alpha 1": "--alpha does not apply to --laplacian density-weighted",
            "--kernel self-tuning --beta 1": "--beta does not apply to --kernel self-tuning",
            "--preset eigenmap-modes --beta 1": "--beta does not apply to --kernel fixed-bandwidth",
            "--preset eigenmap-modes --count-rule eigengap": "--count-rule does not apply",
            "--unmixer k-means --lloyd-steps 1": "--lloyd-steps does not apply to --unmixer k-means",
            "--seed 1": "--seed does not apply to --unmixer lu-pivot",
            "--outlier-threshold 0.5": "--label-outliers",
            "--embed --no-embed": "--no-embed",
            "--standardize --metric haversine": "--standardize does not apply",
            "--predict p.csv": "--predict-output",
            "--output o.csv --also-clusters 300": "--also-clusters 300",
        }.items():
            with self.subTest(words):
                self.refused("p.csv " + words, message)
        self.refused("", "FILE is required")

    def test_help_fits_a_terminal_and_starts_with_the_common_flags(self) -> None:
        result = self.call("--help")
        text = result.stdout.decode()
        self.assertEqual(result.returncode, 0)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        self.assertLess(text.index("--report"), text.index("--laplacian"))
        self.assertIn("\nExamples:\n  eigencluster points.csv                          let it choose", text)
