"""JupyterLab, set up for our notebooks."""

import os
from pathlib import Path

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
        # Nothing is asked of the internet.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    if port is not None:
        settings["ServerApp.port"] = port
    LabApp.launch_instance([f"--{name}={value}" for name, value in settings.items()])  # type: ignore[no-untyped-call]
