"""Scenes in many columns."""

# mypy: disable-error-code="import"
import numpy as np

from . import convex, figures
from .draw import Array, Random, count_up_to, pick, scale, sizes, spacing, unit, whole


def embeddings(rng: Random) -> list[Array]:
    """Clusters that vary along a few bent directions, with lumps in some and noise on every column."""
    columns, count, rank = whole(rng, 10, 200), count_up_to(rng, pick(rng, 12, 40, 100)), whole(rng, 2, 30)
    noise, bend, tails = scale(rng, 0.15, 3), pick(rng, 0, 0.3, 0.7), pick(rng, 0, 0.15, 0.35)
    apart, own, lumpy = scale(rng, 0.4, 1.8), rng.random(), pick(rng, 0, 0, 0.6, 0.85, 0.93)
    room = pick(rng, 1.35, 1.8, 1.8)
    spectrum = np.arange(1, rank + 1) ** -rng.uniform(0.2, 0.9)
    common, layout = rng.normal(size=(rank, columns)), rng.normal(size=(whole(rng, 3, 2 * columns), columns))
    parts: list[Array] = []
    centers = np.zeros((0, columns))
    for size in sizes(rng, count, 2500):
        latent = rng.normal(size=(size, rank))
        latent = (
            latent + bend * np.sin(latent @ rng.normal(0, 1.2 / np.sqrt(rank), (rank, rank)))
        ) * spectrum
        lumps = rng.normal(size=(1 + size // whole(rng, 6, 80), rank)) * 0.8 * np.sqrt(spectrum)
        latent = np.sqrt(1 - lumpy**2) * latent + lumpy * lumps[rng.integers(len(lumps), size=size)]
        x = latent @ (own * rng.normal(size=common.shape) + (1 - own) * common)
        x = (x / x.std() + rng.normal(0, noise, x.shape)) / np.hypot(1, noise)
        x *= rng.lognormal(rng.normal(0, 0.15), tails, (size, 1))
        center = apart * rng.normal(size=len(layout)) @ layout / np.sqrt(len(layout))
        for _ in range(40):  # Outward, until the line to every other center has a valley.
            offsets = center - centers
            widths = (x[:60] @ offsets.T).std(0) + [(p[:60] @ d).std() for p, d in zip(parts, offsets)]
            if ((offsets**2).sum(1) > room * widths).all():
                break
            center = 1.08 * center + rng.normal(0, 0.03, columns)
        centers = np.r_[centers, [center]]
        parts.append(center + x)
    if rng.random() < 0.4:
        shift = rng.normal(0, pick(rng, 0.3, 1), columns)
        return [unit(part + shift) for part in parts]
    return parts


def documents(rng: Random) -> list[Array]:
    """Classes that are full of lumps: subjects, and threads within those, with sizes by a power law."""
    columns, count = whole(rng, 20, 128), count_up_to(rng, pick(rng, 6, 20))
    spectrum = np.arange(1, columns + 1) ** -rng.uniform(0, 0.5)
    subject, thread = scale(rng, 0.4, 1.3), scale(rng, 0.3, 1.6)
    noise, tails = np.hypot(subject, thread) * scale(rng, 0.3, 1.5), pick(rng, 0.1, 0.3)
    longest, zipf, parts = whole(rng, 3, 30), rng.uniform(0.5, 1.3), []
    # In one class alone, plain subjects would be clusters.
    subject, thread = (
        (subject, thread) if count > 1 else (0.3 * noise * rng.random(), 0.5 * noise * rng.random())
    )
    for size in sizes(rng, count, 2500, 25):
        x = rng.normal(0, noise, (size, columns)) * rng.lognormal(0, tails, (size, 1))
        threads = rng.choice(many := 1 + 3 * size // longest, size, p=falling(many, zipf / 2))
        subjects = rng.choice(some := whole(rng, 3, 30), many, p=falling(some, zipf))
        drift = rng.normal(0, subject, (some, columns)) * rng.lognormal(-0.1, 0.3, (some, 1))
        x += rng.normal(drift[subjects], thread)[threads]
        parts.append((x + rng.normal(size=columns) * max(1, np.hypot(subject, thread) / 1.6)) * spectrum)
    return [unit(part) for part in parts] if rng.random() < 0.7 else parts


def falling(count: int, power: float) -> Array:
    shares = np.arange(1, count + 1) ** -power
    return shares / shares.sum()


def faces(rng: Random) -> list[Array]:
    """Many classes of like size, some of them akin, that all vary along a few strong directions."""
    columns, count, rank = whole(rng, 20, 128), whole(rng, 8, 80), whole(rng, 2, 10)
    usual, variety = whole(rng, 8, max(12, 1800 // count)), pick(rng, 0, 0, 0.3)
    spectrum = np.arange(1, columns + 1) ** -rng.uniform(0.3, 0.8)
    kin = rng.normal(0, pick(rng, 0, 0.7, 1.3), (1 + count // whole(rng, 2, 8), columns))
    shared, noise, pose = rng.normal(size=(rank, columns)), scale(rng, 0.35, 1), scale(rng, 0.2, 0.9)
    parts = []
    for size in np.maximum(usual * rng.lognormal(0, variety, count), 6).astype(int):
        turns = rng.normal(size=(size, rank)) @ rng.normal(shared, 0.7) * pose / np.sqrt(rank)
        center = rng.normal(kin[rng.integers(len(kin))], 1)
        parts.append((center + turns + rng.normal(0, noise * rng.lognormal(0, 0.2), turns.shape)) * spectrum)
    return parts


def lifted(rng: Random) -> list[Array]:
    """A scene in few dimensions, laid flat or bent into many columns, as views of a turning object are."""
    parts = [part[:1000] for part in pick(rng, convex.blobs, figures.pushed, figures.nested)(rng)]
    points, columns = np.vstack(parts), whole(rng, 17, 64)
    waves = rng.normal(0, scale(rng, 0.05, 1.5) / points.std(0).max(), (points.shape[1], columns))
    phases = rng.uniform(0, 2 * np.pi, columns)
    return [np.cos(part @ waves + phases) for part in parts]


def throng(rng: Random) -> list[Array]:
    """Tens of thousands of rows, in whose thin tails some small knots are bound to form."""
    columns = whole(rng, 6, 32)
    count = count_up_to(rng, 20)
    shares = rng.dirichlet([pick(rng, 1, 5)] * count)
    return convex.packed(rng, columns, 20 + (whole(rng, 10_000, 90_000) * shares).astype(int))


def voices(rng: Random) -> list[Array]:
    """Unit vectors in groups of falling size, where all share some directions of nuisance."""
    columns, count, rank = whole(rng, 64, 256), count_up_to(rng, 15), whole(rng, 5, 40)
    shares = rng.uniform(0.6, 1) ** np.arange(count)
    counts = np.maximum(whole(rng, 150, 2500) * shares / shares.sum(), 4).astype(int)
    noise, nuisance = scale(rng, 0.6, 2), rng.normal(0, rng.uniform(0.3, 1) / np.sqrt(rank), (rank, columns))
    parts = []
    for size in counts:
        x = rng.normal(size=(size, columns)) + rng.normal(size=(size, rank)) @ nuisance
        parts.append(unit(rng.normal(size=columns) + noise * x * rng.lognormal(0, 0.2, (size, 1))))
    return parts


def conversation(rng: Random) -> list[Array]:
    """Speakers whose rows come in turns. A turn is tight, and lies nearest to its speaker's others."""
    columns, alike, spread = whole(rng, 32, 256), rng.uniform(0.3, 0.9), rng.uniform(0.6, 1.3)
    usual, variety, parts = whole(rng, 4, 14), pick(rng, 0, 0.5), []
    count = pick(rng, 1, whole(rng, 2, 8))
    for _ in range(count):
        lengths = np.ceil(usual * rng.lognormal(0, variety, whole(rng, 8 if count == 1 else 3, 30))).astype(
            int
        )
        turns = rng.normal(0, np.sqrt(alike), (len(lengths), columns)).repeat(lengths, 0)
        parts.append(unit(rng.normal(size=columns) + spread * rng.normal(turns, np.sqrt(1 - alike))))
    return parts


def topics(rng: Random) -> list[Array]:
    """Round clusters far apart, down to a few rows each and very unequal."""
    columns, count, noise = whole(rng, 12, 256), pick(rng, 1, 2, 2, 3, 4, 6, 8, 12), scale(rng, 0.3, 1.2)
    noise *= min(1, np.sqrt(columns / 100))
    counts = sizes(rng, count, pick(rng, 60, 100, 400, 2000), 5)
    if count > 1 and rng.random() < 0.2:
        counts = rng.integers(4, 8, count)
    parts = [rng.normal(rng.normal(size=columns), noise, (size, columns)) for size in counts]
    return [unit(part) for part in parts] if rng.random() < 0.5 else parts


def padded(rng: Random) -> list[Array]:
    """A scene in few dimensions, or one long cluster, beside columns of noise."""
    if rng.random() < 0.3:
        parts, noise = [rng.normal(size=(whole(rng, 60, 5000), whole(rng, 1, 3)))], scale(rng, 0.02, 1)
    else:
        parts = [part[:2000] for part in pick(rng, convex.blobs, figures.pushed, figures.nested)(rng)]
        noise = float(np.median([spacing(part) for part in parts])) * scale(rng, 0.2, 1.2)
        if len(parts) > 1 and rng.random() < 0.5:  # Or as much as the gaps can bear.
            gap = min(gap_between(a, b) for i, a in enumerate(parts[:8]) for b in parts[:i])
            noise = max(noise, gap * rng.uniform(0.08, 0.25))
    extra = whole(rng, 3, 50)
    return [np.c_[part, rng.normal(0, noise * (5 / extra) ** 0.25, (len(part), extra))] for part in parts]


def gap_between(a: Array, b: Array) -> float:
    return float(np.linalg.norm(a[:100, None] - b[:100], axis=2).min())
