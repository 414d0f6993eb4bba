import ast
import re

import nbformat
import pytest
from ipywidgets import Widget
from nbclient import NotebookClient

from snookerlab.cli import notebooks
from snookerlab.common.bundled import bundled
from snookerlab.common.display import Shown

# These run only in a kernel, as slow tests.
LONG = ("2a", "2b", "3b", "4a", "5a", "5b", "5f")


@pytest.mark.parametrize("name", [n for n in notebooks.notebook_names() if n[:2] not in LONG])
@pytest.mark.filterwarnings("error::UserWarning")
def test_each_cell_runs(name, tmp_path, monkeypatch):
    """In this process, which has its imports and look-up tables already."""
    notebooks.copy_notebooks(tmp_path)
    monkeypatch.chdir(tmp_path)
    names, shown = {}, []
    for cell in nbformat.read(name, 4).cells:
        if cell.cell_type == "code":
            *steps, last = ast.parse(cell.source).body
            exec(ast.unparse(steps), names)
            shown.append((eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names))
    results = [each for each in shown if isinstance(each, Shown)]
    assert all(result.words for result in results)
    assert "image/png" in results[0]._repr_mimebundle_()
    for widget in (each for each in shown if isinstance(each, Widget)):
        widget.close()


@pytest.mark.slow
@pytest.mark.parametrize("name", notebooks.notebook_names())
def test_a_notebook_runs_as_handed_out(name, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebooks.copy_notebooks(tmp_path)
    notebook = nbformat.read(tmp_path / name, 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    # A result that cannot draw itself leaves an error among the outputs, and the cell goes on.
    assert not [output.evalue for output in outputs if output.output_type == "error"]
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]


@pytest.mark.parametrize("name", notebooks.notebook_names())
def test_a_notebook_is_stored_with_its_outputs(name):
    text = (bundled("notebooks") / name).read_text(encoding="utf-8")
    notebook = nbformat.reads(text, 4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert len(text) < 1_000_000
    assert "widgets" not in notebook.metadata
    assert not re.search(r"site-packages|[ \"']/(home|tmp|root|Users)/", text)
