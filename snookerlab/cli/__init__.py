"""The `snookerlab` command: thin calls into the library."""

import io
import sys
import warnings
from typing import Any

import click

import snookerlab as sl
from snookerlab.cli.logs import assess, log, plan
from snookerlab.cli.opening import lab, play, serve
from snookerlab.cli.reports import report
from snookerlab.cli.sheets import drills, quiz


class _Commands(click.Group):
    """Bad input, file trouble and warnings take one line each, with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may not cover a player's name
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


for command in (lab, play, serve, report, drills, quiz, assess, plan, log):
    main.add_command(command)
