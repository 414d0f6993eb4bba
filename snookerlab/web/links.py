"""The secrets that give access to the server: the host's token, and a key in each shared link."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Iterable
from pathlib import Path

from snookerlab.common import files
from snookerlab.screens.screen import SCORER, WATCHER, Seat

_KEY_BYTES = 16
_A_KEY = re.compile(r"[A-Za-z0-9_-]{16,}")
_SEATS: dict[str, Seat] = {"0": 0, "1": 1, SCORER: SCORER, WATCHER: WATCHER}


class Links:
    """Stores the links' secret keys: a JSON file for each match or game, with a key per role.

    A role, called a seat, is player 0, player 1, the scorer or a watcher.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(mode=0o700, exist_ok=True)
        self.problems: list[str] = []
        self.damaged: set[str] = set()
        self.token = self._read_token(folder / "host")
        self._keys: dict[str, dict[Seat, str]] = {}
        for path in sorted(folder.glob("*.json")):
            if keys := _read_keys(path):
                self._keys[path.stem] = keys
            else:
                self.damaged.add(path.stem)
                self.problems.append(
                    f"The links to {path.stem} were damaged, and do not work. Links makes new ones."
                )

    def _read_token(self, path: Path) -> str:
        if path.exists():
            token = path.read_bytes().decode(errors="replace").strip()
            if _A_KEY.fullmatch(token):
                return token
            self.problems.append("The host's token was damaged, so the address is a new one.")
        token = secrets.token_urlsafe(_KEY_BYTES)
        files.write_whole(path, token.encode())
        return token

    def __len__(self) -> int:
        return len(self._keys)

    def keys_of(self, name: str) -> dict[Seat, str]:
        return self._keys.get(name, {})

    def opened_by(self, key: str) -> tuple[str, Seat] | None:
        """Return the match or game that a link's key opens and its holder's role, or None."""
        for name, keys in list(self._keys.items()):
            for seat, known in keys.items():
                if secrets.compare_digest(key.encode(), known.encode()):
                    return name, seat
        return None

    def make(self, name: str, seats: Iterable[Seat]) -> dict[Seat, str]:
        """Return the link keys of a match or game, creating one for any role that lacks it."""
        keys = {seat: secrets.token_urlsafe(_KEY_BYTES) for seat in seats} | self.keys_of(name)
        if keys != self.keys_of(name):
            files.write_whole(self._folder / f"{name}.json", json.dumps(keys).encode())
            self._keys[name] = keys
        return keys

    def end(self, name: str) -> None:
        (self._folder / f"{name}.json").unlink(missing_ok=True)
        self._keys.pop(name, None)


def _read_keys(path: Path) -> dict[Seat, str] | None:
    try:
        keys = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    if isinstance(keys, list) and len(keys) == 2:  # an older format: just the two players' keys
        keys = {"0": keys[0], "1": keys[1]}
    if not isinstance(keys, dict) or not set(keys) <= set(_SEATS):
        return None
    whole = all(isinstance(key, str) and _A_KEY.fullmatch(key) for key in keys.values())
    return {_SEATS[seat]: key for seat, key in keys.items()} if whole else None
