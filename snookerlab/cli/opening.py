"""The commands that open something in a browser: `lab`, `play` and `serve`."""

import sys
from pathlib import Path

import click

from snookerlab.cli.notebooks import (
    FIRST_NOTEBOOK,
    GAME_NOTEBOOK,
    compile_meanwhile,
    copy_notebooks,
    folder_and_options,
    open_lab,
    trust_notebooks,
)

USUAL_FOLDER = "my-snookerlab"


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


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTER OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Copy the notebooks to FOLDER (my-snookerlab) and open them in JupyterLab.

    A notebook that you have changed is never overwritten. Options such as --no-browser or
    --port=8890 go on to JupyterLab.
    """
    _open(arguments, FIRST_NOTEBOOK)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTER OPTIONS]")
def play(arguments: tuple[str, ...]) -> None:
    """Open the notebook with the table to play on. It takes what `lab` takes."""
    _open(arguments, GAME_NOTEBOOK)


@click.command()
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
