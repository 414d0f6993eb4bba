"""Trains the value of a position by self-play, and writes the weights that snookerlab ships.

Each generation plays runs of strokes, with the newest network against the one before, and then fits
another to all the runs so far by fitted TD(λ). Training ends when the newest has twice running
failed to beat the one before it. All is kept in a folder, so it can be stopped and carried on.

From Python, `learn(folder, executor=...)` takes any executor whose workers can import this folder.
"""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from harness import destination, sized
from scipy import special
from sklearn.neural_network import MLPRegressor
from value_games import STROKES, Examples, played_run

from snookerlab.common.workers import Workers
from snookerlab.search.value.inputs import NAMES
from snookerlab.search.value.network import WEIGHTS_FILE, Network

HIDDEN = (64, 32)
TRACE = 0.3  # λ: how much of what is learned at the next stroke is also put down to this one
FADING = 0.9  # each generation's examples count for this share of the next one's
WEIGHT_DECAY = 24  # over the root of the number of examples
WILDEST = 3.0  # stakes; a larger error counts as this
EPOCHS = 3  # between one working out of the targets and the next


def knowing_nothing():
    """A network that adds nothing to the chain."""
    sizes = zip((len(NAMES), *HIDDEN), (*HIDDEN, 1), strict=True)
    return Network(*(np.zeros((given + 1, made), np.float32) for given, made in sizes))


def outputs(network, inputs):
    """The network's outputs by matrix products, which are quicker for millions of rows."""
    flat, found = inputs.reshape(-1, inputs.shape[-1]), []
    for rows in np.array_split(flat, len(flat) // 4096 + 1):
        for layer in network[:2]:
            rows = np.maximum(rows @ layer[:-1] + layer[-1], 0)
        found.append(rows @ network.last[:-1] + network.last[-1])
    return np.concatenate(found).reshape(inputs.shape[:-1])


def surprises(network, examples):
    """Each position's value, and by how much the mean value after its stroke is higher."""
    chances = special.expit(examples.prior + examples.stake * outputs(network, examples.inputs))
    chances = np.where(examples.mine, chances, 1 - chances)
    return chances[:, 0], chances[:, 1:].mean(axis=1) - chances[:, 0]


def traced(errors, examples):
    """Add to each error a fading share of those that follow, as TD(λ) does.

    Each error is a mean over many attempts, so the luck of the one that was played drops out.
    """
    found, signs = errors.copy(), 1 - 2 * examples.side
    for n in np.flatnonzero(examples.follows)[::-1]:
        found[n - 1] += TRACE * signs[n - 1] * signs[n] * found[n]
    return found


def _mean_of(networks):
    """Averaging the weights along the way (Polyak averaging) cancels the optimiser's jitter."""
    return Network(*(np.mean(layers, axis=0) for layers in zip(*networks, strict=True)))


class Learner:
    """Fits the network by iteratively reweighted least squares, on the scale of its output."""

    def __init__(self, inputs):
        self.mean, self.spread = inputs.mean(axis=0), inputs.std(axis=0) + np.float32(0.05)
        self.rng = np.random.default_rng(0)
        self.model = MLPRegressor(
            hidden_layer_sizes=HIDDEN, batch_size=min(256, len(inputs) // 4), random_state=0
        )
        # The library's first weights are too large for a correction that starts near nothing.
        self.model.partial_fit(np.zeros_like(inputs), np.zeros(len(inputs), np.float32))
        for weights in (*self.model.coefs_, *self.model.intercepts_):
            weights *= 0.3

    def fit(self, network, examples, weights, rounds):
        inputs, stake = examples.inputs[:, 0], examples.stake[:, 0]
        scaled, wanted = (inputs - self.mean) / self.spread, stake > 0
        self.model.alpha = WEIGHT_DECAY / np.sqrt(len(scaled))
        fits = []
        for _ in range(rounds):
            chance, errors = surprises(network, examples)
            variance = chance * (1 - chance)
            steps = traced(errors, examples) / (variance * stake + 1e-12)
            targets = outputs(network, inputs) + steps.clip(-WILDEST, WILDEST).astype(np.float32)
            # A frame that is all but decided says little, and says it noisily.
            counts = weights * (4 * variance) ** 0.75 * wanted
            for _ in range(EPOCHS):
                for part in np.array_split(self.rng.permutation(len(scaled)), 4):
                    self.model.partial_fit(scaled[part], targets[part], counts[part] + 1e-9)
                    fits.append(self.network())
            network = _mean_of(fits[-8:])
        return _mean_of(fits[len(fits) * 2 // 3 :])

    def network(self):
        weights, biases = [*self.model.coefs_], [*self.model.intercepts_]
        weights[0] = weights[0] / self.spread[:, None]
        biases[0] = biases[0] - self.mean @ weights[0]
        return Network(
            *(np.vstack(each).astype("f4") for each in zip(weights, biases, strict=True))
        )


def edge(network, examples):
    """How much of the frame the newest network gains on the last in a run, and the standard error.

    Runs come in pairs with the same players, rules and table, and the newest plays each side once.
    Adding up what each choice gained, as `network` judges it, gives the result without the luck.
    """
    gains = (surprises(network, examples)[1] * (1 - 2 * examples.side)).reshape(-1, 2, STROKES)
    pairs = gains.sum(axis=2) @ [0.5, -0.5]
    return pairs.mean(), pairs.std() / np.sqrt(len(pairs))


def joined(parts):
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def generation(folder, number, networks, pairs, workers):
    """The examples from one generation's runs, which are played unless the folder has them."""
    kept = folder / f"examples{number}.npz"
    if not kept.exists():
        seeds = range(number * 100_000, number * 100_000 + pairs)
        jobs = [(seed, twin, networks[:: 1 - 2 * twin]) for seed in seeds for twin in (0, 1)]
        choices, examples = zip(*workers.map(played_run, jobs, len(jobs)), strict=True)
        (folder / f"choices{number}.pickle").write_bytes(pickle.dumps(choices))
        np.savez(kept, **joined(examples)._asdict())
    with np.load(kept) as saved:
        return Examples(**saved)


def learn(folder, *, generations=20, pairs=100, patience=2, executor=None):
    folder.mkdir(parents=True, exist_ok=True)
    networks, parts, learner, failures = [knowing_nothing()] * 2, [], None, 0
    for number in range(generations):
        parts.append(generation(folder, number, networks[:-3:-1], pairs, Workers(None, executor)))
        kept = folder / f"network{number}.npz"
        if not kept.exists():
            examples, rounds = joined(parts), sized(6 if learner else 24, tiny=1)
            learner = learner or Learner(examples.inputs[:, 0])
            weights = np.repeat(FADING ** np.arange(number, -1, -1), [len(p.side) for p in parts])
            fitted = learner.fit(networks[-1], examples, weights / weights.mean(), rounds)
            np.savez(kept, **fitted._asdict())
        networks.append(Network.load(kept))
        gain, error = edge(networks[-1], parts[-1])
        unseen = surprises(networks[-2], parts[-1])[1]
        print(
            f"Generation {number}: {len(unseen)} strokes, within {100 * unseen.std():.2f} points;"
            f" it gained {100 * gain:+.2f} ± {100 * error:.2f} points a run on the last",
            flush=True,
        )
        failures = failures + 1 if number and gain < error else 0
        if failures == patience:
            break
    return networks[-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, default=destination(Path("value-training")))
    parser.add_argument("--generations", type=int, default=sized(20, tiny=2), help="at most")
    parser.add_argument("--pairs", type=int, default=sized(100, tiny=1), help="of runs in each")
    parser.add_argument(
        "--patience", type=int, default=2, help="failures running, at which to stop"
    )
    asked = parser.parse_args()
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        best = learn(
            asked.keep,
            generations=asked.generations,
            pairs=asked.pairs,
            patience=asked.patience,
            executor=pool,
        )
    np.savez(destination(WEIGHTS_FILE), **best._asdict())
