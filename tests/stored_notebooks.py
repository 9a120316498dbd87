"""A pytest plugin: nbval compares what the notebooks print, and then their checks run in the same kernel."""

import ast
import os
import re
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from served_notebooks import shipped

NAMES = shipped("tutorials", "6th-extension", "dashboards", "what-if")
CHECKS = Path(__file__).parent / "notebooks" / "checks"
LARGEST = 300_000
LIVE = ("application/vnd.jupyter.widget-view+json", "application/vnd.plotly.v1+json")
# Whether a bar is shown depends on the machine's speed.
NO_PROGRESS_BARS = {"TQDM_DISABLE": "1"}
_CHECK = "__import__('runpy').run_path({path!r})[{name!r}](__import__('types').SimpleNamespace(**globals()))"


def checks_of(notebook):
    """tutorials/1-a-round.ipynb is checked by the functions in a_round.py."""
    return CHECKS / (re.sub(r"^\d+-", "", Path(notebook).stem).replace("-", "_") + ".py")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """A notebook's kernel starts as its first cell is set up."""
    with patch.dict(os.environ, NO_PROGRESS_BARS) if isinstance(item, IPyNbCell) else nullcontext():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        collector.skip_compare += (*LIVE, "text/html", "image/svg+xml")
        report.result += _checks(collector)
    return report


def _checks(notebook):
    path = checks_of(notebook.path)
    if not path.exists():
        return
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
            cell = nbformat.v4.new_code_cell(_CHECK.format(path=str(path), name=node.name))
            number = sum(cell.cell_type == "code" for cell in notebook.nb.cells)
            yield IPyNbCell.from_parent(notebook, name=node.name, cell_num=number, cell=cell, options=defaultdict(bool))
