"""Installs a wheel or a git URL into a new environment outside the checkout, and uses it there.

PYTHONPATH=tests python .ci/check_install.py WHEEL_OR_URL
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import sync_playwright

from clinicplay_widgets.app.routes import ROUTES
from served import Server, Visitor, launch, run_home_notebook, settle

CHECKOUT = Path(__file__).resolve().parent.parent
PLACES = {
    "clinicplay": "clinicplay",
    "widgets/clinicplay_widgets": "clinicplay_widgets",
    "notebooks": "clinicplay/notebooks",
}


def output_of(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def tracked(folder):
    return output_of("git", "ls-files", "-z", cwd=CHECKOUT / folder).split("\0")[:-1]


def check_files(python, scratch):
    packages = Path(output_of(python, "-c", "import clinicplay; print(clinicplay.__file__)", cwd=scratch)).parents[1]
    assert packages.resolve().is_relative_to(scratch), f"clinicplay was imported from {packages}"
    wanted = [packages / place / name for folder, place in PLACES.items() for name in tracked(folder)]
    assert [file for file in wanted if not file.exists()] == []
    assert "serve" in output_of(python.with_name("clinicplay"), "--help", cwd=scratch)
    print(f"All {len(wanted)} files are installed.")


def check_serve(python, visitor):
    with Server("serve", "--port", 0, python=python) as server:
        page = visitor.open(server)
        for route in ROUTES:
            page.evaluate("route => location.hash = route", route)
            page.wait_for_selector(f"main[data-page='{route}']")
            assert settle(page).locator(".notice.error").all_inner_texts() == [], f"{route}:\n{server.output}"
        page.close()
    print(f"`serve` shows all {len(ROUTES)} pages.")


def check_lab(python, visitor, folder):
    with Server("lab", folder, "--port", 0, python=python) as lab:
        page = run_home_notebook(visitor, lab)
        page.locator(".cp main").get_by_role("link", name="Eye Spy").first.wait_for()
        page.close()
    assert [name for name in tracked("notebooks") if not (folder / name).exists()] == []
    print("`lab` copies the notebooks, and runs the app.")


def main(package):
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name).resolve()
        venv.create(scratch / "env", with_pip=True)
        python = scratch / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
        subprocess.run([python, "-m", "pip", "install", "--quiet", package], check=True)
        visitor = Visitor(launch(playwright))
        check_files(python, scratch)
        check_serve(python, visitor)
        check_lab(python, visitor, scratch / "lab")
        assert visitor.faults == []


if __name__ == "__main__":
    main(sys.argv[1])
