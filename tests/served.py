"""Starts the real program and a real Chromium, for tests and benchmarks."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import TimeoutError as BrowserTimeout

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
PROJECTOR = {"width": 1920, "height": 1080}
PATIENCE = 60
LOOPBACK = r"127\.0\.0\.1|(\w+\.)?localhost"
SETTLED = ".cp[data-busy=false] main"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
NO_BROWSER = "Browser tests need Chromium or Chrome on PATH: `apt install chromium`, or see chromium.org."

# A shell's background job ignores Ctrl-C, and so would the servers that it starts. They don't inherit a handler.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, lambda *_: None)


def until(condition, what, pause=time.sleep):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        pause(0.05)
    return value


def awaited(coroutine):
    """In a thread of its own, as Playwright's event loop is running in this one after any browser test."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    """`Server("serve", "--port", 0)` runs that command, apart from the user's Jupyter files unless given a `home`."""

    LAST_OPTIONS = ("--no-browser",)

    def __init__(self, *arguments, home=None, python=sys.executable, **options):
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name, "output")
        home = Path(home or self._scratch.name)
        folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        self._served = [each for each in arguments if isinstance(each, Path)]
        variables = {name: str(home / name.lower()) for name in folders} | {"PYTHONUTF8": "1"}
        self._where = {"cwd": home, "env": os.environ | variables}
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [python, "-m", *self.command(*map(str, arguments)), *self.LAST_OPTIONS],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                **self._where,
                **options,
            )
        try:
            self.link, self.token = until(self._printed_link, "the server prints its link")
        except BaseException:
            self.process.kill()
            raise
        self.port = urlsplit(self.link).port
        self.origin = f"http://127.0.0.1:{self.port}"

    def command(self, *arguments):
        return ["clinicplay", *arguments]

    def _printed_link(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.output}"
        return self.find_link()

    def find_link(self):
        found = re.search(r"http://127\.0\.0\.1:\d+/\S*token=(\w{32,})(?=\s)", self.output)
        return found and found.group(0, 1)

    @cached_property
    def teacher_link(self):
        """What `clinicplay teacher` prints, for the file or folder that the server was given as a `Path`."""
        command = [sys.executable, "-m", "clinicplay", "teacher", *self._served]
        return re.search(r"http\S+", subprocess.check_output(command, text=True, **self._where))[0]

    @property
    def teacher_token(self):
        return self.teacher_link.partition("token=")[2]

    def ports(self):
        connections = psutil.Process(self.process.pid).net_connections("tcp")
        return [each.laddr.port for each in connections if each.status == psutil.CONN_LISTEN]

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kernels(self):
        """The live kernels' processes, by kernel id."""
        found = {}
        for process in self.descendants():
            with suppress(psutil.Error):
                files = command = process.cmdline()
                # A forked kernel has its parent's command line, which names the folder of all kernels' files.
                if process.name().startswith("page-"):
                    files = Path(command[5]).glob(f"kernel-{process.name().removeprefix('page-')}*")
                if named := re.search(r"kernel-([\w-]+)\.json", " ".join(map(str, files))):
                    found[named[1]] = process
        return found

    def stop(self):
        """Presses Ctrl-C, and returns the exit code."""
        self.process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT))
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def kill(self):
        """Ends the server without warning, and returns the processes that it leaves behind."""
        left = self.descendants()
        self.process.kill()
        self.process.wait()
        return left

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # JupyterLab now and then hangs on its way out. A test of how a server ends calls `stop` itself.
        with suppress(subprocess.TimeoutExpired):
            self.stop()
        self._scratch.cleanup()


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright):
    assert find_browser(), NO_BROWSER
    # Without a graphics card, plotly's 3D plots need the software renderer.
    return playwright.chromium.launch(
        executable_path=find_browser(), args=["--disable-quic", "--enable-unsafe-swiftshader"]
    )


class Visitor:
    """One person's browser, with its own storage. `faults` lists script errors and requests beyond loopback."""

    def __init__(self, browser, **options):
        self.faults = []
        self.excused = []
        self.context = browser.new_context(**{"viewport": LAPTOP} | options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("request", lambda request: self._check_address(request.url))
        self.context.on("weberror", lambda error: self._note(f"Script error: {error.error.stack or error.error}"))
        self.context.on("console", self._check_console)
        self.context.on("page", lambda page: page.on("websocket", lambda socket: self._check_address(socket.url)))

    def _note(self, fault):
        if not any(words in fault for words in self.excused):
            self.faults.append(fault)

    def _check_address(self, url):
        parts = urlsplit(url)
        if parts.scheme not in ("blob", "data", "about") and not re.fullmatch(LOOPBACK, parts.hostname or ""):
            self._note(f"Request beyond loopback: {url}")

    def _check_console(self, message):
        # The server's policy stops such requests and scripts before they start, and only the console hears of it.
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, server, route="home"):
        """A new tab at a route such as "rules?id=MOVE-1", once it can be used."""
        page = self.context.new_page()
        page.goto(f"{server.origin}/?token={server.token}#{route}")
        return settle(page)

    def close(self):
        # Closing only the context would cut the tabs off before they say goodbye to their kernels.
        for page in self.context.pages:
            page.goto("about:blank")
        self.context.close()


def settle(page):
    """Waits until the kernel has answered every click."""
    page.wait_for_selector(SETTLED)
    return page


def kernel_of(page):
    return page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId")


def run_home_notebook(visitor, lab):
    """Opens JupyterLab at its printed link, and runs the notebook that it shows."""
    page = visitor.context.new_page()
    page.goto(lab.link)
    page.get_by_text("| Idle").wait_for()
    # On a busy machine anywidget gives up after two seconds, and a user then runs the cell again.
    for _ in range(4):
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        with suppress(BrowserTimeout):
            page.locator(".cp main").wait_for(timeout=20_000)
            break
    return settle(page)
