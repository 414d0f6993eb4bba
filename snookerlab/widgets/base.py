"""The base of the notebook widgets that display a `Screen`."""

from abc import abstractmethod
from base64 import b64encode
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from snookerlab.common.display import Shown
from snookerlab.plot import pages
from snookerlab.screens import STATIC
from snookerlab.screens.messages import Message
from snookerlab.screens.screen import Screen


def _as_it_stands(_: Any, widget: "ScreenWidget") -> Message:
    return widget._screen.since(0) | {"screen": widget._screen.NAME}


class ScreenWidget(anywidget.AnyWidget):
    """Shows a `Screen`. It talks to the browser by messages, which stay in order unlike traits."""

    _esm = Path(__file__).with_name("screens.min.js").read_text(encoding="utf-8")
    _css = (STATIC / "style.css").read_text(encoding="utf-8")

    title = traitlets.Unicode().tag(sync=True)
    # The screen's whole state, which the browser reads on first display and after a page reload.
    _opening = traitlets.Any().tag(sync=True, to_json=_as_it_stands)

    def __init__(self, screen: Screen, title: str) -> None:
        self._screen = screen
        super().__init__(title=title)
        screen.subscribe(self._tell)
        self.on_msg(lambda _, request, __: screen.handle(request, self._tell))

    def _tell(self, message: Message) -> None:
        self.send(message)

    @abstractmethod
    def _still(self) -> Shown:
        """The object to draw as a static picture when the notebook has no running kernel."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        self.send_state("_opening")
        data, metadata = super()._repr_mimebundle_(**options)
        still = self._still()
        return data | {
            "image/png": b64encode(pages.png(still)).decode(),
            "text/plain": still.words,
        }, metadata

    def close(self) -> None:
        """Stop any work in the background, and remove the widget."""
        if hasattr(self, "_screen"):
            self._screen.close()
            self._screen.unsubscribe(self._tell)
        super().close()
