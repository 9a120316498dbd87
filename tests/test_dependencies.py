"""What we import is what we declare, to pip and to conda alike, and the lowest versions declared do work."""

import ast
import json
import re
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def canonical(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def code_in(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return text
    cells = ("".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code")
    return re.sub(r"(?m)^[%!].*", "", "\n".join(cells))


def undeclared(folders, requirements):
    """Each package that the code in these folders imports, even within a function, and that no requirement brings."""
    paths = [path for folder in folders for kind in ("py", "ipynb") for path in (ROOT / folder).rglob(f"*.{kind}")]
    imported = set()
    for node in (node for path in paths for node in ast.walk(ast.parse(code_in(path)))):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module.partition(".")[0])
    ours = {"clinicplay", "clinicplay_widgets", *(path.stem for path in paths if "tests" in path.parts)}
    declared, providers = set(map(canonical, requirements)), packages_distributions()
    foreign = imported - ours - sys.stdlib_module_names
    return {name for name in foreign if not declared & set(map(canonical, providers.get(name, [name])))}


def test_all_that_the_program_imports_is_declared():
    requirements = [*PROJECT["dependencies"], *EXTRAS["dask"], *EXTRAS["pettingzoo"]]
    without_one = [each for each in requirements if canonical(each) != "chardet"]
    assert undeclared(["clinicplay", "widgets", "notebooks"], without_one) == {"chardet"}


def test_all_that_the_tests_import_is_declared():
    assert undeclared(["tests"], [*PROJECT["dependencies"], *EXTRAS["test"]]) == set()


def test_conda_is_given_the_same_packages_and_versions_as_pip():
    needed = PROJECT["dependencies"] + EXTRAS["test"]
    text = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("- playwright-python", "- playwright")
    text = text.replace("- jupyter_", "- jupyter-")
    listed = re.findall(r"^ +- (.+)$", text.partition("dependencies:")[2], re.MULTILINE)
    assert set(listed) - {"pip", "pip:", "-e .[test]"} == {
        f"python{PROJECT['requires-python']}",
        *(package for package in needed if not package.startswith("clinicplay")),
    }


# Between them these use every dependency, and most of them in a real browser.
ON_THE_LOWEST = """
    README.md docs tests/core tests/server tests/test_public_interface.py tests/lessons/test_rule_finder.py
    tests/lessons/test_sheets.py tests/analysis/test_environments.py tests/analysis/test_workers.py
    tests/analysis/test_experiments.py tests/solvers/test_best_care.py tests/clinic/test_clinic_routes.py
    tests/clinic/test_clinic_in_a_notebook.py tests/pages/test_widgets.py tests/browser/test_widgets_in_browser.py
    tests/browser/test_server_notebooks_in_browser.py tests/browser/test_jupyterlab_in_browser.py
"""


@pytest.mark.thorough
@pytest.mark.timeout(3600)
def test_the_lowest_declared_versions_work(tmp_path):
    """It needs the package index, and runs a part of the suite in a new environment."""
    venv.create(tmp_path, with_pip=True)
    python = tmp_path / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    requirements = [*PROJECT["dependencies"], *EXTRAS["dask"], *EXTRAS["pettingzoo"]]
    lowest = [each.replace(">=", "==") for each in requirements]
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--editable", ".[test]", *lowest], cwd=ROOT, check=True)
    subprocess.run([python, "-m", "pytest", "--quiet", *ON_THE_LOWEST.split()], cwd=ROOT, check=True)
