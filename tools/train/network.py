"""Fits one table of the judge: rectified layers, the logistic loss, and Adam with weight decay."""

# mypy: disable-error-code="import"
import numpy as np
from scenes.draw import Array, Random

BATCH, RATE, DECAY = 512, 4e-3, 0.05

# The share of the first layer that each pair goes without. It steadies the judge on data unlike the scenes.
DROPOUT = 0.15

# Input without coordinates has no lines, and the judge skips them for plain cases.
SHARE_WITHOUT_LINES = 0.3

# Noise on the features, in deviations. Those of the whole data get more, or they would name the scene.
NOISE = {"data": 0.3, "flag": 0.0}
OTHER_NOISE = 0.075


def layers_of(table: Array, widths: list[int]) -> list[Array]:
    """Views of a table. Each layer's first row is its biases."""
    ends = np.cumsum([(inputs + 1) * units for inputs, units in zip(widths, widths[1:])])
    return [part.reshape(-1, units) for part, units in zip(np.split(table, ends[:-1]), widths[1:])]


def activations(layers: list[Array], features: Array, kept: Array) -> list[Array]:
    """The input of each layer, and last the logits. `kept` scales the units of the first."""
    values = [features]
    for layer in layers:
        sums = values[-1] @ layer[1:] + layer[0]
        values.append(sums if layer is layers[-1] else np.maximum(sums, 0))
        if layer is layers[0]:
            values[-1] *= kept
    return values


def probability(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def fit(
    rng: Random, features: Array, targets: Array, names: list[str], widths: list[int], steps: int
) -> Array:
    """A table for the features as the library gives them."""
    groups = [name.split(".")[0] for name in names]
    first_line = groups.index("line")
    mean, deviation = features.mean(0, dtype=float), np.maximum(features.std(0, dtype=float), 0.2)
    mean[first_line:] = 0  # So that zero still means unknown.
    standard = (features - mean.astype(np.float32)) / deviation.astype(np.float32)
    amounts = [
        0 if name.endswith(".known") else NOISE.get(group, OTHER_NOISE) for name, group in zip(names, groups)
    ]
    noise = (rng.normal(size=(64 * BATCH, len(names))) * amounts).astype(np.float32)

    kept = ((rng.random((64 * BATCH, widths[1])) >= DROPOUT) / (1 - DROPOUT)).astype(np.float32)

    table = np.zeros(sum((inputs + 1) * units for inputs, units in zip(widths, widths[1:])), np.float32)
    slope, momentum, energy = (np.zeros_like(table) for _ in range(3))
    layers, slopes = layers_of(table, widths), layers_of(slope, widths)
    for layer in layers:
        layer[1:] = rng.normal(0, len(layer) ** -0.5, layer[1:].shape)
    for step in range(1, steps + 1):
        rows = rng.integers(len(targets), size=BATCH)
        batch = standard[rows] + noise[rng.integers(63 * BATCH) :][:BATCH]
        batch[: int(SHARE_WITHOUT_LINES * BATCH), first_line:] = 0
        values = activations(layers, batch, kept[rng.integers(63 * BATCH) :][:BATCH])
        error = (probability(values[-1]) - targets[rows, None]) / BATCH
        for layer, own, inputs in zip(layers[::-1], slopes[::-1], values[-2::-1]):
            own[0], own[1:] = error.sum(0), inputs.T @ error
            if layer is not layers[0]:
                error = error @ layer[1:].T * (inputs > 0)
            if layer is layers[1]:
                error /= 1 - DROPOUT
        momentum += 0.1 * (slope - momentum)
        energy += max(0.002, 1 / step) * (slope**2 - energy)
        rate = RATE * min(step / 200, 1 - step / (steps + 1))
        table -= rate * (momentum / (np.sqrt(energy) + 1e-8) + DECAY * table)
        table[abs(table) < 1e-12] = 0  # Denormal numbers are slow.
        momentum[abs(momentum) < 1e-20] = 0

    layers[0][1:] /= deviation[:, None]
    layers[0][0] -= mean @ layers[0][1:]
    return table.round(4)
