"""The `snookerlab report` command, which draws one pot's chances, or a film's strokes."""

from contextlib import suppress
from pathlib import Path

import click

import snookerlab as sl
from snookerlab.cli.inputs import hand_option, holds_a_code, player_named, preset_or_file
from snookerlab.cli.outputs import Outputs
from snookerlab.video.limits import SUFFIXES as FILM_SUFFIXES
from snookerlab.vision.limits import SUFFIXES as PICTURE_SUFFIXES


@click.command()
@click.argument("position")
@click.option("--ball", help="The ball to pot.  [default: the easiest]")
@click.option("--pocket", help="The pocket.  [default: the easiest]")
@click.option("--player", default="club", show_default=True, help="A preset or a saved player.")
@hand_option
@click.option("--table", help="A preset or a saved table, in place of the position's own.")
@click.option("--reds", type=int, help="How many reds a picture has.  [default: as seen]")
@click.option("--side", default=0.0, help="-1 (left) to 1 (right).")
@click.option("--top", default=0.0, help="-1 (screw) to 1 (follow).")
@click.option("--theme", type=click.Choice(["cloth", "print"]), default="cloth", show_default=True)
@click.option(
    "--view", default="baulk", show_default=True, help="baulk, tv for the black end, or cue."
)
@click.option("-o", "--output", help="A .png, .pdf or .svg file.  [default: NAME-report.png]")
def report(
    position: str,
    ball: str | None,
    pocket: str | None,
    player: str,
    left_handed: bool | None,
    table: str | None,
    reds: int | None,
    side: float,
    top: float,
    theme: str,
    view: str,
    output: str | None,
) -> None:
    """Write a pot's paths and map. POSITION is a TOML or CSV file, a picture or a position code.

    For a film, write each of its strokes instead, and say where position was lost.
    """
    on, who = preset_or_file(sl.Table, table) if table else None, player_named(player, left_handed)
    outputs = Outputs(position=position, player=player, table=table)
    if Path(position).suffix.lower() in FILM_SUFFIXES:
        if ball or pocket or reds is not None or side or top or view == "cue":
            raise sl.SnookerError("A film takes no --ball, --pocket, --reds, spin or --view cue.")
        output = output or f"{Path(position).stem}-report.png"
        wrote = outputs.picture(output)
        film = sl.read_video(position, on)
        film.export(output, theme=theme, view=view)
        click.echo("\n".join([*_film_in_words(film, who), wrote]))
        return
    if holds_a_code(position, "POS"):
        balls, name = sl.Position(sl.Position.from_code(position), on), "position"
    elif Path(position).suffix.lower() in PICTURE_SUFFIXES:
        seen = sl.read_picture(position, on, reds=reds)
        balls, name = seen.position, Path(position).stem
        click.echo(seen.words)
    else:
        balls, name = sl.Position.load(position, table=on), Path(position).stem
    output = output or f"{name}-report.png"
    wrote = outputs.picture(output)
    pots = sl.pot_map(balls, ball, pocket, player=who, side=side, top=top)
    pots.export(output, theme=theme, view=view)
    click.echo(f"{pots.words}\n{wrote}")


def _film_in_words(film: "sl.Film", player: "sl.Player") -> list[str]:
    lines = [film.words, *(stroke.words for stroke in film.strokes)]
    with suppress(sl.SnookerError):  # there may be no pot
        lines.append(f"Position was worst after this pot. {film.lost_position(player).words}")
    return lines
