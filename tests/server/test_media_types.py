from urllib.request import urlopen

from served import Server

# As some programs leave Windows' registry.
WRONG_TYPES = "import mimetypes\nfor end in ('.css', '.js', '.svg'):\n    mimetypes.add_type('text/plain', end)\n"


def test_styles_and_scripts_keep_their_types_whatever_the_system_calls_them(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(WRONG_TYPES)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    types = {"page.css": "text/css", "page.js": "application/javascript", "icon.svg": "image/svg+xml"}
    with Server("serve", "--port", 0, "--ready", 0) as server:
        for name, wanted in types.items():
            with urlopen(f"http://127.0.0.1:{server.port}/static/{name}") as reply:
                assert reply.headers.get_content_type() == wanted
