from clinicplay.server.notebooks import FOLDER, copy_notebooks
from command_line import run


def test_every_notebook_is_copied_to_a_new_folder(tmp_path):
    folder = tmp_path / "my games" / "lab"
    assert copy_notebooks(folder)["home.ipynb"]
    assert {file.name: file.read_bytes() for file in folder.glob("*.ipynb")} == {
        file.name: file.read_bytes() for file in FOLDER.glob("*.ipynb")
    }


def test_the_users_own_notebook_is_not_overwritten(tmp_path):
    (tmp_path / "home.ipynb").write_text("mine")
    assert not copy_notebooks(tmp_path)["home.ipynb"]
    assert (tmp_path / "home.ipynb").read_text() == "mine"


def test_a_file_in_place_of_the_folder_gets_a_clear_message(tmp_path, capsys):
    (tmp_path / "lab").write_text("mine")
    status, _, error = run(capsys, "lab", str(tmp_path / "lab"), "--no-browser")
    assert status == 2 and "it is a file, not a folder" in error
