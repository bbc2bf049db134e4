"""The small networks behind the default scorer and the combined recogniser."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clte_fast._core import network

Floats = NDArray[np.floating]
# What the kernel takes: so many classes, and hidden units in blocks of this size.
OUTPUTS, BLOCK = 8, 32


class Schedule(NamedTuple):
    epochs: int
    rate: float
    decay: float
    spread: float  # of the first weights


class Layers(NamedTuple):
    """Logits are relu(x first) second. Each matrix has a last row of biases."""

    first: Floats
    second: Floats

    @classmethod
    def fit(
        cls,
        rows: NDArray[np.float32],
        classes: NDArray[np.uint8],
        importance: NDArray[np.float32],
        schedule: Schedule,
        seed: int,
        units: int = BLOCK,
    ) -> Self:
        """Up to a block of hidden units, fitted to standardised rows from a random start."""
        random, used = np.random.default_rng(seed), np.flatnonzero(importance)
        split = (rows.shape[1] + 1) * BLOCK
        size = split + (BLOCK + 1) * OUTPUTS
        weights = random.normal(0, schedule.spread, size).astype(np.float32)
        first, second = weights[:split].reshape(-1, BLOCK), weights[split:].reshape(-1, OUTPUTS)
        first[:, units:] = 0  # a unit that never fires learns nothing
        order = np.concatenate([random.permutation(used) for _ in range(schedule.epochs)])
        network.fit(weights, rows, classes, importance, order, schedule.rate, schedule.decay)
        return cls(first[:, :units], second[[*range(units), -1]])

    @classmethod
    def blend(cls, parts: Sequence["Layers"], shares: ArrayLike | None = None) -> Self:
        """One wider network, whose logits are the weighted sum of theirs; by default, the mean."""
        shares = np.broadcast_to(1 / len(parts) if shares is None else shares, len(parts))
        seconds = [part.second * share for part, share in zip(parts, shares, strict=True)]
        second = np.vstack([*(each[:-1] for each in seconds), sum(each[-1] for each in seconds)])
        return cls(np.hstack([part.first for part in parts]), second)

    def logits(self, rows: Floats) -> Floats:
        hidden = np.maximum(rows @ self.first[:-1] + self.first[-1], 0)
        return np.asarray(hidden @ self.second[:-1] + self.second[-1])

    def weights(self, centre: Floats, scale: Floats) -> NDArray[np.float32]:
        """What the kernels take, for raw rows. The layers were fitted on standardised ones."""
        first = self.first.copy()
        first[:-1] *= scale[:, None]
        first[-1] -= (centre[:, None] * first[:-1]).sum(axis=0)
        return np.concatenate((first.ravel(), self.second.ravel()), dtype=np.float32)
