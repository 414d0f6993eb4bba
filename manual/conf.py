"""Sphinx's settings. `build.py` gathers the pages and runs it."""

import inspect
import re
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.util.inspect import stringify_signature

import snookerlab

project = html_title = "snookerlab"
release = snookerlab.__version__
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.napoleon"]

myst_enable_extensions = ["attrs_block"]
myst_heading_anchors = 3
smartquotes_action = "D"  # dashes only: what is in quotes is often to be typed
default_role = "literal"

nb_execution_mode = "off"
# A live widget needs a kernel and scripts from the internet, so its stored picture is shown.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

add_module_names = False
autosummary_generate = False
autodoc_typehints = "none"  # the docstrings give them, with units
autodoc_member_order = "bysource"
napoleon_google_docstring = False
napoleon_use_ivar = True  # or a property that is also under Attributes would be defined twice
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#1b6b40", "color-brand-content": "#1b6b40"},
    "dark_css_variables": {"color-brand-primary": "#6fcf97", "color-brand-content": "#6fcf97"},
}
html_static_path = ["static"]
html_css_files = ["manual.css"]
html_copy_source = False
html_show_copyright = False
html_show_search_summary = False  # a browser will not fetch them when the site is opened as files


def link_names(app: Sphinx, page: nodes.document) -> None:
    """`sl.name` in the text leads to the reference, so that the Markdown needs no such links."""
    for code in list(page.findall(nodes.literal)):
        if name := re.match(r"sl\.(\w+(?:\.\w+)?)", code.astext()):
            target = f"snookerlab.{name[1]}"
            link = pending_xref(
                "", code.deepcopy(), refdomain="py", reftype="obj", reftarget=target
            )
            code.parent.replace(code, link)


def widget_signature(app: Sphinx, kind: str, name: str, thing: Any, *_: Any) -> Any:
    """Autodoc would take that of traitlets' `__new__`, which is `(*args, **kwargs)`."""
    if kind != "class" or not thing.__module__.startswith("snookerlab.widgets"):
        return None
    parameters = list(inspect.signature(thing.__init__).parameters.values())[1:]
    return stringify_signature(inspect.Signature(parameters), show_annotation=False), None


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", widget_signature)
    app.connect("doctree-read", link_names)
