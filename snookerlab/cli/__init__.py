"""The `snookerlab` command: thin calls into the library."""

import io
import re
import sys
import warnings
from pathlib import Path
from typing import Any

import click

import snookerlab as sl
from snookerlab.cli.notebooks import (
    FIRST_NOTEBOOK,
    GAME_NOTEBOOK,
    compile_meanwhile,
    copy_notebooks,
    folder_and_options,
    open_lab,
    trust_notebooks,
)
from snookerlab.cli.outputs import Outputs
from snookerlab.common.text import file_stem
from snookerlab.vision.limits import SUFFIXES as PICTURE_SUFFIXES

USUAL_FOLDER = "my-snookerlab"


class _Commands(click.Group):
    """Bad input, file trouble and warnings take one line each, with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # whose encoding may lack a player's letters
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_: click.echo(message, err=True)
                return super().invoke(ctx)
        except sl.SnookerError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            raise click.ClickException(f"{error.filename or ''}: {error.strerror}.") from None


@click.group(cls=_Commands)
@click.version_option(sl.__version__)
@click.option("--units", default="feet", show_default=True, help="feet, metric or both.")
def main(units: str) -> None:
    """Snooker shot analysis and training."""
    sl.set_units(units)


def _open(arguments: tuple[str, ...], notebook: str) -> None:
    named, options = folder_and_options(arguments)
    folder = Path(named or USUAL_FOLDER).expanduser()
    kept = copy_notebooks(folder)
    compile_meanwhile()
    trust_notebooks(folder, kept)
    for path in kept:
        click.echo(f"Kept your {path}. Delete or rename it to get a fresh copy.")
    click.echo(f"Your notebooks are in {folder}.")
    sys.exit(open_lab(folder, notebook, options))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTER OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Copy the notebooks to FOLDER (my-snookerlab) and open them in JupyterLab.

    A notebook that you have changed is never overwritten. Options such as --no-browser or
    --port=8890 go on to JupyterLab.
    """
    _open(arguments, FIRST_NOTEBOOK)


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTER OPTIONS]")
def play(arguments: tuple[str, ...]) -> None:
    """Open the notebook with the table to play on. It takes what `lab` takes."""
    _open(arguments, GAME_NOTEBOOK)


@main.command()
@click.argument("folder", default=USUAL_FOLDER)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones in.")
@click.option("--port", default=8147, show_default=True, type=click.IntRange(0, 65535))
@click.option("--public-url", help="The address of a reverse proxy, for the links.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(folder: str, host: str, port: int, public_url: str | None, no_browser: bool) -> None:
    """Serve the game, the shot lab and the scoreboard, and play a friend by a link.

    Everything is kept in FOLDER (my-snookerlab), and is there again after a restart.
    """
    from snookerlab.web.server import run

    run(Path(folder).expanduser(), host, port, public_url, browser=not no_browser)


@main.command()
@click.argument("position")
@click.option("--ball", help="The ball to pot.  [default: the easiest]")
@click.option("--pocket", help="The pocket.  [default: the easiest]")
@click.option("--player", default="club", show_default=True, help="A preset or a saved player.")
@click.option("--table", help="A preset or a saved table, in place of the position's own.")
@click.option("--reds", type=int, help="How many reds a picture has.  [default: as seen]")
@click.option("--side", default=0.0, help="-1 (left) to 1 (right).")
@click.option("--top", default=0.0, help="-1 (screw) to 1 (follow).")
@click.option("--theme", type=click.Choice(["cloth", "print"]), default="cloth", show_default=True)
@click.option("--view", default="baulk", show_default=True, help="baulk, or tv for the black end.")
@click.option("-o", "--output", help="A .png, .pdf or .svg file.  [default: NAME-report.png]")
def report(
    position: str,
    ball: str | None,
    pocket: str | None,
    player: str,
    table: str | None,
    reds: int | None,
    side: float,
    top: float,
    theme: str,
    view: str,
    output: str | None,
) -> None:
    """Write a pot's paths and map. POSITION is a TOML or CSV file, a picture or a position code."""
    on = _preset_or_file(sl.Table, table) if table else None
    if _holds_a_code(position, "POS"):
        balls, name = sl.Position(sl.Position.from_code(position), on), "position"
    elif Path(position).suffix.lower() in PICTURE_SUFFIXES:
        seen = sl.read_picture(position, on, reds=reds)
        balls, name = seen.position, Path(position).stem
        click.echo(seen.words)
    else:
        balls, name = sl.Position.load(position, table=on), Path(position).stem
    who = _preset_or_file(sl.Player, player)
    output = output or f"{name}-report.png"
    wrote = Outputs(position=position, player=player, table=table).picture(output)
    pots = sl.pot_map(balls, ball, pocket, player=who, side=side, top=top)
    pots.export(output, theme=theme, view=view)
    click.echo(f"{pots.words}\n{wrote}")


@main.command()
@click.argument("focus", default="black")
@click.option("--player", default="club", show_default=True, help="A preset or a saved player.")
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
    table: str | None,
    mirrored: bool,
    routine: str | None,
    paper: str,
    large: bool,
    output: str | None,
    **options: Any,
) -> None:
    """Write a drill's sheet, and beside it the drill's own file, for `log` to find.

    FOCUS is a colour, long, cuts, middles, cushion, stun, screw, follow, side, position, safety or
    escapes. To print a drill again, give its code or its file. With --routine, a --player sets
    the pass mark.
    """
    on = _preset_or_file(sl.Table, table) if table else None
    outputs = Outputs(drill=focus, routine=routine, player=player, table=table)
    if routine:
        chosen = _preset_or_file(sl.Routine, routine)
        chosen, output = chosen.on(on or chosen.table), output or _file_name(chosen.name, ".pdf")
        if _given("player"):
            chosen = chosen.for_player(_preset_or_file(sl.Player, player))
        wrote = outputs.picture(output)
        chosen.sheet(output, paper=paper)
        click.echo(f"{chosen.words}\n{wrote}")
        return
    if (coded := _holds_a_code(focus, "DRL")) or focus.lower().endswith(".toml"):
        if unused := [f"--{name}" for name in ("player", "table", *options) if _given(name)]:
            click.echo(f"Not used, as this drill is already made: {', '.join(unused)}.", err=True)
        drill = sl.Drill.from_code(focus) if coded else sl.Drill.load(focus)
    else:
        who = _preset_or_file(sl.Player, player)
        drill = sl.generate_drill(focus, player=who, table=on, **options)
    drill = drill.mirrored() if mirrored else drill
    output = output or _file_name(drill.name, ".pdf")
    wrote = outputs.picture(output)
    drill.sheet(output, paper=paper, large=large)
    saved = Path(output).expanduser().with_name(_file_name(drill.name, ".toml"))
    if saved.exists():
        click.echo(f"{drill.words}\n{wrote}\n{saved} was there already, and is kept.")
    else:
        drill.save(saved)
        click.echo(f"{drill.words}\n{wrote}\nWrote {saved}")


@main.command()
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
@click.option("--table", help="A preset or a saved table, for the fitted player.")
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
        fit = sl.fit_player(whole, table=_preset_or_file(sl.Table, table) if table else None)
        fit.player.save(save_player)
        click.echo(f"{fit.words}\n{saved}")


@main.command()
@click.argument("source", default="club")
@click.option("--weeks", default=4, show_default=True)
@click.option("--minutes", default=60.0, show_default=True, help="For each week's session.")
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
    from snookerlab.training.practice_plan import check_no_log_in

    path, pupils = Path(source).expanduser(), {}
    if path.suffix.lower() in ("", ".toml"):
        pupils[path.stem] = _preset_or_file(sl.Player, source)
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
    on = _preset_or_file(sl.Table, table) if table else None
    for pupil, folder in zip(pupils.values(), folders, strict=True):
        made = sl.practice_plan(pupil, table=on, **options)
        made.save(folder, paper=paper)
        click.echo(f"{made.words}\n{wrote[folder]}\nWrote {folder / 'log.xlsx'}")


def _given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT


def _holds_a_code(text: str, prefix: str) -> bool:
    a_file = text.lower().endswith((".toml", ".csv", ".tsv", ".txt", *PICTURE_SUFFIXES))
    return bool(re.search(rf"{prefix}\d+-", text)) and not a_file


def _file_name(name: str, suffix: str) -> str:
    return file_stem(name) + suffix


def _preset_or_file(kind: Any, name: str) -> Any:
    return kind.load(name) if Path(name).suffix or Path(name).is_file() else kind.preset(name)
