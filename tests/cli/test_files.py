"""Output files are written whole or not at all, and never over an input or each other."""

from __future__ import annotations

import os
import resource
import signal
import subprocess

from support import PROGRAM, ProgramTest


class Files(ProgramTest):
    def test_an_input_is_never_overwritten(self) -> None:
        before = self.table("p.csv")
        os.symlink("p.csv", self.folder / "soft.csv")
        os.link(self.folder / "p.csv", self.folder / "hard.csv")
        for name in "p.csv", "./p.csv", "soft.csv", "hard.csv":
            self.refused(f"p.csv --output {name}", "would overwrite FILE")
        with open(self.folder / "p.csv", "rb") as file:
            self.refused("- --report p.csv", "would overwrite FILE", stdin=file)
        self.write("new.csv", "1,2\n")
        self.refused("p.csv --predict new.csv --predict-output new.csv", "would overwrite --predict")
        self.assertEqual(self.table("p.csv"), before)

    def test_outputs_do_not_overwrite_each_other(self) -> None:
        self.refused("p.csv --output o --summary ./o", "--summary ./o would overwrite --output")
        with open(self.folder / "o", "wb") as file:
            self.refused("p.csv --output o", "would overwrite standard output", stdout=file)

    def test_unwritable_paths_are_found_before_the_input_is_read(self) -> None:
        os.mkfifo(self.folder / "pipe")
        for path in "absent/r.html", ".", "pipe", "-", "p.csv/r.html":
            self.refused(f"absent.csv --report {path}", f"--report: cannot write {path}")

    def test_a_late_refusal_changes_nothing(self) -> None:
        self.write("o.csv", "old\n")
        self.write("new.csv", "0,0\n")
        words = "p.csv --metric cosine --output o.csv --predict new.csv --predict-output n.csv"
        self.refused(words, "new.csv: line 1 is a zero vector")
        self.assertEqual((self.files(), self.table("o.csv")), (["new.csv", "o.csv", "p.csv"], [["old"]]))

    def test_a_full_disk_changes_nothing(self) -> None:
        def limit_files() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.write("o.csv", "old\n")
        result = self.call("p.csv --output o.csv", preexec_fn=limit_files)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"could not write o.csv", result.stderr)
        self.assertEqual((self.files(), self.table("o.csv")), (["o.csv", "p.csv"], [["old"]]))

    def test_a_signal_during_a_write_leaves_nothing(self) -> None:
        # One file is complete, and the other takes long enough to be caught open.
        self.write("p.csv", "".join(f"{row % 1000 * 100}.5\n" for row in range(30_000)))
        words = "p.csv --clusters 1000 --output o.csv --memberships m.csv"
        for sent in signal.SIGINT, signal.SIGTERM:
            process = subprocess.Popen(
                [PROGRAM, *words.split()],
                cwd=self.folder,
                stdout=subprocess.DEVNULL,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            while len(self.files()) < 3 and process.poll() is None:
                continue
            process.send_signal(sent)
            self.assertEqual((process.wait(), self.files()), (-sent, ["p.csv"]))

    def test_labels_that_cannot_be_written_are_a_failure(self) -> None:
        with open(self.folder / "p.csv", "rb") as read_only:
            self.assertEqual(self.call("p.csv", stdout=read_only).returncode, 1)

    def test_replacing_keeps_links_and_permissions(self) -> None:
        self.write("o.csv", "old\n")
        (self.folder / "o.csv").chmod(0o600)
        os.symlink("o.csv", self.folder / "link.csv")
        self.labels("p.csv --output link.csv")
        self.assertEqual((self.files(), len(self.table("o.csv"))), (["link.csv", "o.csv", "p.csv"], 271))
        self.assertEqual((self.folder / "o.csv").stat().st_mode & 0o777, 0o600)
