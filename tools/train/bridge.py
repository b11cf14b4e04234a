"""Calls bridge.cpp, so that the features and the merging are the library's own."""

# mypy: disable-error-code="import"
import ctypes
from pathlib import Path
from typing import Optional

import numpy as np
from scenes import Scene
from scenes.draw import Array

METRICS = ["euclidean", "cosine", "haversine"]

# The columns of a record that follow its features.
TARGET, TABLE, LOGIT, SHARE = -4, -3, -2, -1


class Job(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_void_p) for name in ("values", "starts", "targets")),
        *(
            (name, ctypes.c_int)
            for name in ("rows", "columns", "metric", "neighbors", "clusters", "least_size")
        ),
        ("tables", ctypes.c_void_p),
        ("truth", ctypes.c_void_p),
        ("zero_is_unknown", ctypes.c_int),
        ("labels", ctypes.c_void_p),
        ("records", ctypes.c_void_p),
        ("most_records", ctypes.c_int),
    ]


class Library:
    """Its methods release the interpreter's lock, so threads run side by side."""

    def __init__(self, path: Path) -> None:
        self.calls = ctypes.CDLL(str(path))
        self.calls.eigencluster_layout.restype = ctypes.c_char_p
        first, second, *self.names = self.calls.eigencluster_layout().decode().split()
        self.widths = [len(self.names), int(first), int(second), 1]

    def labels(self, scene: Scene, tables: Array, clusters: int = 0) -> Array:
        return self.run(scene, tables, clusters, 0)[0]

    def records(self, scene: Scene, tables: Optional[Array], most: int) -> Array:
        """Some of the pairs that merging meets. Without tables, the truth is the judge."""
        return self.run(scene, tables, 0, most)[1]

    def profiles(self, scene: Scene) -> tuple[Array, Array]:
        """Each row's cluster, and its record: the features of that cluster's radii, and its own excess."""
        values = np.ascontiguousarray(scene.data, np.float32)
        labels, records = np.zeros(len(values), np.int32), np.zeros(32 * len(values), np.float32)
        job = Job(values=values.ctypes.data, labels=labels.ctypes.data, records=records.ctypes.data)
        job.rows, job.columns = values.shape
        job.neighbors = scene.neighbors
        width = self.calls.eigencluster_profile(ctypes.byref(job))
        if width < 0:
            raise RuntimeError(f"the library refused a scene of the kind {scene.kind}")
        return labels, records[: width * len(values)].reshape(-1, width)

    def run(self, scene: Scene, tables: Optional[Array], clusters: int, most: int) -> tuple[Array, Array]:
        is_graph = not isinstance(scene.data, np.ndarray)
        arrays = {
            "values": np.ascontiguousarray(scene.data.data if is_graph else scene.data, np.float32),
            "labels": np.zeros(len(scene.labels), np.int32),
            "records": np.zeros((most, len(self.names) - TARGET), np.float32),
        }
        if is_graph:
            arrays.update(
                starts=scene.data.indptr.astype(np.int32), targets=scene.data.indices.astype(np.int32)
            )
        if tables is not None:
            arrays["tables"] = np.ascontiguousarray(tables, np.float32)
        if most:
            arrays["truth"] = scene.labels.astype(np.int32)
        job = Job(**{name: array.ctypes.data for name, array in arrays.items()})
        job.rows, job.columns = scene.data.shape
        job.metric, job.neighbors, job.clusters = METRICS.index(scene.metric), scene.neighbors, clusters
        job.least_size, job.zero_is_unknown, job.most_records = scene.least_size, scene.real, most
        count = self.calls.eigencluster_run(ctypes.byref(job))
        if count < 0:
            raise RuntimeError(f"the library refused a scene of the kind {scene.kind}")
        return arrays["labels"], arrays["records"][:count].copy()
