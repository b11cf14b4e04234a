"""What Python passes to the report. tests/cli has the tests of the page itself."""

import html
import json
import re

import pandas as pd
import pytest
from eigencluster import SpectralClusterer
from sklearn.neighbors import NearestNeighbors, kneighbors_graph


def data_of(report):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', report.html)[1])


def test_a_frame_brings_its_names_index_and_other_columns(points, tmp_path):
    names = [f"</script>{row}" for row in range(270)]
    frame = pd.DataFrame({"x": points[:, 0], "y": points[:, 1], "age": range(270), "kind": "é"}, index=names)
    report = SpectralClusterer().fit(frame[["x", "y"]]).report(frame[["x", "y"]], frame, "shops")
    data = data_of(report)
    row = data["places"][5]
    assert [axis["name"] for axis in data["axes"]] == ["x", "y", "age"]
    assert [text["values"][text["indices"][5]] for text in data["texts"]] == [names[row], "é"]
    x = data["axes"][0]
    assert x["origin"] + x["unit"] * x["steps"][5] == pytest.approx(points[row, 0], abs=1e-5)
    assert (
        html.unescape(re.fullmatch(r'<iframe [^<]*srcdoc="([^"<]*)"></iframe>', report._repr_html_())[1])
        == report.html
    )
    report.save(tmp_path / "r.html")
    assert (tmp_path / "r.html").read_text(encoding="utf-8") == report.html


def test_each_command_gives_the_labels_that_are_shown(points):
    lists = NearestNeighbors(n_neighbors=15).fit(points).kneighbors()
    for given, metric in (
        (points, "euclidean"),
        (kneighbors_graph(points, 15), "precomputed"),
        (lists, "precomputed"),
    ):
        model = SpectralClusterer(metric=metric).fit(given)
        data = data_of(model.report(given))
        for count, labels in zip(data["counts"], data["labels"]):
            expected = eval(count["command"], {"model": model})[data["places"]]
            assert [labels[atom] for atom in data["atoms"]] == expected.tolist()


def test_other_rows_are_refused(points):
    with pytest.raises(ValueError, match="which had 270 rows"):
        SpectralClusterer().fit(points).report(points[:100])
