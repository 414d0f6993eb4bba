"""What must hold of every shot, checked from its paths alone."""

import numpy as np

import snookerlab as sl

BALL_MASS = 0.1406  # kg


def audit(result):
    """Fail on NaN, escape, overlap above 0.01 mm or a rise in energy above 1e-6 J."""
    table, radius = result.position.table, result.position.table.ball_radius
    assert result.ok
    events = np.unique(result.events.time)
    times = np.unique(
        np.r_[events, (events[1:] + events[:-1]) / 2, np.linspace(0, result.duration, 300)]
    )
    states = np.array([result.states(ball, times) for ball in result.position])
    for ball, rows in zip(result.position, states, strict=True):
        assert ball in result.potted or np.isfinite(rows).all(), ball

    moving = (states[..., 2:4] ** 2).sum(axis=-1) / 2
    spinning = (states[..., 4:] ** 2).sum(axis=-1) * radius**2 / 5
    energy = BALL_MASS * np.nansum(moving + spinning, axis=0)
    assert (energy - np.minimum.accumulate(energy)).max() < 1e-6
    assert energy[-1] < 1e-12

    x, y = states[..., 0], states[..., 1]
    for index in range(1, len(states)):
        assert not (np.hypot(x[:index] - x[index], y[:index] - y[index]) < 2 * radius - 1e-5).any()
    for cushion in table.cushions:
        assert not (cushion.distance(x, y) < radius - 1e-5).any()
    assert set(result.final) | set(result.potted) == set(result.position)  # which checks each place


def scattered(rng, table=None, balls=22):
    """Balls anywhere, about a third of them touching a cushion or another ball."""
    position = sl.Position({}, table)
    size, radius = (
        np.array([position.table.width, position.table.length]),
        position.table.ball_radius,
    )
    for name in list(sl.Position.opening())[:balls]:
        while name not in position:
            place, kind = rng.uniform(radius, size - radius), rng.random()
            if kind < 0.15:
                place[rng.integers(2)] = radius
            elif kind < 0.35 and position:
                angle = rng.uniform(0, 2 * np.pi)
                neighbour = list(position.values())[rng.integers(len(position))]
                place = neighbour + 2 * radius * np.array([np.cos(angle), np.sin(angle)])
            if position.has_room(place, ball=name):
                position = position.with_balls(**{name: place})
    return position


def any_strokes(rng, count=None):
    angle, offset = rng.uniform(0, 2 * np.pi, count), np.sqrt(rng.random(count))
    return {
        "aim": rng.uniform(0, 360, count),
        "speed": rng.uniform(0.3, 9, count),
        "side": offset * np.cos(angle),
        "top": offset * np.sin(angle),
        "elevation": rng.uniform(0, 50, count) * (rng.random(count) < 0.3),
    }
