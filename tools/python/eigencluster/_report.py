"""The HTML report, and the columns that it shows."""

from __future__ import annotations

import html
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._inputs import is_missing


class Report:
    """One page that loads nothing else. A notebook shows it as the value of a cell."""

    def __init__(self, page: str) -> None:
        self.html = page

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a file."""
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and script away from the notebook's.
        style = "width: 100%; height: 820px; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


def as_text(value: Any) -> str:
    """Valid UTF-8, and empty where pandas has no value."""
    return "" if is_missing(value) else str(value).encode(errors="replace").decode()


class Table:
    """The clustered columns, if there are any, and then others with a value for each row."""

    def __init__(self, points: NDArray[Any], names: Any, others: Any) -> None:
        self.points = points
        self.coordinates = range(points.shape[1])
        self.number_names = (
            [f"column {at}" for at in self.coordinates] if names is None else list(map(as_text, names))
        )
        clustered = set(self.number_names)
        self.text_names: list[str] = []
        self.number_columns: list[NDArray[Any]] = []
        self.text_columns: list[NDArray[Any]] = []
        for name, values in others:
            column = np.asarray(values)
            if column.shape != (len(points),):
                raise ValueError(
                    f"the column {name!r} has shape {column.shape}, but there are {len(points)} rows"
                )
            if as_text(name) in clustered:
                continue
            is_number = column.dtype.kind in "iuf" and name != "index"
            (self.number_names if is_number else self.text_names).append(as_text(name))
            (self.number_columns if is_number else self.text_columns).append(column)

    def numbers(self, rows: list[int]) -> NDArray[np.float64]:
        parts = [self.points[rows], *(column[rows] for column in self.number_columns)]
        return np.ascontiguousarray(np.column_stack(parts), np.float64)

    def texts(self, rows: list[int]) -> list[list[str]]:
        return [[as_text(column[row]) for column in self.text_columns] for row in rows]
