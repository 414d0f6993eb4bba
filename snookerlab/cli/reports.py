"""The `snookerlab report` command, which draws the paths and the chances of one pot."""

from pathlib import Path

import click

import snookerlab as sl
from snookerlab.cli.inputs import hand_option, holds_a_code, player_named, preset_or_file
from snookerlab.cli.outputs import Outputs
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
    """Write a pot's paths and map. POSITION is a TOML or CSV file, a picture or a position code."""
    on = preset_or_file(sl.Table, table) if table else None
    if holds_a_code(position, "POS"):
        balls, name = sl.Position(sl.Position.from_code(position), on), "position"
    elif Path(position).suffix.lower() in PICTURE_SUFFIXES:
        seen = sl.read_picture(position, on, reds=reds)
        balls, name = seen.position, Path(position).stem
        click.echo(seen.words)
    else:
        balls, name = sl.Position.load(position, table=on), Path(position).stem
    who = player_named(player, left_handed)
    output = output or f"{name}-report.png"
    wrote = Outputs(position=position, player=player, table=table).picture(output)
    pots = sl.pot_map(balls, ball, pocket, player=who, side=side, top=top)
    pots.export(output, theme=theme, view=view)
    click.echo(f"{pots.words}\n{wrote}")
