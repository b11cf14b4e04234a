"""Random draws that the families of scenes share. A family returns the points of each cluster."""

# mypy: disable-error-code="import"
from typing import Any, Callable

import numpy as np
from scipy.spatial import cKDTree

# The type checker may run without NumPy.
Array = Any
Random = Any
Sampler = Callable[[int], Array]

PROFILES = ["normal", "ball", "box", "student", "skewed"]


def scale(rng: Random, low: float, high: float) -> float:
    """Even in the logarithm."""
    return float(low * (high / low) ** rng.random())


def whole(rng: Random, low: int, high: int) -> int:
    return int(scale(rng, low, high + 1))


def pick(rng: Random, *choices: Any) -> Any:
    return choices[rng.integers(len(choices))]


def unit(x: Array) -> Array:
    return x / np.linalg.norm(x, axis=-1, keepdims=True)


def rotation(rng: Random, columns: int) -> Array:
    return np.linalg.qr(rng.normal(size=(columns, columns)))[0]


def count_up_to(rng: Random, most: int) -> int:
    """One scene in eight has a single cluster."""
    return 1 if rng.random() < 1 / 8 else whole(rng, 2, most)


def sizes(rng: Random, count: int, budget: int, least: int = 8) -> Array:
    usual = scale(rng, least, max(4 * least, budget / max(count, 1.6)))
    return np.clip(usual * rng.lognormal(0, pick(rng, 0, 0.3, 0.9, 0.9, 1.5), count), 5, budget).astype(int)


def cloud(rng: Random, profile: str, size: int, columns: int) -> Array:
    """A convex cluster with a variance of about 1 in each column."""
    x = rng.normal(size=(size, columns))
    if profile == "ball":
        return unit(x) * rng.random((size, 1)) ** (1 / columns) * np.sqrt(columns + 2)
    if profile == "box":
        return np.sqrt(3) * rng.uniform(-1, 1, x.shape)
    if profile == "student":
        freedom = rng.uniform(2.8, 8)
        return 0.85 * x * np.sqrt(freedom / rng.chisquare(freedom, (size, 1)))
    if profile == "skewed":
        skew = rng.uniform(0.2, 0.65)
        return np.expm1(skew * x) / (1.15 * skew)
    return x


def thinned(sampler: Sampler, size: int, surplus: float) -> Array:
    """Draws `surplus` times too many points, and drops the most crowded. Scanned data is so even."""
    x = sampler(int(size * surplus))
    while len(x) > size:
        lengths, nearest = cKDTree(x).query(x, [2])
        lengths, nearest, own = lengths[:, 0], nearest[:, 0], np.arange(len(x))
        paired = np.flatnonzero((nearest[nearest] == own) & (own < nearest))
        crowded = paired[np.argsort(lengths[paired])]
        x = np.delete(x, crowded[: min(len(x) - size, len(crowded) * 2 // 3 + 1)] if len(crowded) else 0, 0)
    return x


def spacing(x: Array) -> float:
    """The usual distance to the fourth neighbor."""
    return float(np.median(cKDTree(x).query(x[:100], [min(5, len(x))])[0]))


def stroke(rng: Random, path: Array, width: float, soft: bool) -> Sampler:
    """Points along a path, in some strokes denser toward one end."""
    run = np.r_[0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()]
    power = pick(rng, 1, 1, 1, rng.uniform(0.6, 1.6))

    def sampler(size: int) -> Array:
        places = run[-1] * rng.random(size) ** power
        spine = np.column_stack([np.interp(places, run, column) for column in path.T])
        return spine + width / 2 * cloud(rng, "normal" if soft else "ball", *spine.shape)

    return sampler
