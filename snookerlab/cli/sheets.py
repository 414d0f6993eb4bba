"""The commands that write a sheet to print: `drills` and `quiz`."""

from pathlib import Path
from typing import Any

import click

import snookerlab as sl
from snookerlab.cli.inputs import hand_option, holds_a_code, player_named, preset_or_file
from snookerlab.cli.outputs import Outputs
from snookerlab.common.text import file_stem


@click.command()
@click.argument("focus", default="black")
@click.option("--player", default="club", show_default=True, help="A preset or a saved player.")
@hand_option
@click.option("--success", default=0.6, show_default=True, help="The share of tries to make.")
@click.option("--count", type=int, help="How many tasks.  [default: 8]")
@click.option("--minutes", type=float, help="The time to fill, in place of a count.")
@click.option("--ladder", is_flag=True, help="Marks to climb up and down.")
@click.option("--mirrored", is_flag=True, help="On the other side of the table.")
@click.option("--table", help="A preset or a saved table.")
@click.option("--seed", default=1, show_default=True, help="Another seed gives other tasks.")
@click.option("--routine", help="Print this routine, or routine file, in place of a drill.")
@click.option("--paper", default="A4", show_default=True, help="A4 or Letter.")
@click.option("--large", is_flag=True, help="Two tasks a page.")
@click.option("-o", "--output", help="A .pdf, .png or .svg file.  [default: its name, as PDF]")
def drills(
    focus: str,
    player: str,
    left_handed: bool | None,
    table: str | None,
    mirrored: bool,
    routine: str | None,
    paper: str,
    large: bool,
    output: str | None,
    **options: Any,
) -> None:
    """Write a drill's sheet, and beside it the drill's own file, for `log` to find.

    FOCUS is a colour, long, cuts, middles, cushion, stun, screw, follow, side, position,
    rest, doubles, plants, cannons, pack, break, safety, "shots to nothing", snookers or escapes.
    To print a drill again, give its code or its file. With --routine, a --player sets the pass
    mark.
    """
    on = preset_or_file(sl.Table, table) if table else None
    outputs = Outputs(drill=focus, routine=routine, player=player, table=table)
    if routine:
        chosen = preset_or_file(sl.Routine, routine)
        chosen, output = chosen.on(on or chosen.table), output or f"{file_stem(chosen.name)}.pdf"
        if _given("player"):
            chosen = chosen.for_player(player_named(player, left_handed))
        wrote = outputs.picture(output)
        chosen.sheet(output, paper=paper)
        click.echo(f"{chosen.words}\n{wrote}")
        return
    if (coded := holds_a_code(focus, "DRL")) or focus.lower().endswith(".toml"):
        if unused := [f"--{name}" for name in ("player", "table", *options) if _given(name)]:
            click.echo(f"Not used, as this drill is already made: {', '.join(unused)}.", err=True)
        drill = sl.Drill.from_code(focus) if coded else sl.Drill.load(focus)
    else:
        who = player_named(player, left_handed)
        drill = sl.generate_drill(focus, player=who, table=on, **options)
    drill = drill.mirrored() if mirrored else drill
    output = output or f"{file_stem(drill.name)}.pdf"
    wrote = outputs.picture(output)
    drill.sheet(output, paper=paper, large=large)
    saved = Path(output).expanduser().with_name(f"{file_stem(drill.name)}.toml")
    if saved.exists():
        click.echo(f"{drill.words}\n{wrote}\n{saved} was there already, and is kept.")
    else:
        drill.save(saved)
        click.echo(f"{drill.words}\n{wrote}\nWrote {saved}")


@click.command()
@click.argument("kind", default="angles")
@click.option("--count", default=8, show_default=True, help="How many questions.")
@click.option("--player", default="club", show_default=True, help="A preset or a saved player.")
@hand_option
@click.option("--table", help="A preset or a saved table.")
@click.option("--seed", default=0, show_default=True, help="Another seed gives other questions.")
@click.option("--paper", default="A4", show_default=True, help="A4 or Letter.")
@click.option("-o", "--output", default="quiz.pdf", show_default=True, help="Or .png or .svg.")
def quiz(
    player: str,
    left_handed: bool | None,
    table: str | None,
    paper: str,
    output: str,
    **options: Any,
) -> None:
    """Write a quiz, with the answers at the back. KIND is angles or choices."""
    wrote = Outputs(player=player, table=table).picture(output)
    on = preset_or_file(sl.Table, table) if table else None
    made = sl.quiz(player=player_named(player, left_handed), table=on, **options)
    made.sheet(output, paper=paper)
    click.echo(f"{made.words}\n{wrote}")


def _given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT
