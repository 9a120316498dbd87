"""Real proxies in front of the server, on loopback: nginx as docs/serving.md sets it up, and JupyterHub."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.client import HTTPSConnection
from pathlib import Path

import psutil

from kernel_socket import ask
from served import PATIENCE, Server, until

MANUAL = (Path(__file__).parents[1] / "docs/serving.md").read_text(encoding="utf-8")
# Browsers take any name under .localhost for this computer.
SCHOOL = "school.localhost"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
NO_NGINX = "This test needs nginx and openssl: `apt install nginx openssl`."
HUB_PROXY = shutil.which("configurable-http-proxy")
NO_HUB = 'This test needs `pip install jupyterhub ".[hub]"` and `npm install -g configurable-http-proxy`.'


def from_the_manual(language, holding):
    [block] = [block for block in re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL) if holding in block]
    return block


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


@contextmanager
def running(command, port, log, **options):
    """A program that listens at `port`. It and all that it started are ended afterwards."""

    def is_listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with log.open("wb") as output:
        process = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT, **options)
    try:
        until(is_listening, f"{command[0]} listens")
        yield process
    finally:
        with suppress(psutil.Error):
            started = [process, *process.children(recursive=True)]
            process.terminate()
            for left in psutil.wait_procs(started, PATIENCE / 4)[1]:
                left.kill()


class School:
    """The manual's nginx and its command, with this test's own name, ports and certificate."""

    def __init__(self, folder):
        self.folder = folder
        self.port, self._behind = free_ports(2)
        self.origin = f"https://{SCHOOL}:{self.port}"

    def nginx(self):
        folder = self.folder
        self_signed = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={SCHOOL}".split()
        files = ["-keyout", folder / f"{SCHOOL}.key", "-out", folder / f"{SCHOOL}.pem"]
        subprocess.run(["openssl", *self_signed, *files], check=True, capture_output=True)
        site = self._ours(from_the_manual("nginx", "proxy_pass")).replace("/etc/ssl/", f"{folder}/")
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        settings = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {spools} {site} }}"
        (folder / "nginx.conf").write_text(f"error_log stderr; {settings}")
        return running([NGINX, "-p", folder, "-c", "nginx.conf"], self.port, folder / "log")

    def serve(self, own):
        command = from_the_manual("console", "--public-url").replace("https://school.example", self.origin)
        arguments = [own if word == "week-3" else word for word in self._ours(command).split()[1:]]
        return _Published(*arguments, "--ready", 0, home=self.folder)

    def fetch(self, path, method="GET", **headers):
        unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
        connection = HTTPSConnection("127.0.0.1", self.port, timeout=PATIENCE, context=unchecked)
        return ask(connection, path, method, {"Host": f"{SCHOOL}:{self.port}"} | headers)

    def _ours(self, text):
        return text.replace("school.example", SCHOOL).replace("8642", str(self._behind))


class _Published(Server):
    """Its `link` is the public one, and its `port` and `origin` are those behind the proxy."""

    def find_link(self):
        found = re.search(r"(https://\S+token=(\w+))\s.*on to (http://\S+)", self.output, re.DOTALL)
        self.public_link = found and found[1]
        return found and found.group(3, 2)


def jupyterhub(folder, own):
    """A hub that takes any name with the password "sesame", and its address."""
    public, api, inner = free_ports(3)
    manual = from_the_manual("python", "c.Spawner").strip().replace("/srv/clinic/week-3", str(own))
    (folder / "jupyterhub_config.py").write_text(f"""{manual}
c.JupyterHub.bind_url = "http://127.0.0.1:{public}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{inner}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{api}"
c.JupyterHub.authenticator_class, c.DummyAuthenticator.password, c.Authenticator.allow_all = "dummy", "sesame", True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {str(folder / "homes/{username}")!r}
c.Spawner.cmd = [{sys.executable!r}, "-m", "jupyterhub.singleuser"]
c.Spawner.args = ["--allow-root", "--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
c.Spawner.args += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
c.Spawner.http_timeout = c.Spawner.start_timeout = {3 * PATIENCE}
""")
    hub = running([sys.executable, "-m", "jupyterhub"], inner, folder / "log", cwd=folder)
    return hub, f"http://127.0.0.1:{public}"
