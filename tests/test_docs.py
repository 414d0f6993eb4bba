import re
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
    for script in re.findall(r"python (tests/\S+\.py)", text):
        assert (ROOT / script).exists()


def test_the_manual_names_every_public_function_and_nothing_that_is_not_public():
    manual = " ".join(text for _, text in PAGES.values())
    named = set(re.findall(r"\bsl\.(\w+)", manual))
    assert named <= {*dir(sl), "__version__"}
    assert named >= {name for name in dir(sl) if name.islower()}
