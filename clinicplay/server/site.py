"""Voila, set up to serve the listed notebooks and nothing else. It reads none of the user's Jupyter settings."""

import asyncio
import logging
import os
import re
import sys
from dataclasses import replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from tornado import web
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from clinicplay.classroom import room
from clinicplay.core.errors import BadInput
from clinicplay.server import launching, listing, notebooks, rendering
from clinicplay.server.access import Access
from clinicplay.server.assets import Scripts, set_media_types
from clinicplay.server.channel import Channel
from clinicplay.server.handlers import Goodbye, KernelStatus, PageHandler, Refusal, Run, TeachersDoor
from clinicplay.server.hosting import TEACHERS_DOOR, Hosting
from clinicplay.server.kernels import Kernels
from clinicplay.server.launching import ForkServer, PageKernelManager, ThisPython

KERNEL = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
SCRIPTS = f"voila/static/{version('voila')}"
EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]
# Our own extension draws plotly figures, with the one copy of plotly that our widgets use too.
PLOTLY_EXTENSION = "jupyterlab-plotly"
THEME = "@jupyterlab/theme-light-extension"
ASSET = r"(.*\.(?:js|css|woff2?|ttf|svg|png|wasm))"
# Room for an upload of 5 MB, or for all that a browser has saved.
LONGEST_MESSAGE = 20_000_000


class Site:
    """The web application, for a server that listens at `addresses`. It needs an event loop, and a `scratch` folder."""

    def __init__(self, addresses: list[str], hosting: Hosting, scratch: str) -> None:
        set_media_types()
        self._hosting, base = hosting, hosting.front.base
        self._scratch, self._fork_server = scratch, None
        if launching.CAN_FORK:
            self._fork_server = ForkServer(scratch, self._shared_variables(), is_for_a_class=bool(hosting.room))
            self._fork_server.start()
        voila = self._voila = _voila(base, scratch)
        self._settings = voila.init_settings()
        voila.kernel_manager.fork_server = self._fork_server
        self.access = Access(hosting)
        self.kernels = Kernels(
            voila.kernel_manager, self._render, self._variables, hosting.first, hosting.spares, hosting.places
        )
        self._settings |= {
            "kernels": self.kernels,
            "hosting": hosting,
            "identity_provider": self.access,
            "cookie_secret": hosting.keys and hosting.keys.secret,
            "theme_url": f"{base}{SCRIPTS}/theme/index.css",
            "static_path": str(Path(__file__).parent / "static"),
            "packed_path": scratch if hosting.is_for_others else None,
            "run": uuid4().hex,
            "static_url_prefix": f"{base}static/",
            "plotly_url": f"{base}plotly/plotly.min.js?v={version('plotly')}",
            "websocket_max_message_size": LONGEST_MESSAGE,
            "log_function": lambda handler: None,
        }
        self.application = web.Application(default_handler_class=Refusal, default_handler_args={"status": 403})
        self.application.settings |= self._settings
        self.application.add_handlers(self._hosts(addresses), self._routes())

    async def close(self) -> None:
        await self.kernels.close()
        if self._fork_server:
            self._fork_server.close()

    def _hosts(self, addresses: list[str]) -> str:
        """A site whose name is made to point at this computer still sends its own name, and matches no route."""
        if self._hosting.keys is None:
            return ".*"
        public = re.sub(r":\d+$", "", urlsplit(self._hosting.front.origin or "").netloc)
        return f"({'|'.join(map(re.escape, filter(None, ['localhost', public, *addresses])))})"

    def _routes(self) -> list[Any]:
        plotly, front, files = find_spec("plotly"), self._hosting.front, web.StaticFileHandler
        assert plotly and plotly.origin
        prefix = "" if front.is_base_taken_off else front.base.removesuffix("/")
        to_home = web.RedirectHandler, {"url": f"{prefix}/", "permanent": False}
        routes: list[Any] = [
            ("", *to_home),
            (f"/notebooks/{re.escape(notebooks.HOME)}", *to_home),
            ("(/|/notebooks/.*|/own/.*)", PageHandler),
            (f"/{TEACHERS_DOOR}", TeachersDoor),
            ("/api/run", Run),
            (f"/api/kernels/{KERNEL}", KernelStatus),
            (f"/api/kernels/{KERNEL}/channels", Channel),
            ("/voila/api/shutdown/(.*)", Goodbye),
            ("/(?:static|voila/labextensions/clinicplay-[a-z]+)/(.*)", files, {"path": self._settings["static_path"]}),
            (r"/plotly/(plotly\.min\.js)", Scripts, {"paths": [f"{Path(plotly.origin).parent}/package_data"]}),
            (rf"/{SCRIPTS}/theme/(index\.css)", Scripts, {"paths": [f"{self._voila.themes_dir}/{THEME}"]}),
            (f"/{SCRIPTS}/{ASSET}", Scripts, {"paths": self._voila.static_paths}),
            (f"/voila/labextensions/{ASSET}", Scripts, {"paths": self._voila.labextensions_path}),
        ]
        return [*((re.escape(prefix) + path, *rest) for path, *rest in routes), (".*", Refusal, {"status": 404})]

    def _shared_variables(self) -> dict[str, str]:
        hosting = self._hosting
        told = {listing.SERVING: str(hosting.own or ""), listing.BASE_URL: hosting.front.base, room.VARIABLE: ""}
        told[listing.FOR_OTHERS] = "yes" * hosting.is_for_others
        if hosting.room:
            # Each page then simulates in its own process, and no pupil takes every core.
            told["LOKY_MAX_CPU_COUNT"] = "1"
        return os.environ | told | launching.kernel_variables(self._scratch)

    def _variables(self, entry: listing.Entry, is_teacher: bool) -> dict[str, str]:
        variables = self._shared_variables()
        if ours := self._hosting.room:
            variables.update([replace(ours, is_teacher=is_teacher, page=entry.address, title=entry.title).variable()])
        return variables

    async def _render(self, entry: listing.Entry, kernel: str) -> str:
        try:
            notebook = await asyncio.to_thread(rendering.read_notebook, entry)
            await rendering.run(notebook, self._voila.kernel_manager.get_kernel(kernel))
        except BadInput as error:
            print(f"Error: {error}", file=sys.stderr, flush=True)
            raise rendering.NotebookFailed from error
        except rendering.NotebookFailed as error:
            print(f"{entry.path} failed: {error}", file=sys.stderr, flush=True)
            raise
        return rendering.page(entry, notebook, self._page_config(entry) | {"kernelId": kernel})

    def _page_config(self, entry: listing.Entry) -> dict[str, Any]:
        voila, base = self._voila, self._hosting.front.base
        config: dict[str, Any] = get_page_config(base, self._settings, voila.log, voila.voila_configuration)
        # The user's own notebook may use any widget library that is installed.
        extensions = [each for each in config["federated_extensions"] if entry.is_own or each["name"] in EXTENSIONS]
        extensions.append(self._extension("patience", "extension"))
        if entry != listing.APP:
            extensions += [self._extension("notebook", "extension"), self._extension("figures", "mimeExtension")]
        return config | {"federated_extensions": extensions, "fullStaticUrl": base + SCRIPTS}

    def _extension(self, script: str, kind: str) -> dict[str, str]:
        file = web.StaticFileHandler.make_static_url(self._settings, f"{script}.js").rpartition("/")[2]
        return {"name": f"clinicplay-{script}", "load": file, kind: "."}


def use_tornados_event_loop() -> None:
    """Tornado and ZeroMQ can't use Windows' usual event loop. This must come before the loop is made."""
    Voila()._init_asyncio_patch()


def _voila(base: str, scratch: str) -> Any:
    # Tornado warns of each refused request, and of Jupyter's own ping settings.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    config = Config(
        VoilaConfiguration=Config(extension_denylist=[PLOTLY_EXTENSION], kernel_spec_manager_class=ThisPython),
        # A restarted kernel would have no page in it. The page says that it is lost, and offers to reload.
        KernelManager=Config(autorestart=False),
        MappingKernelManager=Config(
            buffer_offline_messages=False, kernel_manager_class=f"{launching.__name__}.{PageKernelManager.__name__}"
        ),
        ZMQChannelsWebsocketConnection=Config(limit_rate=False),
    )
    voila = Voila(config=config, root_dir=str(notebooks.FOLDER), connection_dir=scratch, log_level=logging.ERROR)
    voila.base_url = base
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila
