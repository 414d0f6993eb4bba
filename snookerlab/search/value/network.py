"""A small neural network: what the lie of the balls adds to the log odds of winning.

It is a multilayer perceptron with two hidden layers of rectified linear units.
`benchmarks/learn_value.py` trains it. It is evaluated here and not by BLAS, whose rounding depends
on how many positions are sent together.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.physics.kernel.jit import compiled, folded
from snookerlab.physics.kernel.records import Record
from snookerlab.physics.loader import EntryPoint, Function, array_of

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

Singles = NDArray[np.float32]


class Network(NamedTuple):
    """Each layer's weights by [input, output]. The last row of each is the bias."""

    first: Singles
    second: Singles
    last: Singles

    def __call__(self, inputs: Singles) -> Singles:
        """The output for each row of `inputs`."""
        found = np.empty((len(inputs), 1), np.float32)
        hidden = (np.empty(layer.shape[1], np.float32) for layer in self[:2])
        _forward_compiled(*self, inputs, *hidden, found)
        return found[:, 0]

    @staticmethod
    def load(path: Path) -> Network:
        with np.load(path) as saved:
            return Network(*(saved[name] for name in Network._fields))


@compiled
def _layer(weights: Record, inputs: Record, outputs: Record, least: float) -> None:
    bias = weights[len(inputs)]
    for unit in range(len(outputs)):
        outputs[unit] = bias[unit]
    for index in range(len(inputs)):
        given, row = inputs[index], weights[index]
        if given > least and given != 0.0:
            for unit in range(len(outputs)):
                outputs[unit] += given * row[unit]


@folded
def forward_all(arguments: tuple[Record, ...]) -> None:
    first, second, last, inputs, wide, narrow, found = arguments
    for row in range(len(inputs)):
        _layer(first, inputs[row], wide, -np.inf)
        # Skipping the inputs below 0 is what rectifies them.
        _layer(second, wide, narrow, 0.0)
        _layer(last, narrow, found[row], 0.0)


def _forward_entry(digest: str) -> Function:
    def forward(arguments: Any) -> None:
        if digest:
            forward_all(arguments)

    return forward


_MATRIX, _VECTOR = array_of(np.float32, 2), array_of(np.float32)
_forward_compiled = EntryPoint(
    _forward_entry, (*[_MATRIX] * 4, _VECTOR, _VECTOR, _MATRIX), __file__
)

_ON_TRIAL: ContextVar[Network | None] = ContextVar("network", default=None)


@cache
def _shipped() -> Network:
    return Network.load(WEIGHTS_FILE)


def network() -> Network:
    return _ON_TRIAL.get() or _shipped()


@contextmanager
def using(other: Network) -> Iterator[None]:
    """Have this thread value positions with another network, as training does."""
    token = _ON_TRIAL.set(other)
    try:
        yield
    finally:
        _ON_TRIAL.reset(token)
