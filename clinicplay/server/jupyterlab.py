"""JupyterLab, set up for our notebooks."""

import os
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp


def run_jupyterlab(folder: Path, first_notebook: str, port: int | None, open_browser: bool) -> None:
    # The user's own "python3" kernel may belong to an environment without clinicplay.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    settings = {
        "ServerApp.root_dir": folder,
        "ServerApp.open_browser": open_browser,
        "LabApp.open_browser": open_browser,
        "LabApp.default_url": f"/lab/tree/{first_notebook}",
        # Ctrl-C stops it at once, as it does `serve`. Containers often have no user but root.
        "ServerApp.answer_yes": True,
        "ServerApp.allow_root": True,
        # The usual manager asks the internet for its list.
        "LabApp.extension_manager": "readonly",
    }
    if port is not None:
        settings["ServerApp.port"] = port
    server = LabApp.initialize_server([f"--{name}={value}" for name, value in settings.items()])  # type: ignore[no-untyped-call]
    server.web_app.settings["page_config_hook"] = _without_announcements
    server.start()


def _without_announcements(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """Else JupyterLab covers a corner of the app to ask about its news."""
    announcements = "@jupyterlab/apputils-extension:announcements"
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), announcements]}
