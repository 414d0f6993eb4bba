"""The commands of a course of lessons: `assess`, `plan` and `log`."""

from pathlib import Path
from typing import Any

import click

import snookerlab as sl
from snookerlab.cli.inputs import hand_option, preset_or_file
from snookerlab.cli.outputs import Outputs
from snookerlab.common.text import file_stem


@click.command()
@click.argument("file")
@click.option("--player", help="One player's tab.  [default: each in turn]")
@click.option("--routine", help="One routine.  [default: all]")
@click.option("--routines", help="The folder of your routines and drills.  [default: the log's]")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HOLDS=HEADING",
    help="Name a column whose heading is not known, as in player=Socio. May be repeated.",
)
@click.option("--day-first/--month-first", default=None, help="For dates such as 03/02/25.")
@click.option("--table", help="A preset or a saved table, for --save-player.")
@hand_option
@click.option("--save-player", metavar="FILE", help="Fit a player, to use with drills --player.")
@click.option("--blank", is_flag=True, help="Write FILE as a new log to fill in.")
@click.option("-o", "--output", help="Draw the progress in a .png, .pdf or .svg file.")
def log(
    file: str,
    player: str | None,
    routine: str | None,
    routines: str | None,
    columns: tuple[str, ...],
    day_first: bool | None,
    table: str | None,
    left_handed: bool | None,
    save_player: str | None,
    blank: bool,
    output: str | None,
) -> None:
    """Read a CSV, xlsx or ods practice log, and say what it shows. The log is never changed."""
    if blank:
        sl.blank_log(file)
        click.echo(f"Wrote {file}")
        return
    source, outputs = Path(file).expanduser().resolve(), Outputs(log=file, table=table)
    drew = output and outputs.picture(output)
    saved = save_player and outputs.document(save_player, "player", sl.Player.load)
    if not all("=" in column for column in columns):
        raise sl.SnookerError("--column takes what it holds and its heading, as in player=Socio.")
    named = dict(column.split("=", 1) for column in columns)
    whole = sl.read_log(
        file, routines=routines or source.parent, day_first=day_first, columns=named
    )
    click.echo("\n".join([whole.words, *map(str, whole.problems)]))
    whole = whole if player is None else whole.of(player)
    for name in whole.players:
        progress = whole.of(name).progress(routine)
        rows = progress.to_dataframe().drop(columns=["change", "give_or_take"]).round(2)
        click.echo(f"\n{name}\n{rows.to_string(index=False, na_rep='')}\n{progress.words}")
    if output:
        whole.progress(routine).export(output)
        click.echo(drew)
    if save_player:
        on = preset_or_file(sl.Table, table) if table else None
        fit = sl.fit_player(whole, table=on, left_handed=left_handed)
        fit.player.save(save_player)
        click.echo(f"{fit.words}\n{saved}")


@click.command()
@click.argument("source", default="club")
@click.option("--weeks", default=4, show_default=True)
@click.option("--minutes", default=60.0, show_default=True, help="For each visit.")
@click.option("--visits", default=1, show_default=True, help="How many there are in a week.")
@hand_option
@click.option("--player", help="One player of the log.  [default: each in turn]")
@click.option("--table", help="A preset or a saved table.")
@click.option("--seed", default=1, show_default=True, help="Another seed gives other tasks.")
@click.option("--paper", default="A4", show_default=True, help="A4 or Letter.")
@click.option("-o", "--output", default="plans", show_default=True, help="The folder to write in.")
def plan(
    source: str, player: str | None, table: str | None, paper: str, output: str, **options: Any
) -> None:
    """Write weeks of practice for each pupil: a PDF, and a blank log to match.

    SOURCE is a practice log, a saved player or a preset.
    """
    from snookerlab.training.lessons.practice_plan import check_no_log_in

    path, pupils = Path(source).expanduser(), {}
    if path.suffix.lower() in ("", ".toml"):
        pupils[path.stem] = preset_or_file(sl.Player, source)
    else:
        whole = sl.read_log(path, routines=path.resolve().parent)
        click.echo("\n".join([whole.words, *map(str, whole.problems)]))
        names = whole.players or ("",) if player is None else [player]
        pupils = {name or path.stem: whole.of(name) if name else whole for name in names}
    stems = [file_stem(name) for name in pupils]
    stems = [f"{stem}-{n}" if stems.count(stem) > 1 else stem for n, stem in enumerate(stems, 1)]
    folders = [Path(output).expanduser() / stem for stem in stems]
    outputs, wrote = Outputs(source=source, table=table), {}
    for folder in folders:
        check_no_log_in(folder)
        sheet = folder / "plan.pdf"
        wrote[folder] = outputs.picture(sheet) if folder.is_dir() else f"Wrote {sheet}"
    on = preset_or_file(sl.Table, table) if table else None
    for pupil, folder in zip(pupils.values(), folders, strict=True):
        made = sl.practice_plan(pupil, table=on, **options)
        made.save(folder, paper=paper)
        click.echo(f"{made.words}\n{wrote[folder]}\nWrote {folder / 'log.xlsx'}")


@click.command()
@click.option("--minutes", default=45.0, show_default=True, help="How long the lesson is.")
@click.option("--player", default="club", show_default=True, help="A guess at their standard.")
@hand_option
@click.option("--table", help="A preset or a saved table.")
@click.option("--seed", default=1, show_default=True, help="Another seed gives other tasks.")
@click.option("--paper", default="A4", show_default=True, help="A4 or Letter.")
@click.option("-o", "--output", default="first-lesson", show_default=True, help="The folder.")
def assess(player: str, table: str | None, paper: str, output: str, **options: Any) -> None:
    """Write a first lesson, and a log to fill in. Then give that log to `plan`."""
    from snookerlab.training.lessons.practice_plan import check_no_log_in

    folder = Path(output).expanduser()
    check_no_log_in(folder)
    sheet = folder / "plan.pdf"
    wrote = (
        Outputs(player=player, table=table).picture(sheet) if folder.is_dir() else f"Wrote {sheet}"
    )
    on = preset_or_file(sl.Table, table) if table else None
    made = sl.assessment(player=preset_or_file(sl.Player, player), table=on, **options)
    made.save(folder, paper=paper)
    click.echo(f"{made.words}\n{wrote}\nWrote {folder / 'log.xlsx'}")
