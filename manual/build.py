"""Build the manual as a site, in `site/` or the folder that is named. Any warning fails it.

The README, `docs/` and the notebooks are copied as they lie in the repository, so that their links
hold. The contents, the reference and the gallery are written beside the copies.
"""

import base64
import inspect
import io
import json
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from PIL import Image, ImageOps
from sphinx.cmd.build import build_main

import snookerlab as sl

ROOT = Path(__file__).resolve().parents[1]
THUMBNAIL = (440, 300)
# The reference has a page for each package. One that is not here comes last, under its own name.
TOPICS = {
    "model": "Tables, positions and shots",
    "physics": "Simulating",
    "players": "Players",
    "potting": "Potting",
    "position": "Position play",
    "safety": "Safety and escapes",
    "search": "Ranked strokes",
    "rules": "Frames and matches",
    "frames": "Analysis in a frame",
    "equipment": "Equipment",
    "training": "Drills, logs and reviews",
    "play": "Playing",
    "widgets": "Widgets",
    "common": "Errors and animations",
}


def write(path: Path, *parts: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def toctree(pages: list[str], caption: str = "") -> str:
    options = [":hidden:", *([f":caption: {caption}"] if caption else [])]
    return "\n".join(["```{toctree}", *options, "", *pages, "```"])


def front_page(source: Path) -> None:
    """The README, whose tables of pages are the site's contents."""
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    text = text.replace("](notebooks)", "](notebooks/index.md)")
    tables = re.findall(r"(?m)^\| (.+?) \|.*\n\|-.*\n((?:\| \[.*\n)+)", text)
    contents = [
        toctree([f"{title} <{page}>" for title, page in links], caption)
        for caption, rows in tables
        if (links := re.findall(r"(?m)^\| \[(.+?)\]\((.+?)\.md\)", rows))
    ]
    write(source / "index.md", text, *contents)
    shutil.copy(ROOT / "CHANGELOG.md", source)


def pages(source: Path) -> None:
    """`docs/`, and whatever else in the repository it links to, for download."""
    shutil.copytree(ROOT / "docs", source / "docs")
    for page in (source / "docs").glob("*.md"):
        text = page.read_text(encoding="utf-8")
        for name in set(re.findall(r"\]\(\.\./([^)#]+)\)", text)):
            if (ROOT / name).is_dir():
                folder_page(source, name)
                text = text.replace(f"](../{name})", f"](../{name}/index.md)")
            elif (ROOT / name).is_file():
                (source / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, source / name)
        write(page, text)


def folder_page(source: Path, name: str) -> None:
    files = sorted(path for path in (ROOT / name).iterdir() if path.is_file())
    links = "\n".join(f"- [{file.name}]({file.name})" for file in files)
    write(source / name / "index.md", "---\norphan: true\n---", f"# {name}", links)
    for file in files:
        shutil.copy(file, source / name)


def topic_of(name: str) -> str:
    module = getattr(getattr(sl, name), "__module__", "snookerlab.model")  # a constant has none
    return module.removeprefix("snookerlab.").removeprefix("analysis.").split(".")[0]


def entry(name: str) -> str:
    thing = getattr(sl, name)
    if not callable(thing):
        return f".. py:data:: {name}\n\n   ``{thing!r}``"
    if not inspect.isclass(thing):
        return f".. autofunction:: {name}"
    # What it inherits from snookerlab is shown, and not the hundreds of members of a widget.
    foreign = [base.__name__ for base in thing.__mro__ if "snookerlab" not in base.__module__]
    return f".. autoclass:: {name}\n   :members:\n   :inherited-members: {', '.join(foreign)}"


def reference(source: Path) -> None:
    """Everything in `dir(sl)`, which has the widgets too. Calls come before classes."""
    topics = defaultdict(list, {topic: [] for topic in TOPICS})
    for name in sorted(dir(sl), key=lambda name: (not name.islower(), name)):
        topics[topic_of(name)].append(name)
    topics = {topic: names for topic, names in topics.items() if names}
    module, summaries = ".. currentmodule:: snookerlab", []
    for topic, names in topics.items():
        title = TOPICS.get(topic, topic.capitalize())
        heading = f"{title}\n{'=' * len(title)}"
        write(source / f"docs/reference/{topic}.rst", heading, module, *map(entry, names))
        described = [name for name in names if callable(getattr(sl, name))]  # not constants
        table = "\n   ".join([".. autosummary::", ":signatures: none", "", *described])
        summaries += [f"## {title}", f"```{{eval-rst}}\n{module}\n\n{table}\n```"]
    page = source / "docs/reference.md"
    contents = toctree([f"reference/{topic}" for topic in topics])
    write(page, page.read_text(encoding="utf-8"), *summaries, contents)


def thumbnail(cells: list[dict]) -> Image.Image:
    """The first picture that answers something, which a table editor's does not."""
    pictures = [
        output["data"]["image/png"]
        for cell in sorted(cells, key=lambda cell: "TableEditor(" in "".join(cell["source"]))
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
    ]
    picture = Image.open(io.BytesIO(base64.b64decode("".join(pictures[0])))).convert("RGB")
    return ImageOps.pad(picture, THUMBNAIL, Image.Resampling.LANCZOS, color="white")


def gallery(source: Path) -> None:
    folder, cards, contents = source / "notebooks", [], []
    folder.mkdir(exist_ok=True)
    for path in sorted(ROOT.glob("notebooks/[0-9]*.ipynb")):
        shutil.copy(path, folder)
        cells = json.loads(path.read_bytes())["cells"]
        thumbnail(cells).save(folder / f"{path.stem}.png")
        question = "".join(cells[0]["source"]).splitlines()[0].removeprefix("# ")
        cards.append(f"- [![]({path.stem}.png){question}]({path.name})")
        contents.append(
            f"{path.stem.partition('-')[2].replace('-', ' ').capitalize()} <{path.stem}>"
        )
    about = (
        "Each asks one question, and is shown here with its stored answer. To run them, and to use "
        "their widgets, type `snookerlab lab`."
    )
    listed = "\n".join(["{.gallery}", *cards])
    write(folder / "index.md", "# Notebooks", about, listed, toctree(contents))


def build(site: Path) -> int:
    if (site / ".buildinfo").exists():  # an earlier build, whose pages may since have gone
        shutil.rmtree(site)
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(folder, "source"), Path(folder, "built")
        for gather in (pages, front_page, reference, gallery):
            gather(source)
        options = ["--quiet", "--fail-on-warning", "--conf-dir", ROOT / "manual"]
        options += ["--doctree-dir", Path(folder, "doctrees")]
        status = build_main([*map(str, [*options, source, built])])
        if built.exists():
            shutil.copytree(built, site, dirs_exist_ok=True)
    return status


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "site"))
