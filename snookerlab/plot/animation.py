"""A shot as a looping GIF."""

import io

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from snookerlab.common.display import Animation
from snookerlab.common.errors import SnookerError
from snookerlab.physics.result import Result
from snookerlab.plot.style import house_style
from snookerlab.plot.table import PATHS, draw_ball, draw_table
from snookerlab.plot.theme import as_theme

_FRAME_MS = 40
_MOST_FRAMES = 400
_PAUSE_MS = 900


def animate(result: Result, theme: str, view: str) -> Animation:
    """Render the shot in real time, with fewer frames a second if it is very long."""
    colours, table = as_theme(theme, view), result.position.table
    if colours.down_the_cue:
        raise SnookerError('An animation is seen from above. Use view="cue" with plot or export.')
    moving = float(result.events.time.iloc[-1])
    step = _FRAME_MS * int(moving * 1000 / _FRAME_MS / _MOST_FRAMES + 1)
    times = np.arange(0, moving + step / 1000, step / 1000)
    places = {ball: result.states(ball, times)[:, :2] for ball in result.position}
    with house_style():
        canvas = FigureCanvasAgg(Figure((3.4, 6.3), dpi=96, facecolor="white"))
        ax = canvas.figure.add_axes((0, 0, 1, 1))
        draw_table(table, ax, colours)
        canvas.draw()
    empty_table = canvas.copy_from_bbox(canvas.figure.bbox)
    (trail,) = ax.plot([], [], color=colours.on_cloth, lw=0.8, zorder=PATHS)
    discs = {ball: draw_ball(ax, ball, (0, 0), table.ball_radius, flat=True) for ball in places}
    corners = np.union1d(times, result.events.time)
    white = result.states("white", corners)[:, :2]

    frames: list[Image.Image] = []
    for index, now in enumerate(times):
        canvas.restore_region(empty_table)
        trail.set_data(*white[corners <= now].T)
        ax.draw_artist(trail)
        for ball, disc in discs.items():
            if not np.isnan(places[ball][index, 0]):
                disc.set_center(places[ball][index])
                ax.draw_artist(disc)
        frame = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        # Give every frame the same palette, so that the GIF stores only the pixels that change.
        first = frames[0] if frames else frame.quantize(255, method=Image.Quantize.MAXCOVERAGE)
        frames.append(frame.quantize(palette=first, dither=Image.Dither.NONE))
    waits = [step] * len(frames)
    waits[0] = waits[-1] = _PAUSE_MS
    buffer = io.BytesIO()
    frames[0].save(buffer, "GIF", save_all=True, append_images=frames[1:], duration=waits, loop=0)
    return Animation(result.words, buffer.getvalue())
