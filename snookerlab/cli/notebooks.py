"""Handing out the notebooks, and opening them in JupyterLab."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from snookerlab.cli.stills import show_pictures_for_widgets
from snookerlab.common.bundled import bundled
from snookerlab.common.errors import SnookerError
from snookerlab.common.files import write_whole

FIRST_NOTEBOOK, GAME_NOTEBOOK = "0-start-here.ipynb", "5a-play-a-frame.ipynb"
_RECEIPT = ".snookerlab-copies.json"


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the notebooks, data and manual into `folder`, and return the edited files left alone.

    A receipt file holds a hash of each copy, so that copies the user has not edited can be updated,
    or removed if that notebook has since been renamed.
    """
    if folder.exists() and not folder.is_dir():
        raise SnookerError(f"{folder} is a file. Name a folder for the notebooks.")
    receipt, kept = _read_receipt(folder / _RECEIPT), []
    originals = _originals()
    for path in folder.glob("*.ipynb"):
        retired = path.name in receipt and path.name not in originals
        if retired and _digest(path.read_bytes()) == receipt[path.name]:
            path.unlink()
            del receipt[path.name]
    for name, source in originals.items():
        target, content = folder / name, _as_handed_out(source)
        present = _digest(target.read_bytes()) if target.exists() else None
        if present not in (None, receipt.get(name), _digest(content)):
            kept.append(target)
            continue
        if present != _digest(content):
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, content)
        receipt[name] = _digest(content)
    write_whole(folder / _RECEIPT, json.dumps(receipt, indent=1).encode())
    return kept


def _as_handed_out(source: Path) -> bytes:
    if source.suffix != ".ipynb":
        return source.read_bytes()
    notebook = json.loads(source.read_bytes())
    show_pictures_for_widgets(notebook)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def trust_notebooks(folder: Path, kept: Sequence[Path]) -> None:
    """Sign the unmodified notebooks, or Jupyter would not run their widgets after a reload."""
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()
    for path in {folder / name for name in notebook_names()} - set(kept):
        notary.sign(nbformat.read(path, nbformat.NO_CONVERT))


def notebook_names() -> list[str]:
    return sorted(path.name for path in bundled("notebooks").glob("*.ipynb"))


def folder_and_options(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """Split the arguments into the folder (None if none is named) and Jupyter's options."""
    from jupyterlab.labapp import LabApp

    wants_a_value = False
    for index, argument in enumerate(arguments):
        if not argument.startswith("-") and not wants_a_value:
            return argument, [*arguments[:index], *arguments[index + 1 :]]
        is_whole = "=" in argument or argument.lstrip("-") in LabApp.flags
        wants_a_value = argument.startswith("-") and not is_whole
    return None, list(arguments)


def compile_meanwhile() -> None:
    """Compile the engine in a background process, so that the notebooks find it in the cache."""
    unheard = subprocess.DEVNULL
    command = [sys.executable, "-m", "snookerlab.play.warm_up"]
    subprocess.Popen(command, stdin=unheard, stdout=unheard, stderr=unheard)


def open_lab(folder: Path, notebook: str, options: Sequence[str]) -> int:
    """Run JupyterLab until it is shut down. Its own token and loopback defaults are left on."""
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    command.append(f"--LabApp.default_url=/lab/tree/{notebook}")
    command.append(f"--LabApp.workspaces_dir={_workspaces(folder)}")
    command.append("--ServerApp.contents_manager_class=snookerlab.cli.contents.Contents")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    if os.name == "posix":
        # Replace this process with Jupyter, so that it receives Ctrl-C and other signals directly.
        sys.stdout.flush()
        os.execv(sys.executable, [*command, *options])
    return subprocess.call([*command, *options])


def _workspaces(folder: Path) -> Path:
    """JupyterLab's workspace folder. Its side panels start closed, to leave room on a phone."""
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    path = folder.resolve() / ".workspaces"
    if not path.exists():
        layout = {
            "layout-restorer:data": {"left": {"collapsed": True}, "right": {"collapsed": True}}
        }
        saved = json.dumps({"data": layout, "metadata": {"id": "default"}})
        WorkspacesManager(str(path)).save("default", saved)
    return path


def _originals() -> dict[str, Path]:
    found = {name: bundled("notebooks") / name for name in notebook_names()}
    for folder in (bundled("data"), bundled("docs")):
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_file() and "/." not in name:
                found[name] = path
    return found


def _read_receipt(path: Path) -> dict[str, str]:
    try:
        receipt = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return receipt if isinstance(receipt, dict) else {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
