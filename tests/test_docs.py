import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import snookerlab as sl
from snookerlab.cli import notebooks

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: (page, page.read_text(encoding="utf-8"))
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
HOW_TO = re.findall(
    r"docs/(\S+\.md)", re.search(r"(?s)\| How to .*?\n\n", PAGES["README.md"][1])[0]
)


def blocks(language, text):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


@pytest.mark.parametrize("name", [name for name, (_, text) in PAGES.items() if "```python" in text])
def test_a_page_of_examples_runs_from_top_to_bottom(name, tmp_path, monkeypatch):
    notebooks.copy_notebooks(tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {"sl": sl}
    for example in blocks("python", PAGES[name][1]):
        # A line that compares two things claims that they are equal.
        exec(re.sub(r"(?m)^(\S+ == )", r"assert \1", example), names)


def test_the_file_written_by_hand_opens(tmp_path):
    (text,) = blocks("toml", PAGES["formats.md"][1])
    (tmp_path / "mine.toml").write_text(text)
    position = sl.Position.load(tmp_path / "mine.toml")
    assert set(position) == set(tomllib.loads(text)["balls"])
    assert position.table.corner.width == pytest.approx(0.0889)


@pytest.mark.parametrize("name", PAGES)
def test_links_and_commands_lead_somewhere(name):
    page, text = PAGES[name]
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / (target or name)
        assert linked.exists()
        if heading:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert heading in [re.sub(r"\W+", "-", words.lower()) for words in headings]
    for script in re.findall(r"(?:python|pytest) (\S+/\S+\.py)", text):
        assert (ROOT / script).exists()


def test_the_manual_names_every_public_function_and_nothing_that_is_not_public():
    manual = " ".join(text for _, text in PAGES.values())
    named = set(re.findall(r"\bsl\.(\w+)", manual))
    assert named <= {*dir(sl), "__version__", "name"}  # `sl.name` stands for any of them
    assert named >= {name for name in dir(sl) if name.islower()}


def test_the_readme_lists_every_page_and_each_topic_of_analysis_has_one():
    listed = re.findall(r"(?m)^\| \[.*?\]\(docs/(.*?)\)", PAGES["README.md"][1])
    assert {*listed, "README.md"} == set(PAGES)
    topics = [path.parent.name for path in ROOT.glob("snookerlab/analysis/*/__init__.py")]
    assert {f"{topic}.md" for topic in topics} <= set(HOW_TO)


@pytest.mark.parametrize("name", HOW_TO)
def test_a_how_to_page_opens_with_its_task_an_example_and_a_picture(name):
    text = PAGES[name][1]
    assert re.match(r"# .+\n\n(.+\n)+\n```python\n[^`]+```\n\n!\[.+\]\(pictures/", text)
    assert not re.search(r"python (benchmarks|tests)/", text)  # those are for the pages of evidence


def test_every_picture_is_small_and_is_made_by_one_example():
    script = runpy.run_path(str(ROOT / "manual/pictures.py"))
    examples = set(script["examples"]())
    pictures = sorted(path for path in ROOT.glob("docs/**/*.*") if path.suffix != ".md")
    assert sorted(path for path, _ in examples) == pictures
    assert max(path.stat().st_size for path in pictures) <= script["MOST_BYTES"]
    small = script["shrink"](script["draw"](dict(examples)[ROOT / "docs/pictures/frame.png"], None))
    assert small.startswith(b"\x89PNG")


def test_the_site_builds_with_every_name_and_notebook_and_nothing_from_the_internet(tmp_path):
    pytest.importorskip("myst_nb", reason="the site needs the docs extra")
    subprocess.run([sys.executable, ROOT / "manual/build.py", tmp_path], check=True)

    def read(pattern):
        return " ".join(path.read_text(encoding="utf-8") for path in tmp_path.glob(pattern))

    described = set(re.findall(r'id="snookerlab\.([\w.]+)"', read("docs/reference/*.html")))
    assert described >= {*dir(sl), "ShotLab", "PotMap.export", "Frame.play"}
    assert "ShotLab.observe" not in described
    assert "potting.html#snookerlab.pot_map" in read("docs/potting.html")
    for notebook in (Path(name).stem for name in notebooks.notebook_names()):
        assert f"_images/{notebook}.png" in read("notebooks/index.html")
        assert "_images/" in read(f"notebooks/{notebook}.html")
    fetched = r"""(?:\bsrc=|<link[^>]*href=|url\(|@import )["']?(?:https?:)?//[^"')]*"""
    assert re.findall(fetched, read("**/*.html") + read("**/*.css")) == []
