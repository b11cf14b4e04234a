"""Files as people bring them give the right labels, or a message that names the cause."""

from __future__ import annotations

import gzip
import io
import math
import random
import zipfile

from support import LABELS, POINTS, ProgramTest, as_npy, as_text
from test_inputs import DISTANCES, GRAPH, NEAREST

ROWS = range(len(POINTS))
SHUFFLED = random.Random(1).sample(ROWS, len(ROWS))
SCATTERED = random.Random(2).sample(range(10**7), len(ROWS))


def keyed(header, keys, delimiter=","):
    return header + as_text(([key, *point] for key, point in zip(keys, POINTS)), delimiter)


class Keys(ProgramTest):
    def test_a_column_that_numbers_or_dates_the_rows_is_left_out_with_a_note(self):
        for header, keys, verb in [
            (",x,y\n", SCATTERED, "numbers"),
            (",0,1\n", SHUFFLED, "numbers"),
            ("Title\n,0,1\n", sorted(SCATTERED), "numbers"),
            ("id,0,1\n", ROWS, "numbers"),
            ("x,y\n", SCATTERED, "numbers"),
            ("Unnamed: 0,x,y\n", SCATTERED, "numbers"),
            ("ID,x,y\n", SCATTERED, "numbers"),
            ("userId,x,y\n", [key % 50 * 1000 for key in SCATTERED], "numbers"),
            ("Sample no.,x,y\n", SCATTERED, "numbers"),
            ("", ROWS, "numbers"),
            ("", random.Random(3).sample(range(5000, 6500), len(ROWS)), "numbers"),
            ("kunde,x,y\n", [1000 + 10 * row for row in ROWS], "numbers"),
            ("timestamp,x,y\n", SCATTERED, "dates"),
            ("time,x,y\n", [1.7e9 + key / 7 for key in SCATTERED], "dates"),
            ("t (s),x,y\n", [row / 4 for row in ROWS], "dates"),
            ("", [1_700_000_000_000 + key for key in sorted(SCATTERED)], "dates"),
            ("tag,x,y\n", [20240101 + key % 12 * 100 + key % 28 for key in SCATTERED], "dates"),
        ]:
            with self.subTest(header=header, key=keys[1]):
                self.write("t.csv", keyed(header, keys))
                self.assertEqual(self.labels("t.csv"), LABELS)
                self.assertRegex(self.call("t.csv").stderr.decode(), f"left out column 1.*{verb} the rows")

    def test_one_that_may_be_a_measurement_is_an_error_with_both_fixes(self):
        for header, keys in [
            ("", sorted(SCATTERED)),
            ("", [1_700_000_000 + key for key in SCATTERED]),
            ("time,x,y\n", sorted(key / 7 for key in SCATTERED)),
            ("", [round(row / 3, 3) for row in ROWS]),
        ]:
            with self.subTest(header=header, key=keys[1]):
                self.write("t.csv", keyed(header, keys))
                self.refused("t.csv", "give --columns 2-3 to leave it out, or --columns 1-3 to use it")
                self.assertEqual(self.labels("t.csv --columns 2-3"), LABELS)

    def test_measurements_are_kept(self):
        for header, values in [
            ("row,x,y\n", [row // 20 for row in ROWS]),
            ("reaction time,x,y\n", [key / 1e7 for key in SCATTERED]),
            ("body mass index,x,y\n", [20 + key / 1e6 for key in SCATTERED]),
            ("acid,x,y\n", [key % 9 for key in SCATTERED]),
            ("income,x,y\n", SCATTERED),
            ("year,x,y\n", sorted(1990 + key % 30 for key in SCATTERED)),
        ]:
            with self.subTest(header):
                self.write("t.csv", keyed(header, values))
                self.assertEqual(self.summary("t.csv")["columns"], [1, 2, 3])

    def test_a_key_is_used_if_asked_or_alone_or_in_an_array(self):
        self.write("t.csv", keyed("id,x,y\n", ROWS))
        self.write("t.npy", as_npy([[row, *point] for row, point in enumerate(POINTS)]))
        self.write("line.csv", as_text([row, 0] for row in ROWS))
        self.write("far.csv", as_text([x + 1e9, y + 1e9] for x, y in POINTS))
        for words, count in ("t.csv --columns 1-3", 3), ("t.npy", 3), ("line.csv", 2), ("far.csv", 2):
            self.assertEqual(len(self.summary(words)["columns"]), count, words)
        self.write("t.csv", "timestamp\n" + as_text([1.7e9 + 1e6 * (row >= 100) + row] for row in range(150)))
        self.assertEqual(self.labels("t.csv"), [0] * 100 + [1] * 50)
        self.write("t.csv", "id,name\n" + as_text([row, "ann"] for row in ROWS))
        self.refused("t.csv", "to cluster it anyway, give --columns 1")

    def test_a_second_file_leaves_out_the_same_column(self):
        self.write("t.csv", keyed("", ROWS))
        self.write("new.csv", "7,20,0\n")
        self.labels("t.csv --save m")
        self.assertEqual(self.labels("new.csv --load m --no-header"), [1])


class Places(ProgramTest):
    def test_names_tell_latitude_from_longitude(self):
        # At 80 degrees north the first two groups are 3.9 km apart; with the columns swapped, 22 km.
        places = [[10 + x / 100, 80 + y / 100] for x, y in POINTS]
        expected = [0] * 210 + [1] * 60
        words = "t.csv --metric haversine --min-gap 5000"
        for header in "lon,lat", "Longitude (deg),Latitude (deg)", "pickupLng,pickupLat":
            self.write("t.csv", header + "\n" + as_text(places))
            self.assertEqual(self.labels(words), expected)
            self.assertEqual(self.labels(words + " --columns 1,2"), expected)
        self.write("t.csv", "depth,lon,lat\n" + as_text([row % 7, *one] for row, one in enumerate(places)))
        self.assertEqual(self.labels(words), expected)
        self.write("t.csv", "x,y\n" + as_text(places))
        self.refused(words, "--columns y,x or --columns x,y")
        self.assertEqual(self.labels(words + " --columns y,x"), expected)
        self.write("t.csv", "x,y\n" + as_text([x + 100, y] for x, y in places))
        self.assertEqual(self.labels(words), expected)

        self.write("t.csv", as_text([y, x] for x, y in places))
        self.write("new.csv", "lon,lat\n10,80.2\n10,80\n")
        self.labels(words + " --save m")
        self.assertEqual(self.labels("new.csv --load m"), [1, 0])


class Formats(ProgramTest):
    def test_gzip(self):
        text = as_text(POINTS).encode()
        in_two = gzip.compress(text[:999]) + gzip.compress(text[999:])
        for packed in in_two, gzip.compress(as_npy(POINTS)), gzip.compress(GRAPH.encode()):
            self.write("t.gz", packed)
            self.assertEqual(self.labels("t.gz"), LABELS)
            self.assertEqual(self.labels("-", input=packed), LABELS)
        for damaged in in_two[:-20], in_two[:-4], in_two[:-8] + bytes(8):
            self.refused("-", "gzip file that is damaged or cut short", input=damaged)
        self.write("t.gz", gzip.compress(b"0\n" * 2**21) * 100)
        self.refused("t.gz", "unpacks to more than its limit of 256 MiB")

    def test_encodings(self):
        text = "größe\ty\r\n" + as_text(POINTS, "\t")
        for encoding, mark, flag in [
            ("utf-16-le", "\ufeff", ""),
            ("utf-16-be", "\ufeff", "--encoding cp1252"),
            ("utf-16-le", "", "--encoding utf-16le"),
            ("cp1252", "", "--encoding windows-1252"),
            ("latin-1", "", "--encoding latin-1"),
        ]:
            self.write("t.txt", (mark + text).encode(encoding))
            self.assertEqual(self.labels(f"t.txt --columns größe,y --output o.csv {flag}"), LABELS)
            self.assertEqual(self.table("o.csv", "\t")[0][0], mark + "größe")
        self.refused("t.txt --encoding klingon", '--encoding "klingon" is not known')
        self.refused("t.txt --encoding utf-8", "line 1 is not valid utf-8")
        self.refused("-", "give --encoding utf-16le", input=text.encode("utf-16-le"))

    def test_a_banner_may_be_a_little_off(self):
        for start in "%", " %%", "\n%% ", "", "% made by hand\n%%":
            self.assertEqual(self.labels("-", input=(start + GRAPH[2:]).encode()), LABELS)
        bare = "270 270 5400\n" + "".join(line + " 1\n" for line in GRAPH.splitlines()[2:])
        self.refused("-", "Matrix Market file with no banner", input=bare.encode())
        banner = "%%MatrixMarket matrix coordinate unsigned-integer general\n"
        self.assertEqual(self.labels("-", input=(banner + bare).encode()), LABELS)

    def test_other_formats_are_named(self):
        def zipped(name):
            with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
                archive.writestr(name, as_text(POINTS))
            return stream.getvalue()

        noise = random.Random(1).randbytes(3000)
        for contents, name in [
            (zipped("arr_0.npy"), "NumPy .npz"),
            (zipped("[Content_Types].xml"), "Excel .xlsx"),
            (zipped("p.csv"), "zip archive"),
            (b"PAR1" + noise, "Parquet"),
            (b"\x89HDF\r\n\x1a\n" + noise, "HDF5"),
            (b"ply\nformat binary_little_endian 1.0\nelement vertex 9\nend_header\n" + noise, "binary PLY"),
            (b"# .PCD v0.7\nVERSION 0.7\nPOINTS 9\nDATA binary_compressed\n" + noise, "binary PCD"),
            ("".join(f"{row % 2} 1:{x} 2:{y}\n" for row, (x, y) in enumerate(POINTS)).encode(), "libsvm"),
            (b"+1 3:1 11:1\n-1 5:1 7:1\n", "libsvm"),
            (noise, "is not text"),
        ]:
            self.refused("-", name, input=contents)
        self.assertEqual(self.labels("-", input=("PAR1,PAR2\n" + as_text(POINTS)).encode()), LABELS)
        with_times = as_text(([x + y * 3, "10:30"] for x, y in POINTS), " ")
        self.assertEqual(self.labels("-", input=with_times.encode()), LABELS)

    def test_messages_hold_no_raw_bytes(self):
        message = self.call("-", input=b"x,caf\xe9\n1,2\n3,4\n5,\x1b[2J\xc2\x9b\xff\n").stderr.decode()
        self.assertIn('("caf\ufffd"): "?[2J?\ufffd"', message)


class Relations(ProgramTest):
    def test_lists_may_be_padded_with_infinity(self):
        indices = [[*others[:15], -1] for others in NEAREST]
        distances = [[math.inf if j < 0 else DISTANCES[i][j] for j in row] for i, row in enumerate(indices)]
        self.write("i.csv", as_text(indices))
        for contents in as_npy(distances, "f"), as_text(distances):
            self.write("d", contents)
            self.assertEqual(self.labels("i.csv --kind neighbors --neighbor-distances d"), LABELS)
        self.write("d", as_text([1 / (1 + value) for value in row] for row in distances))
        self.refused("i.csv --kind neighbors --neighbor-distances d", "d: these distances look like simil")
        distances[4][2] = math.inf
        self.write("d", as_text(distances))
        self.refused("i.csv --kind neighbors --neighbor-distances d", "line 5, column 3 is inf")

    def test_an_edge_list_may_have_the_index_and_header_of_pandas(self):
        edges = [(row, other) for row in ROWS for other in NEAREST[row]]
        self.write("e.csv", ",0,1\n" + as_text([at, *edge] for at, edge in enumerate(edges)))
        self.assertEqual(self.labels("e.csv --kind edges"), LABELS)

    def test_the_diagonal_may_be_infinite(self):
        for kind, power in ("distances", 1), ("affinity", -2):
            matrix = [[value**power if value else math.inf for value in row] for row in DISTANCES]
            self.write("m.npy", as_npy(matrix))
            self.write("m.csv", as_text([["", *ROWS], *([i, *row] for i, row in enumerate(matrix))]))
            entries = [(i + 1, j + 1, matrix[i][j]) for i in ROWS for j in NEAREST[i]]
            self.write(
                "m.mtx", GRAPH[: GRAPH.index("1 1\n")].replace("pattern", "real") + as_text(entries, " ")
            )
            for name in "m.npy", "m.csv", "m.mtx":
                self.assertEqual(self.labels(f"{name} --kind {kind} --clusters 3"), LABELS, (kind, name))
