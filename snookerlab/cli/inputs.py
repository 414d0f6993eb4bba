"""Arguments that may be a file, a preset or a code."""

import re
from pathlib import Path
from typing import Any

from snookerlab.vision.limits import SUFFIXES as PICTURE_SUFFIXES


def holds_a_code(text: str, prefix: str) -> bool:
    a_file = text.lower().endswith((".toml", ".csv", ".tsv", ".txt", *PICTURE_SUFFIXES))
    return bool(re.search(rf"{prefix}\d+-", text)) and not a_file


def preset_or_file(kind: Any, name: str) -> Any:
    return kind.load(name) if Path(name).suffix or Path(name).is_file() else kind.preset(name)
