"""How `snookerlab lab` reads notebooks for JupyterLab."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from snookerlab.cli.stills import show_pictures_for_widgets


class Contents(AsyncLargeFileManager):
    """A notebook that has no kernel running opens with pictures. Its file is not changed."""

    async def get(self, path: str, *given: Any, **options: Any) -> Any:
        model = await super().get(path, *given, **options)
        if model["type"] == "notebook" and model["content"]:
            sessions = self.parent.session_manager
            if not await sessions.session_exists(model["path"]):
                show_pictures_for_widgets(model["content"])
        return model
