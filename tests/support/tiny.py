"""Tiny runs, which show that a benchmark or a fitting script still works.

Set TINY_RUN to a folder to ask for one. The script then does as little work as takes it to its last
line, and any file that it would replace goes into that folder instead. Its figures mean nothing.
"""

import os
from pathlib import Path

FOLDER = Path(os.environ["TINY_RUN"]).resolve() if os.environ.get("TINY_RUN") else None


def sized(full, *, tiny):
    """How much work to do: a count, or the cases to try."""
    return tiny if FOLDER else full


def destination(path):
    """Where to write a file that is kept in the repository."""
    if not FOLDER:
        return path
    FOLDER.mkdir(parents=True, exist_ok=True)
    return FOLDER / path.name
