"""Voila, set up to serve one notebook and nothing else. It reads none of the user's Jupyter settings."""

import contextlib
import logging
import os
import re
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.paths import jupyter_runtime_dir, secure_write
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.notebook_renderer import NotebookRenderer
from voila.static_file_handler import MultiStaticFileHandler
from voila.utils import get_page_config

from clinicplay.server import notebooks
from clinicplay.server.channel import Channel
from clinicplay.server.handlers import TEMPLATE, Goodbye, PageHandler, Refusal
from clinicplay.server.kernels import Kernels

KERNEL = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
SCRIPTS = f"/voila/static/{version('voila')}"
EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]
# Room for an upload of 5 MB, or for all that a browser has saved.
LONGEST_MESSAGE = 20_000_000
SECRET_BYTES = 32


class ThisPython(KernelSpecManager):
    """The user's own "python3" kernel may belong to an environment without clinicplay."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            argv=[sys.executable, "-P", "-m", "clinicplay.server.kernel_main", "-f", "{connection_file}"],
            env={"IPYTHONDIR": self.parent.connection_dir},  # type: ignore[union-attr]
            display_name="Python",
            language="python",
        )


class Site:
    """The web application for requests to `hosts`. It needs a running event loop, and a `scratch` folder."""

    def __init__(self, hosts: list[str], token: str, secret: bytes, spares: int, scratch: str) -> None:
        voila = self._voila = _voila(token, secret, scratch)
        self._settings = voila.init_settings()
        self.kernels = Kernels(voila.kernel_manager, self._render, spares)
        self._settings |= {
            "kernels": self.kernels,
            "static_path": str(Path(__file__).parent / "static"),
            "plotly_url": f"/plotly/plotly.min.js?v={version('plotly')}",
            "websocket_max_message_size": LONGEST_MESSAGE,
            "log_function": lambda handler: None,
        }
        self.application = web.Application(default_handler_class=Refusal, default_handler_args={"status": 403})
        self.application.settings |= self._settings
        # A site whose name is made to point at this computer still sends its own name, and matches no route.
        self.application.add_handlers(f"({'|'.join(map(re.escape, hosts))})", self._routes())

    def _routes(self) -> list[Any]:
        plotly = find_spec("plotly")
        assert plotly and plotly.origin
        return [
            ("/", PageHandler),
            (f"/api/kernels/{KERNEL}", KernelStatus),
            (f"/api/kernels/{KERNEL}/channels", Channel),
            ("/voila/api/shutdown/(.*)", Goodbye),
            (
                "/(?:static|voila/labextensions/clinicplay)/(.*)",
                web.StaticFileHandler,
                {"path": self._settings["static_path"]},
            ),
            (
                r"/plotly/(plotly\.min\.js)",
                web.StaticFileHandler,
                {"path": f"{Path(plotly.origin).parent}/package_data"},
            ),
            (rf"{SCRIPTS}/(.*\.js)", Scripts, {"paths": self._voila.static_paths}),
            (r"/voila/labextensions/(.*\.js)", Scripts, {"paths": self._voila.labextensions_path}),
            (".*", Refusal, {"status": 404}),
        ]

    async def _render(self, kernel: str) -> str:
        voila = self._voila
        page_config = get_page_config("/", self._settings, voila.log, voila.voila_configuration)
        patience = web.StaticFileHandler.make_static_url(self._settings, "patience.js").removeprefix("/static/")
        page_config["federated_extensions"].append({"name": "clinicplay", "load": patience, "extension": "."})
        renderer = NotebookRenderer(
            voila_configuration=voila.voila_configuration,
            traitlet_config=voila.config,
            notebook_path=notebooks.HOME,
            template_paths=[str(TEMPLATE), *voila.template_paths],
            config_manager=voila.config_manager,
            contents_manager=voila.contents_manager,
            base_url="/",
            kernel_spec_manager=voila.kernel_spec_manager,
            page_config=page_config | {"fullStaticUrl": SCRIPTS},
        )
        await renderer.initialize()
        html: str = await renderer.generate_content_str(kernel, voila.kernel_manager.get_kernel(kernel))
        if "widget-view" not in html:
            raise RuntimeError(f"{notebooks.HOME} showed no page.")
        return html


class Scripts(MultiStaticFileHandler):  # type: ignore[misc]
    """A page loads some ninety. Each address holds a version or a hash, so the browser needn't ask again."""

    def get_cache_time(self, *_: object) -> int:
        return web.StaticFileHandler.CACHE_MAX_AGE


class KernelStatus(KernelHandler):
    SUPPORTED_METHODS = ("GET",)


def _voila(token: str, secret: bytes, scratch: str) -> Any:
    # Tornado warns of each refused request, and of Jupyter's own ping settings.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    config = Config(
        VoilaConfiguration=Config(extension_allowlist=EXTENSIONS, kernel_spec_manager_class=ThisPython),
        # A restarted kernel would have no page in it. The page says that it is lost, and offers to reload.
        KernelManager=Config(autorestart=False),
        MappingKernelManager=Config(buffer_offline_messages=False),
        ZMQChannelsWebsocketConnection=Config(limit_rate=False),
        IdentityProvider=Config(cookie_options={"samesite": "Lax"}),
        NotebookNotary=Config(db_file=":memory:", secret=os.urandom(SECRET_BYTES)),
    )
    voila = Voila(config=config, root_dir=str(notebooks.FOLDER), connection_dir=scratch, log_level=logging.ERROR)
    voila.token, voila.cookie_secret = token, secret
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila


def lasting_secret() -> bytes:
    """Signs cookies, and is kept so that an open page can be reloaded after the server is restarted."""
    file = Path(jupyter_runtime_dir()) / "clinicplay_cookie_secret"
    with contextlib.suppress(OSError):
        if len(kept := file.read_bytes()) == SECRET_BYTES:
            return kept
    secret = os.urandom(SECRET_BYTES)
    with contextlib.suppress(OSError, RuntimeError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with secure_write(str(file), binary=True) as stream:
            stream.write(secret)
    return secret
