"""How `snookerlab lab` reads notebooks for JupyterLab."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from snookerlab.cli.stills import show_pictures_for_widgets


class Contents(AsyncLargeFileManager):
    """Serves a notebook that has no running kernel with stored pictures in place of its widgets.

    The notebook's file is not changed.
    """

    async def get(self, path: str, *given: Any, **options: Any) -> Any:
        model = await super().get(path, *given, **options)
        if model["type"] == "notebook" and model["content"]:
            sessions = self.parent.session_manager
            if not await sessions.session_exists(model["path"]):
                show_pictures_for_widgets(model["content"])
        return model
