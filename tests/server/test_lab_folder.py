from clinicplay.server.notebooks import FOLDER, copy_notebooks
from command_line import run


def notebooks_in(folder):
    files = [*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_every_notebook_is_copied_to_a_new_folder(tmp_path):
    folder = tmp_path / "my games" / "lab"
    assert copy_notebooks(folder)["home.ipynb"]
    assert notebooks_in(folder) == notebooks_in(FOLDER)


def test_a_folder_in_use_gains_what_it_lacks_and_keeps_its_files(tmp_path):
    theirs = {"home.ipynb": b"changed", "your-own-question.ipynb": b"my work"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    assert copy_notebooks(tmp_path)["what-if/your-own-question.ipynb"]
    assert notebooks_in(tmp_path) == notebooks_in(FOLDER) | theirs


def test_a_file_with_the_name_of_one_of_our_folders_is_kept(tmp_path):
    (tmp_path / "what-if").write_text("mine")
    assert copy_notebooks(tmp_path)["home.ipynb"]
    assert (tmp_path / "what-if").read_text() == "mine"


def test_the_users_own_notebook_is_not_overwritten(tmp_path):
    (tmp_path / "home.ipynb").write_text("mine")
    assert not copy_notebooks(tmp_path)["home.ipynb"]
    assert (tmp_path / "home.ipynb").read_text() == "mine"


def test_a_file_in_place_of_the_folder_gets_a_clear_message(tmp_path, capsys):
    (tmp_path / "lab").write_text("mine")
    status, _, error = run(capsys, "lab", str(tmp_path / "lab"), "--no-browser")
    assert status == 2 and "it is a file, not a folder" in error
