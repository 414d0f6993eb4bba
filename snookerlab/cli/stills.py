"""Shows stored pictures in place of a notebook's widgets, which cannot run without a kernel."""

from typing import Any

_WIDGET = "application/vnd.jupyter.widget-view+json"
HOW_TO_START = (
    "**This is only a picture.** To bring it to life, choose **Run**, then **Run All Cells**."
)


def show_pictures_for_widgets(notebook: dict[str, Any]) -> None:
    """Remove each widget output, so that JupyterLab shows its stored picture and not an error."""
    for cell in notebook.get("cells", []):
        outputs = []
        for output in cell.get("outputs", []):
            if output.get("data", {}).pop(_WIDGET, None) is not None:
                line = {"text/markdown": HOW_TO_START, "text/plain": HOW_TO_START.replace("*", "")}
                outputs.append({"output_type": "display_data", "data": line, "metadata": {}})
            outputs.append(output)
        if outputs:
            cell["outputs"] = outputs
