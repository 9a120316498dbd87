import pytest
from playwright.sync_api import expect

from jupyterlab_page import open_lab, run_cell
from kernel_socket import KernelSocket
from served import Server, is_alive, run_home_notebook, settle, until
from served_notebooks import code, write_notebook


@pytest.mark.thorough
def test_the_pages_work_in_jupyterlab(visitor, tmp_path):
    with Server("lab", tmp_path / "my notebooks", "--port", 0) as lab:
        page = run_home_notebook(visitor, lab)
        page.locator(".cp main").get_by_role("link", name="Rule finder").click()
        expect(settle(page).locator(".cp h1")).to_have_text("Rule finder")
        page.locator(".cp").get_by_role("button", name="Back").click()
        expect(page.locator(".cp main")).to_have_attribute("data-page", "home")

        page.locator(".cp main a[href^='#eye-spy?']").click()
        page.get_by_role("button", name="Start the game").click()
        undo = page.locator(".cp").get_by_role("button", name="Undo")
        expect(undo).to_be_disabled()
        page.locator(".cp .board [data-lit]").first.press("Enter")
        expect(undo).to_be_enabled()
        # Here plotly's script comes from the kernel, not from our server.
        page.locator("[data-figure]").first.scroll_into_view_if_needed()
        expect(page.locator("[data-figure] .main-svg").first).to_be_visible()

        # JupyterLab runs the very message that `serve` refuses, so the test of that refusal can fail.
        [kernel] = lab.kernels()
        line = KernelSocket(lab, kernel, f"token={lab.token}")
        assert line.ask_to_write(tmp_path / "ran") in line.answered()
        assert (tmp_path / "ran").exists()
        line.socket.close()

        page.close()
        processes = lab.descendants()
    until(lambda: not any(map(is_alive, processes)), "Ctrl-C has ended the kernel")


@pytest.mark.thorough
def test_a_question_is_answered_with_the_enter_key_and_no_name_or_file(visitor, tmp_path):
    asking = code("from clinicplay_widgets import Question\nQuestion('How much Time?', answer=3)")
    write_notebook(tmp_path / "home.ipynb", asking)
    with Server("lab", tmp_path, "--port", 0) as lab:
        page = open_lab(visitor, lab)
        question = run_cell(page, 0)
        question.get_by_label("Your answer").fill("3.0")
        page.keyboard.press("Enter")
        expect(question).to_contain_text("✓ Right: 3.0")
        page.close()
    assert not list(tmp_path.rglob("*.sqlite"))
