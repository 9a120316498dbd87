import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_conda_is_given_the_same_packages_and_versions_as_pip():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["test"]
    text = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("- playwright-python", "- playwright")
    listed = re.findall(r"^ +- (.+)$", text.partition("dependencies:")[2], re.MULTILINE)
    assert set(listed) - {"pip", "pip:", "-e .[test]"} == {
        f"python{project['requires-python']}",
        *(package for package in needed if not package.startswith("clinicplay")),
    }
