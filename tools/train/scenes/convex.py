"""Scenes of convex clusters in few dimensions."""

# mypy: disable-error-code="import"
from collections.abc import Iterable
from functools import partial

import numpy as np
from scipy.spatial.distance import pdist

from .draw import (
    PROFILES,
    Array,
    Random,
    cloud,
    count_up_to,
    pick,
    rotation,
    scale,
    sizes,
    thinned,
    unit,
    whole,
)


def packed(rng: Random, columns: int, counts: Iterable[int]) -> list[Array]:
    """Each cluster takes the most central place at which some deviations part it from all others."""
    profiles = ["normal"] * 4 + PROFILES
    profiles = profiles if rng.random() < 0.25 else [pick(rng, *profiles)]
    stretch, variety = pick(rng, 0, 0.2, 0.6), pick(rng, 0, 0.2, 0.6)
    room, slack = 1 + rng.exponential(pick(rng, 0.2, 0.25, 0.8, 3)), pick(rng, 0.03, 0.2, 0.6)
    centers, shapes, reaches = np.zeros((0, columns)), np.zeros((0, columns, columns)), np.zeros(0)
    parts = []
    for size in counts:
        profile = pick(rng, *profiles)
        axes = rng.lognormal(rng.normal(0, variety), stretch, (columns, 1)) * rotation(rng, columns)
        reach = (1.9 if profile in ("ball", "box") else 1.6) * room * (1 + rng.exponential(slack))
        center = np.zeros(columns)
        if len(centers):
            ways, anchor = unit(rng.normal(size=(pick(rng, 1, 5), 1, columns))), rng.integers(len(centers))
            widths = np.linalg.norm(ways @ axes.T, axis=2) + np.linalg.norm(ways @ shapes[anchor].T, axis=2)
            steps = min(reach, reaches[anchor]) * widths * np.r_[1.001 * 1.1 ** np.arange(24), 20, 60, 400]
            places = (centers[anchor] + steps[..., None] * ways).reshape(-1, columns)
            offsets = places - centers[:, None]
            spans = sum(np.linalg.norm(offsets @ a, axis=2) for a in (axes.T, shapes.transpose(0, 2, 1)))
            free = ((offsets**2).sum(2) > np.minimum(reach, reaches)[:, None] * spans).all(0)
            free[-1] = True
            center = places[free][np.linalg.norm(places[free] - centers.mean(0), axis=1).argmin()]
        centers, shapes, reaches = np.r_[centers, [center]], np.r_[shapes, [axes]], np.r_[reaches, reach]
        parts.append(center + cloud(rng, profile, size, columns) @ axes)
    return parts


def blobs(rng: Random) -> list[Array]:
    columns = pick(rng, 1, 2, 2, 2, 2, 2, 2, 3, 3, 4, 5, 6, 8)
    return packed(rng, columns, sizes(rng, count_up_to(rng, 8 if columns == 1 else 40), 4000))


def crowd(rng: Random) -> list[Array]:
    """Tens of thousands of points, where leaves are large and valleys can be shallow."""
    columns = pick(rng, 1, 1, 2, 2, 2, 2, 3, 4)
    count = count_up_to(rng, 4 if columns == 1 else 120)
    return packed(rng, columns, sizes(rng, count, pick(rng, 40_000, 40_000, 150_000), 200))


def multitude(rng: Random) -> list[Array]:
    """Up to a million points. Borders grow more slowly than clusters do, and tails hold thousands."""
    count = count_up_to(rng, 60)
    shares = rng.lognormal(0, pick(rng, 0.5, 0.5, 3), count)
    return packed(
        rng,
        pick(rng, 2, 2, 3, 3, 4),
        40 + (whole(rng, 150_000, 1_000_000) * shares / shares.sum()).astype(int),
    )


def modes(rng: Random) -> list[Array]:
    """One long column, where chance gaps are everywhere and a valley is broad."""
    count, total = pick(rng, 1, 2, 2, 2, 3, 4), whole(rng, 5000, 400_000)
    if count == 1:
        return [cloud(rng, pick(rng, *PROFILES), total, 1)]
    centers, shares = rng.uniform(3.3, 5.5, count).cumsum(), rng.dirichlet([6] * count)
    return [rng.normal(center, 1, (int(total * share), 1)) for center, share in zip(centers, shares)]


def stops(rng: Random) -> list[Array]:
    """Far places of very unequal weight, rounded so coarsely that each fills a few cells."""
    count, columns, step = whole(rng, 2, 20), pick(rng, 1, 2, 2, 2, 3), scale(rng, 1, 15)
    side = int(np.ceil((2 * count) ** (1 / columns)))
    cells = np.transpose(np.unravel_index(rng.permutation(side**columns)[:count], (side,) * columns))
    centers = (cells + rng.uniform(-0.2, 0.2, cells.shape)) * (8 + 3 * step) * scale(rng, 1.5, 8)
    return [np.round(rng.normal(c, 1, (whole(rng, 15, 5000), columns)) / step) for c in centers]


def ratings(rng: Random) -> list[Array]:
    """Answers on a scale of a few levels, often standardized."""
    columns, levels, count = whole(rng, 2, 8), pick(rng, 4, 5, 5, 7, 10), pick(rng, 1, 1, 1, 2, 2, 3)
    spread = (levels - 1) / 4 * rng.uniform(0.6, 1.3, columns)
    centers = rng.normal((levels - 1) / 2, levels / 15, (1, columns))
    if count > 1:
        centers = (0.2 + 0.6 * rng.permuted(np.tile(np.linspace(0, 1, count), (columns, 1)), axis=1).T) * (
            levels - 1
        )
        spread *= pdist(centers).min() / spread.max() / rng.uniform(4.2, 6)
    parts = [rng.normal(c, spread, (whole(rng, 200, 20_000 // count), columns)) for c in centers]
    parts = [part.round().clip(0, levels - 1) for part in parts]
    return [part / (np.vstack(parts).std(0) + 1e-9) for part in parts] if rng.random() < 0.5 else parts


def ruled(rng: Random) -> list[Array]:
    """So many points that one rounded column sets them on plain lines or planes."""
    count, columns, step = pick(rng, 1, 1, 2, whole(rng, 2, 8)), pick(rng, 2, 2, 3), scale(rng, 0.1, 0.6)
    parts = packed(rng, columns, [whole(rng, 2000, 40_000) // count for _ in range(count)])
    return [np.c_[np.round(part[:, 0] / step) * step, part[:, 1:]] for part in parts]


def orchard(rng: Random) -> list[Array]:
    """Like Gaussians on a grid, where each has a valley on every side."""
    rows, files = rng.integers(1, 10), whole(rng, 2, 10)
    centers = np.mgrid[:rows, :files].reshape(2, -1).T * scale(rng, 3.6, 7)
    counts = sizes(rng, len(centers), pick(rng, 4000, 8000, 8000, 60_000), 50)
    return [c + rng.normal(0, 0.1, 2) + rng.normal(size=(n, 2)) for c, n in zip(centers, counts)]


def touching(rng: Random) -> list[Array]:
    """Even disks, squares and diamonds that touch, or that a thin bridge joins."""
    count, surplus, density = whole(rng, 2, 7), pick(rng, 1, 1.5, 3, 3), scale(rng, 25, 200)
    centers, radii, parts = np.zeros((0, 2)), np.zeros(0), []
    for radius in rng.lognormal(0, 0.3, count):
        power, way, center = pick(rng, 1, 2, 2, 2, 8), unit(rng.normal(size=2)), np.zeros(2)
        room, bridge = rng.uniform(0.97, 1.3), np.zeros((0, 2))
        while (np.linalg.norm(center - centers, axis=1) < room * (radius + radii)).any():
            center += 0.02 * way
        if len(centers):
            nearest = np.argmin(np.linalg.norm(center - centers, axis=1) - radii)
            way = unit(center - centers[nearest])
            steps = np.arange(
                radius, np.linalg.norm(center - centers[nearest]) - radii[nearest], density**-0.5
            )
            bridge = rng.normal(center - np.outer(steps, way), 0.03)
        x = thinned(partial(rounded_square, rng, power), max(20, int(3 * density * radius**2)), surplus)
        parts.append(np.r_[center + radius * x @ [way, [-way[1], way[0]]], bridge])
        centers, radii = np.r_[centers, [center]], np.r_[radii, radius]
    return parts


def rounded_square(rng: Random, power: float, size: int) -> Array:
    x = rng.uniform(-1, 1, (3 * size + 50, 2))
    return x[np.linalg.norm(x, power, axis=1) < 1][:size]


def swarm(rng: Random) -> list[Array]:
    """Many groups, each smaller than a neighborhood."""
    count, columns, usual = whole(rng, 10, 1500), pick(rng, 2, 2, 3, 8, 16), whole(rng, 6, 20)
    side = int(np.ceil(count ** (1 / min(columns, 3)) * pick(rng, 1, 1.5)))
    cells = np.unravel_index(rng.permutation(side ** min(columns, 3))[:count], (side,) * min(columns, 3))
    centers = rng.uniform(-1, 1, (count, columns)) * pick(rng, 0, 0.1, 0.2)
    centers[:, :3] += np.transpose(cells)
    centers *= scale(rng, 12, 50)
    least = pick(rng, 4, max(4, usual // 2))
    return [c + rng.normal(size=(rng.integers(least, usual + 5), columns)) for c in centers]


def handful(rng: Random) -> list[Array]:
    """Under a hundred points in all."""
    count, columns = pick(rng, 1, 1, 2, 2, 3, 4, 5), whole(rng, 1, 8)
    if count == 1:
        return [cloud(rng, pick(rng, *PROFILES), whole(rng, 6, 80), columns)]
    usual = whole(rng, 4, 20)
    parts = packed(rng, columns, rng.integers(max(3, usual // 2), usual + 3, count))
    return [part + part.mean(0) * rng.uniform(0.6, 1) for part in parts]


def species(rng: Random) -> list[Array]:
    """A standardized table of correlated measurements, whose kinds often overlap and differ in size."""
    columns, count = whole(rng, 2, 16), count_up_to(rng, 7)
    common = rotation(rng, columns) / np.arange(1, columns + 1)[:, None] ** rng.uniform(0.3, 1.5)
    reach, own = 1.15 + rng.exponential(0.6), pick(rng, 0.02, 0.04, 0.1)
    parts: list[Array] = []
    for size in np.maximum(sizes(rng, count, pick(rng, 600, 1500, 5000), 12), 10):
        x = cloud(rng, pick(rng, "normal", "normal", "student", "skewed"), size, columns)
        x = x @ (common + rng.normal(0, own, common.shape)) * rng.lognormal(0, 0.25)
        center = rng.normal(size=columns) @ (common + 0.2 * np.eye(columns)) / 4
        for _ in range(200):
            offsets = [center - part.mean(0) for part in parts]
            if all(d @ d > reach * ((x @ d).std() + (p @ d).std()) for d, p in zip(offsets, parts)):
                break
            center *= 1.08
        parts.append(center + x)
    deviations = np.vstack(parts).std(0)
    return [part / deviations for part in parts]


def lone(rng: Random) -> list[Array]:
    """One cluster, of any size and in any dimension, round or long."""
    columns = pick(rng, 1, 2, 2, 3, whole(rng, 3, 12), whole(rng, 4, 200), whole(rng, 4, 200))
    size = min(whole(rng, 20, pick(rng, 3000, 12_000, 12_000, 150_000)), 150_000 // columns)
    x = cloud(
        rng, pick(rng, "normal", "normal", *PROFILES), min(size, 6000) if columns > 5 else size, columns
    )
    if rng.random() < 0.35:
        x[:, : whole(rng, 1, 3)] *= scale(rng, 2, 40)
    return [unit(x) if columns > 1 and rng.random() < 0.08 else x]
