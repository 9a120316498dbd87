"""`--base-url` and `--public-url` as people type them, and the token that opens the host's own browser."""

import sys

import pytest

from clinicplay.core.errors import BadInput
from clinicplay.server.hosting import read_front
from clinicplay.server.listing import our_teachers_pages
from kernel_socket import Visit, fetch
from proxies import free_ports
from served import Server, until
from served_notebooks import code, write_notebook


@pytest.mark.parametrize(
    ("base_url", "public_url", "url"),
    [
        (None, None, "http://127.0.0.1:8642/"),
        ("clinic", None, "http://127.0.0.1:8642/clinic/"),
        (" /year-9//clinic ", None, "http://127.0.0.1:8642/year-9/clinic/"),
        (None, "https://school.example", "https://school.example/"),
        (None, " HTTPS://School.Example:443/Clinic ", "https://school.example/Clinic/"),
        ("/clinic/", "https://school.example:8443", "https://school.example:8443/clinic/"),
        ("/clinic", "http://school.example/clinic/", "http://school.example/clinic/"),
        (None, "https://bücher.example/", "https://xn--bcher-kva.example/"),
        (None, "https://[::1]:8443/", "https://[::1]:8443/"),
    ],
)
def test_the_apps_address_is_written_as_a_browser_would(base_url, public_url, url):
    assert read_front(base_url, public_url).url("127.0.0.1", 8642) == url


@pytest.mark.parametrize(
    ("base_url", "public_url", "cause"),
    [
        ("https://school.example/clinic", None, "--base-url must be a path"),
        ("/a/../b", None, "--base-url must be a path"),
        ("/year 9", None, "--base-url must be a path"),
        (None, "school.example/clinic", "--public-url must be an address"),
        (None, "", "--public-url must be an address"),
        (None, "https://school.example:port/", "--public-url must be an address"),
        (None, "https://me:secret@school.example/", "--public-url must be an address"),
        (None, "https://school.example/?token=1", "--public-url must be an address"),
        (None, "https://school.example/a;b", "the path in --public-url must be"),
        ("/a", "https://school.example/b", "ends in /b/, but --base-url is /a/"),
    ],
)
def test_a_mistyped_address_is_refused_with_its_cause(base_url, public_url, cause):
    with pytest.raises(BadInput, match=cause):
        read_front(base_url, public_url)


def test_a_public_link_without_a_classroom_opens_none_of_the_teachers_pages(tmp_path):
    write_notebook(tmp_path / "teacher/answers.ipynb", code("1"))
    write_notebook(
        tmp_path / "a.ipynb", code("from clinicplay.server import listing\nprint(listing.shared_sections())")
    )
    [port] = free_ports(1)
    with Server("serve", tmp_path, "--port", port, "--ready", 0, "--public-url", f"http://127.0.0.1:{port}") as server:
        for path in ("/own/teacher/answers.ipynb", our_teachers_pages()[0].url):
            assert fetch(server, f"{path}?token={server.token}").status == 403
        on_home = Visit(server, "/own/a.ipynb").html
        assert "/own/a.ipynb" in on_home and "answers" not in on_home


class WithBrowser(Server):
    """Its browser only prints the link that it is given."""

    LAST_OPTIONS = ()


@pytest.mark.skipif(sys.platform == "win32", reason="It has no echo program.")
def test_the_browser_that_serve_opens_is_the_teachers_by_a_token_that_works_once(monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    options = ("--classroom", "--address", "127.0.0.1", "--port", 0, "--ready", 0, "--base-url", "clinic")
    with WithBrowser("serve", *options) as room:
        link = until(lambda: room.output.partition("opened ")[2].strip(), "the browser is opened")
        assert room.teacher_token not in link
        first, second = (fetch(room, link.removeprefix(room.origin)) for _ in range(2))
        assert (first.status, second.status) == (200, 403)
        assert fetch(room, "/clinic/teacher", Cookie=first.cookies).status == 302
        assert fetch(room, "/clinic").headers["Location"] == "/clinic/"
