"""What each notebook must be as a file. Their cells and checks are run by the plugin in stored_notebooks.py."""

import re

import nbformat
import pytest

from clinicplay.server.notebooks import FOLDER
from stored_notebooks import CHECKS, LARGEST, LIVE, NAMES, checks_of

each_notebook = pytest.mark.parametrize("name", NAMES)


def cells_of(name, kind):
    return [cell for cell in nbformat.read(FOLDER / name, as_version=4).cells if cell.cell_type == kind]


@each_notebook
def test_a_notebook_is_stored_small_with_pictures_that_need_no_kernel(name):
    cells = cells_of(name, "code")
    kinds = {kind for cell in cells for output in cell.outputs for kind in output.get("data", ())}
    assert "image/png" in kinds
    assert kinds.isdisjoint(LIVE)
    assert (FOLDER / name).stat().st_size < LARGEST
    # nbval passes over the output of a cell that was never run.
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))


@each_notebook
def test_a_notebook_uses_only_the_public_modules(name):
    code = "\n".join(cell.source for cell in cells_of(name, "code"))
    assert set(re.findall(r"(?:from|import) (clinicplay\S*)", code)) <= {"clinicplay", "clinicplay_widgets"}
    assert re.findall(r"\w\._(?!asdict)\w+", code) == []


@each_notebook
def test_a_notebook_links_to_notebooks_that_exist_and_keeps_jupyters_menus_off_its_page(name):
    for cell in cells_of(name, "markdown"):
        for link in re.findall(r"\]\(([^)]+\.ipynb)\)", cell.source):
            assert ((FOLDER / name).parent / link).exists()
        assert "Run All Cells" not in cell.source or "lab-only" in cell.metadata.get("tags", ())


def test_each_notebook_that_works_something_out_has_a_file_of_checks_and_each_file_a_notebook():
    # These only show told games, which tests/lessons/test_tutorials.py checks.
    working = [name for name in NAMES if not name.startswith(("6th-extension/", "tutorials/3-"))]
    # What rests on a shipped study is checked by test_conclusions.py.
    unshipped = [name for name in working if not name.startswith("what-if/")]
    assert set(map(checks_of, unshipped)) <= set(CHECKS.glob("*.py")) <= set(map(checks_of, working))
