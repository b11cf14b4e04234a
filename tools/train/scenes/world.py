"""Scenes as sensors and maps give them."""

# mypy: disable-error-code="import"
import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from .draw import Array, Random, cloud, count_up_to, pick, rotation, scale, stroke, unit, whole


def by_label(points: Array, labels: Array, least: int) -> list[Array]:
    return [points[labels == label] for label in np.flatnonzero(np.bincount(labels) >= least)]


def depth_image(rng: Random) -> list[Array]:
    """Boxes and ellipsoids that hide parts of each other, as a grid of rays meets them."""
    across = whole(rng, 70, 220)
    down = int(across / pick(rng, 1, 1, 1, 2, 3))
    u, v = np.meshgrid(np.linspace(-0.5, 0.5, across), np.linspace(-0.4, 0.4, down))
    rays = unit(np.c_[u.ravel(), v.ravel(), np.ones(u.size)])
    depth, labels = np.full(len(rays), np.inf), np.zeros(len(rays), int)
    placed: list[tuple[Array, float]] = []
    size, room = scale(rng, 0.07, 0.2), rng.uniform(0.85, 1.3)
    for _ in range(2 * count_up_to(rng, 14) - 1):
        center = np.r_[rng.uniform(-0.4, 0.4, 2), 1] * rng.uniform(0.9, 1.5)
        half, turn = size * rng.lognormal(-0.2, 0.35, 3), rotation(rng, 3)
        if any(np.linalg.norm(center - c) < room * (half.mean() + r) * 1.2 for c, r in placed):
            continue
        ways, eye = rays @ turn / half, -center @ turn / half
        if rng.random() < 0.6:
            ends = np.sort([(-1 - eye) / ways, (1 - eye) / ways], axis=0)
            enters = np.where(ends[0].max(1) < ends[1].min(1), ends[0].max(1), np.inf)
        else:
            a, b = (ways**2).sum(1), ways @ eye
            root = b**2 - a * (eye @ eye - 1)
            enters = np.where(root > 0, (-b - np.sqrt(abs(root))) / a, np.inf)
        labels[enters < depth] = len(placed)
        depth = np.minimum(depth, enters)
        placed.append((center, half.mean()))
    seen = np.isfinite(depth)
    depth = rng.normal(depth[seen], scale(rng, 0.05, 0.8) / across)
    if rng.random() < 0.5:  # A depth camera rounds z.
        step = scale(rng, 0.3, 1.5) / across / rays[seen, 2]
        depth = np.round(depth / step) * step
    return by_label(rays[seen] * depth[:, None], labels[seen], 12) or picture(rng)


def picture(rng: Random) -> list[Array]:
    """The place and color of each pixel, in regions with shading and texture."""
    side, count = whole(rng, 35, 120), count_up_to(rng, 8)
    places = np.indices((side, side)).reshape(2, -1).T / side
    regions = cKDTree(rng.random((count, 2))).query(places)[1]
    light = 1 + (places - 0.5) @ rng.normal(0, pick(rng, 0.05, 0.3), 2)
    palette = rng.uniform(30, 220, (count, 3))
    image = (palette[regions] * light[:, None]).reshape(side, side, 3)
    texture = ndimage.gaussian_filter(rng.normal(size=image.shape), (scale(rng, 0.3, 3),) * 2 + (0.8,))
    image += texture / texture.std() * pick(rng, 0, scale(rng, 0.5, 4), scale(rng, 2, 15))
    image = ndimage.gaussian_filter(image, (pick(rng, 0, 0.6),) * 2 + (0,))
    return by_label(np.c_[places * side * scale(rng, 0.15, 1.5), image.reshape(-1, 3).round()], regions, 12)


def towns(rng: Random) -> list[Array]:
    """Places on a map: very unequal in size and spread, far apart, and each with streets or a long tail."""
    parts: list[Array] = []
    placed: list[tuple[Array, float]] = []
    variety, room = pick(rng, 0.3, 1), scale(rng, 2.5, 10)
    for size in np.clip(whole(rng, 20, 200) * rng.lognormal(0, 1, count_up_to(rng, 20)), 8, 2000).astype(int):
        spread, center = rng.lognormal(0, variety), rng.normal(size=2)
        while any(np.linalg.norm(center - c) < room * (spread + s) for c, s in placed):
            center = 1.2 * center + rng.normal(size=2)
        placed.append((center, spread))
        if rng.random() < 0.4:
            track = ndimage.gaussian_filter1d(rng.normal(size=(60, 2)), 2, axis=0).cumsum(0)
            x = stroke(rng, (track - track.mean(0)) / track.std(0).max(), scale(rng, 0.03, 0.4), True)(size)
        else:
            x = cloud(rng, "student", size, 2) * rng.lognormal(0, pick(rng, 0, 0.7), (size, 1)) * 0.7
        parts.append(center + spread * x)
    return parts
