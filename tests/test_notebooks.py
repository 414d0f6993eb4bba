import re

import nbformat
import pytest
from nbclient import NotebookClient

from snookerlab.cli import notebooks
from snookerlab.common.bundled import bundled


@pytest.mark.parametrize("name", notebooks.notebook_names())
def test_a_notebook_runs_as_handed_out(name, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebooks.copy_notebooks(tmp_path)
    notebook = nbformat.read(tmp_path / name, 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not [output.text for output in outputs if "Warning" in output.get("text", "")]


@pytest.mark.parametrize("name", notebooks.notebook_names())
def test_a_notebook_is_stored_with_its_outputs(name):
    text = (bundled("notebooks") / name).read_text(encoding="utf-8")
    notebook = nbformat.reads(text, 4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert len(text) < 1_000_000
    assert "widgets" not in notebook.metadata
    assert not re.search(r"site-packages|[ \"']/(home|tmp|root|Users)/", text)
