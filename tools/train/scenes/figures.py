"""Scenes of curves, rings and other figures in two or three dimensions."""

# mypy: disable-error-code="import"
import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from . import draw
from .draw import Array, Random, Sampler, pick, rotation, scale, spacing, stroke, thinned, whole


def within(rng: Random, cells: Array) -> Sampler:
    return lambda size: cells[rng.integers(len(cells), size=size)] + rng.random((size, cells.shape[1]))


def figure(rng: Random, columns: int) -> Sampler:
    """One connected figure, about a unit across."""
    kind, turn = (
        rng.choice(["curve", "ring", "comb", "blob"], p=[0.3, 0.1, 0.25, 0.35]),
        rotation(rng, columns),
    )
    if kind == "blob":
        profile, axes = pick(rng, "normal", "ball", "box"), rng.lognormal(-1.2, 0.4, (columns, 1)) * turn
        return lambda size: draw.cloud(rng, profile, size, columns) @ axes
    if kind == "comb":
        cells = np.zeros((1, columns), int)
        for _ in range(rng.integers(2, 7)):
            way = np.eye(columns, dtype=int)[rng.integers(columns)] * pick(rng, -1, 1)
            cells = np.unique(
                np.r_[cells, pick(rng, *cells) + np.outer(range(rng.integers(2, 7)), way)], axis=0
            )
        return lambda size: within(rng, cells)(size) @ turn / 4
    t = np.linspace(0, 1, 100)
    heading, climb = 2 * np.pi * t, 0 * t
    if kind == "curve":
        heading = rng.normal(0, 2.5) * t + rng.normal(0, 0.7) * np.sin(rng.uniform(3, 9) * t)
        climb = rng.normal(0, 0.3) * t
    path = np.c_[np.cos(heading), np.sin(heading), climb][:, :columns].cumsum(0) / 25
    return stroke(rng, path @ turn, scale(rng, 0.003, 0.3), rng.random() < 0.5)


def pushed(rng: Random) -> list[Array]:
    """Figures that slide toward each other until a gap of some spacings is left."""
    columns, surplus, gap = pick(rng, 2, 2, 2, 3), pick(rng, 1, 1, 1, 1.5, 3), scale(rng, 1, 12)
    budget = 40_000 if surplus == 1 and rng.random() < 0.1 else 6000
    parts: list[Array] = []
    spacings: list[float] = []
    for size in np.maximum(draw.sizes(rng, draw.count_up_to(rng, 10), budget, budget // 600), 25):
        x = thinned(figure(rng, columns), size, surplus) * rng.lognormal(0, 0.4)
        x -= x.mean(0)
        if parts:
            placed, way = np.vstack(parts), draw.unit(rng.normal(size=columns))
            wanted = gap * rng.lognormal(0, 0.3) * max(spacing(x), float(np.median(spacings)))
            x += placed.mean(0) + way * (2 * np.ptp(placed) + 2 * np.ptp(x) + wanted)
            index = cKDTree(placed[:: 1 + len(placed) // 5000])
            for _ in range(12):
                x -= way * max(0, np.quantile(index.query(x[:200], eps=0.02)[0], 0.01) - wanted)
        parts.append(x)
        spacings.append(spacing(x))
    return parts


def carved(rng: Random) -> list[Array]:
    """An evenly filled region that thin channels cut into pieces."""
    side, total = 160, whole(rng, 300, 7000)
    places = np.moveaxis(np.indices((side, side)), 0, -1) / side
    relief = ndimage.gaussian_filter(rng.normal(size=(side, side)), rng.uniform(12, 40), mode="wrap")
    if rng.random() < 0.5:
        regions = np.digitize(relief, np.quantile(relief, np.sort(rng.uniform(0.15, 0.85, pick(rng, 1, 2)))))
    else:
        warped = places + relief[..., None] / relief.std() * rng.normal(0, 0.04, 2)
        regions = cKDTree(rng.random((rng.integers(2, 12), 2))).query(warped)[1]
    inland = sum(ndimage.distance_transform_edt(regions == region) for region in np.unique(regions))
    land = inland > scale(rng, 0.45, 3) * side / np.sqrt(total)
    if rng.random() < 0.5:
        land &= np.linalg.norm(places - 0.5, axis=2) < 0.5
    islands, count = ndimage.label(land)
    surplus, variety, parts = pick(rng, 1, 1, 1.5, 3), pick(rng, 0, 0.5), []
    for island in range(1, count + 1):
        cells = np.argwhere(islands == island)
        size = int(total * len(cells) / side**2 * np.exp(abs(rng.normal(0, variety))))
        if size >= 12:
            parts.append(thinned(within(rng, cells), size, surplus))
    return parts or pushed(rng)


def slit(rng: Random) -> list[Array]:
    """An even square with straight or round slits, from about one spacing wide."""
    total = whole(rng, 1500, 60_000)
    x, width = rng.random((total, 2)), scale(rng, 1.15, 6) / np.sqrt(total)
    if rng.random() < 0.5:
        depth, cuts = (
            x[:, 0],
            np.arange(1, count := whole(rng, 2, 5)) / count + rng.normal(0, 0.03, count - 1),
        )
    else:
        depth, cuts = np.linalg.norm(x - 0.5, axis=1), rng.uniform(0.15, 0.35, 1)
    kept = abs(depth[:, None] - cuts).min(1) > width / 2
    side = np.digitize(depth, np.sort(cuts))
    return [x[kept & (side == s)] for s in range(len(cuts) + 1)]


def fans(rng: Random) -> list[Array]:
    """Sectors that thin out from a hub, as a scanner's points do. A steady fall in density parts nothing."""
    count, reach, usual = whole(rng, 1, 6), rng.uniform(1, 4.5), whole(rng, 100, 1500)
    width, parts = min(rng.uniform(0.4, 1.8), 2 * np.pi / count * rng.uniform(0.45, 0.7)), []
    for j in range(count):
        size = int(usual * rng.lognormal(0, 0.2))
        z = np.exp(reach * rng.random(size) + 1j * (width * rng.random(size) + 2 * np.pi * j / count))
        z += pick(rng, 0.3, 1) * np.exp(1j * (width / 2 + 2 * np.pi * j / count))
        parts.append(np.c_[z.real, z.imag])
    return parts


def nested(rng: Random) -> list[Array]:
    """Rings, spiral arms, moons or wavy strokes, one unit apart."""
    kind, count = (
        pick(rng, "rings", "rings", "arms", "arms", "strokes", "strokes", "moons"),
        draw.count_up_to(rng, 6),
    )
    width, soft, surplus = scale(rng, 0.015, 0.45), rng.random() < 0.6, pick(rng, 1, 1, 1, 2, 4)
    density = max(scale(rng, 10, 100), 40 * width) * (8 if surplus == 1 and rng.random() < 0.12 else 1)
    turns, hollow, sway = rng.uniform(0.4, 1.6), pick(rng, 0.01, 1), rng.normal(0, 0.3)
    t, parts = np.linspace(0, 1, 400), []
    for j in range(count):
        if kind == "strokes":
            z = 6 * turns * t + 1j * (j + sway * turns * np.sin(5 * turns * t))
        elif kind == "rings":
            z = (j + hollow) * np.exp(2j * np.pi * t)
        elif kind == "arms":
            z = count * (0.3 + turns * t) * np.exp(2j * np.pi * (turns * t + j / count))
        else:
            z = 3 * (j // 2) + 2 * j + 1j * (j % 2) + 2 * np.exp(1j * np.pi * (t + j))
        size = int(np.clip(density * abs(np.diff(z)).sum(), 40, 20 * max(density, 90)))
        parts.append(thinned(stroke(rng, np.c_[z.real, z.imag], width, soft), size, surplus))
    return parts


def tiles(rng: Random) -> list[Array]:
    """Patches of a lattice, some of them lines, with a few steps between them."""
    columns = pick(rng, 1, 2, 2, 2, 3)
    sides = [whole(rng, 6, [400, 40, 11][columns - 1]) for _ in range(columns)]
    gap = scale(rng, 2.2, 10)
    if columns == 2 and rng.random() < 0.25:
        sides, gap = [1, whole(rng, 30, 1500)], 1.5 * gap
    patch, turn = np.indices(sides).reshape(columns, -1).T, pick(rng, np.eye(columns), rotation(rng, columns))
    step, jitter = np.eye(columns)[0] * (sides[0] - 1 + gap), pick(rng, 0, 0, 0.05, 0.2)
    return [(rng.normal(patch, jitter) + j * step) @ turn for j in range(pick(rng, 1, 2, 2, 3, 6))]
