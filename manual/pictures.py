"""Remake the manual's pictures from its own examples: all of them, or those that are named.

A picture that directly follows a Python block shows that block's last line, as a notebook would.
The README's opening picture shows its first block.
A widget is photographed in a real JupyterLab, which needs the `test` extra and Chromium.
"""

import ast
import io
import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from ipywidgets import Widget
from matplotlib.axes import Axes
from PIL import Image

from snookerlab.cli.notebooks import copy_notebooks

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from tiny import destination, sized

ROOT = Path(__file__).resolve().parents[1]
MOST_BYTES = 80_000
_EXAMPLE = re.compile(r"(?m)^```python\n((?:(?!```).*\n)*)```\n\n!\[[^\]]*\]\(([^)]+)\)")
_OPENING = re.compile(r"(?s)!\[[^\]]*\]\(([^)]+)\).*?```python\n(.*?)```")


def examples() -> list[tuple[Path, str]]:
    """Each picture's file, and the code that it shows."""
    opening, first_block = _OPENING.findall((ROOT / "README.md").read_text(encoding="utf-8"))[0]
    return [(ROOT / opening, first_block)] + [
        (page.parent / picture, code)
        for page in sorted(ROOT.glob("docs/*.md"))
        for code, picture in _EXAMPLE.findall(page.read_text(encoding="utf-8"))
    ]


def last_value(code: str) -> Any:
    *steps, last = map(ast.unparse, ast.parse(code).body)
    names: dict[str, Any] = {}
    exec("\n".join(steps), names)
    return eval(last, names)


def draw(code: str, folder: Path) -> bytes:
    value = last_value(code)
    if isinstance(value, Widget):
        return photograph(code, Path(tempfile.mkdtemp(dir=folder)))
    if isinstance(value, Axes):
        value.figure.savefig(buffer := io.BytesIO(), dpi=96, bbox_inches="tight")
        return buffer.getvalue()
    return value._repr_mimebundle_()["image/png"]


def photograph(code: str, folder: Path) -> bytes:
    from live_lab import OFF_THE_NETWORK, Notebook, chromium, jupyter_lab
    from playwright.sync_api import sync_playwright

    with jupyter_lab(folder) as server, sync_playwright() as playwright:
        options = OFF_THE_NETWORK.split()
        browser = playwright.chromium.launch(executable_path=chromium(), args=options)
        page = browser.new_page(viewport={"width": 1250, "height": 760})
        table = Notebook(page, folder, *server, [code]).table()
        table[".sl-guide path"].first.wait_for(state="attached")
        if table[".sl-map"].count():  # a pot map is drawn roughly first
            table[".sl-map[data-state=fine]"].wait_for()
        return table.root.screenshot()


def shrink(png: bytes) -> bytes:
    """With as many colours as fit in MOST_BYTES."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    for colours in (256, 192, 128, 96, 64):
        # Chosen for coverage, not by area, or a small ball would lose its colour to the cloth.
        palette = picture.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=1)
        palette.save(buffer := io.BytesIO(), "png", optimize=True)
        if buffer.tell() <= MOST_BYTES:
            return buffer.getvalue()
    raise SystemExit(f"The picture is still {buffer.tell():,} bytes. Choose a simpler example.")


def main(names: list[str]) -> None:
    pictures = dict(examples())
    known = sorted(path.stem for path in pictures)
    if unknown := set(names) - set(known):
        raise SystemExit(f"No picture is called {min(unknown)}. They are {', '.join(known)}.")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        copy_notebooks(Path(folder))
        for path, code in pictures.items():
            if path.stem in names or not names:
                print(path.relative_to(ROOT), end=" ", flush=True)
                path.parent.mkdir(exist_ok=True)
                png = shrink(draw(code, Path(folder)))
                print(destination(path).write_bytes(png) // 1000, "kB")


if __name__ == "__main__":
    main(sys.argv[1:] or sized([], tiny=["frame", "shot-lab"]))
