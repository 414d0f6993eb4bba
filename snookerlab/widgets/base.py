"""What the table widgets share: a title, a status line, requests, downloads and a still picture."""

from abc import abstractmethod
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import traitlets

from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.plot import pages
from snookerlab.screens.scripts import style


class TableWidget(anywidget.AnyWidget):
    """A request `{"do": "undo", ...}` from the browser calls the method `_do_undo`."""

    _css = style()

    title = traitlets.Unicode().tag(sync=True)
    _table = traitlets.Dict().tag(sync=True)
    _status = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._on_request)

    def _on_request(self, _: Any, request: dict[str, Any], buffers: list[Any]) -> None:
        with self._showing_errors():
            options = {key: value for key, value in request.items() if key != "do"}
            getattr(self, f"_do_{request['do']}")(*map(bytes, buffers), **options)

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        self._status = {}
        try:
            yield
        except Exception as error:  # Jupyter would hide it in its log console
            self._show_error(error)

    def _show_error(self, error: Exception) -> None:
        kind = "" if isinstance(error, SnookerError) else f"{type(error).__name__}: "
        self._status = {"text": f"{kind}{error}", "error": True}

    def _download(self, name: str, content: bytes) -> None:
        self.send({"do": "download", "name": name}, [content])

    @abstractmethod
    def _still(self) -> Shown:
        """What stands in for the widget where there is no kernel."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options)
        still = self._still()
        return data | {
            "image/png": b64encode(pages.png(still)).decode(),
            "text/plain": still.words,
        }, metadata
