"""From what users pass to the arrays that the library reads. The library checks their values."""

from __future__ import annotations

from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.utils import check_array

Dense = NDArray[np.floating[Any]]
Data = Union[Dense, tuple[NDArray[Any], ...]]

FLOATS = (np.dtype(np.float64), np.dtype(np.float32))
MOST_ENTRIES = 2_000_000_000
MOST_DENSIFIED = 2**28


def is_readable(X: Any) -> bool:
    """Whether the library can read it where it lies."""
    return (
        type(X) is np.ndarray
        and X.ndim == 2
        and X.size > 0
        and X.dtype in FLOATS
        and X.flags.aligned
        and min(X.strides) >= 0
    )


def dense(X: Any) -> Dense:
    if not is_readable(X):
        if sparse.issparse(X):
            if np.prod(X.shape, dtype=float) > MOST_DENSIFIED:
                raise ValueError(
                    f"sparse points of shape {X.shape} are too large to make dense; "
                    "reduce them first, as with TruncatedSVD"
                )
            X = X.toarray()
        if np.ma.isMaskedArray(X):
            X = np.ma.filled(X.astype(float), np.nan)
        X = check_array(X, dtype=FLOATS, ensure_all_finite=False)
    array: Dense = X if is_readable(X) else np.array(X, order="C")
    return array


def is_lists(X: Any) -> bool:
    return isinstance(X, tuple) and len(X) == 2 and np.ndim(X[0]) == 2


def lists(X: tuple[Any, Any]) -> Data:
    """scikit-learn and faiss give the distances first, and pynndescent and hnswlib the indices."""
    indices, distances = sorted(map(np.asarray, X), key=lambda array: array.dtype.kind not in "iu")
    if indices.dtype.kind not in "iu" or distances.dtype.kind != "f":
        raise ValueError("neighbor lists are one array of integer indices and one of float distances")
    if indices.shape != distances.shape:
        raise ValueError(
            f"the neighbor indices have shape {indices.shape}, but their distances {distances.shape}"
        )
    return np.ascontiguousarray(indices, np.int64), dense(distances)


def compressed(X: Any) -> Data:
    if X.ndim != 2 or X.shape[0] != X.shape[1] or X.shape[0] == 0:
        raise ValueError(f"a precomputed matrix must be square and not empty, but has shape {X.shape}")
    if max(X.nnz, X.shape[0]) > MOST_ENTRIES or X.dtype.kind == "c":
        raise ValueError(f"a precomputed matrix must be real, with at most {MOST_ENTRIES} entries")
    rows = X.tocsr()
    parts = (rows.indptr, np.int32), (rows.indices, np.int32), (rows.data, np.float64)
    return tuple(np.require(array, dtype, ["C", "A"]) for array, dtype in parts)


def read(X: Any, kind: str) -> tuple[str, Data]:
    """The arrays for "points", "affinity" or "distances", and which of those they are."""
    if kind == "distances" and is_lists(X):
        return kind, lists(X)
    if kind == "points" or not sparse.issparse(X):
        return kind, dense(X)
    data = compressed(X)
    # kneighbors_graph gives ones by default, which say who is near but not how.
    return ("affinity" if np.all(data[2] == 1) else kind), data


def row_count(data: Data) -> int:
    return len(data[0]) - (len(data) == 3) if isinstance(data, tuple) else len(data)


def weights(sample_weight: ArrayLike | None, rows: int) -> NDArray[np.float64] | None:
    if sample_weight is None:
        return None
    given = np.asarray(sample_weight, np.float64)
    if given.shape not in ((), (rows,)):
        raise ValueError(f"sample_weight has shape {given.shape}, but there are {rows} rows")
    return np.array(np.broadcast_to(given, rows))


def is_missing(value: Any) -> bool:
    """None, NaN, or a missing value of pandas, which need not be installed."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")


def is_unknown(label: Any) -> bool:
    if isinstance(label, (str, bytes)):
        return not label
    return is_missing(label) or (isinstance(label, (int, float, np.number)) and bool(label < 0))


def known(labels: ArrayLike | None, rows: int) -> NDArray[np.int32] | None:
    """A number from 0 for each label, and -1 where none is known."""
    if labels is None:
        return None
    # As objects, since NumPy would turn a -1 or a NaN among strings into a string.
    given = np.asarray(labels) if hasattr(labels, "dtype") else np.array(labels, object)
    if given.shape != (rows,):
        raise ValueError(f"known_labels has shape {given.shape}, but there are {rows} rows")
    if given.dtype.kind in "iuf":
        return np.where(given >= 0, np.unique(given, return_inverse=True)[1], -1).astype(np.int32)
    numbers: dict[Any, int] = {}
    return np.array(
        [-1 if is_unknown(one) else numbers.setdefault(one, len(numbers)) for one in given], np.int32
    )
