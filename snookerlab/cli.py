"""The `snookerlab` command: thin calls into the library."""

import re
import sys
from pathlib import Path
from typing import Any

import click

import snookerlab as sl
from snookerlab.lab import hand_out, notebook_names, open_lab

USUAL_FOLDER = "my-snookerlab"


class _Commands(click.Group):
    """Bad input and file trouble end in one line, not a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except sl.SnookerError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            raise click.ClickException(f"{error.filename or ''}: {error.strerror}.") from None


@click.group(cls=_Commands)
@click.version_option(package_name="snookerlab")
def main() -> None:
    """Snooker shot analysis and training."""


def _open(arguments: tuple[str, ...], notebook: str) -> None:
    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0] if named else USUAL_FOLDER).expanduser()
    for path in hand_out(folder):
        click.echo(f"Kept your {path}. Delete or rename it to get a fresh copy.")
    click.echo(f"Your notebooks are in {folder}.")
    sys.exit(open_lab(folder, notebook, arguments[named:]))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTER OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Copy the notebooks to FOLDER (my-snookerlab) and open them in JupyterLab.

    A notebook that you have changed is never overwritten. Options such as --no-browser or
    --port=8890 go on to JupyterLab.
    """
    _open(arguments, notebook_names()[0])


@main.command()
@click.argument("position")
@click.option("--ball", help="The ball to pot.  [default: the easiest]")
@click.option("--pocket", help="The pocket.  [default: the easiest]")
@click.option("--player", default="club", show_default=True, help="A preset or a saved player.")
@click.option("--table", help="A preset or a saved table, in place of the position's own.")
@click.option("--side", default=0.0, help="-1 (left) to 1 (right).")
@click.option("--top", default=0.0, help="-1 (screw) to 1 (follow).")
@click.option("--theme", type=click.Choice(["cloth", "print"]), default="cloth", show_default=True)
@click.option("-o", "--output", help="A .png, .pdf or .svg file.  [default: NAME-report.png]")
def report(
    position: str,
    ball: str | None,
    pocket: str | None,
    player: str,
    table: str | None,
    side: float,
    top: float,
    theme: str,
    output: str | None,
) -> None:
    """Write a pot's paths and map. POSITION is a TOML or CSV file, or a position code."""
    on = _preset_or_file(sl.Table, table) if table else None
    if re.match(r"\s*POS\d+-", position) and "." not in position:
        balls, name = sl.Position(sl.Position.from_code(position), on), "position"
    else:
        balls, name = sl.Position.load(position, table=on), Path(position).stem
    who = _preset_or_file(sl.Player, player)
    pots = sl.pot_map(balls, ball, pocket, player=who, side=side, top=top)
    output = output or f"{name}-report.png"
    pots.export(output, theme=theme)
    click.echo(f"{pots.words}\nWrote {output}")


def _preset_or_file(kind: Any, name: str) -> Any:
    return kind.load(name) if Path(name).suffix or Path(name).is_file() else kind.preset(name)
