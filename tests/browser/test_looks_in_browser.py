"""Widgets fit their pane, follow the theme, and are still there in an exported page."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from jupyterlab_page import open_lab, run_cell
from served import PHONE, Server
from served_notebooks import code, open_notebook, text, write_notebook

FIVE_LINES = (
    (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8").split("```python\n")[1].split("```")[0]
)
QUICK_FIVE_LINES = FIVE_LINES.replace('"expert"', '"greedy"')
LIGHT_CARD, DARK_CARD = "rgb(255, 251, 241)", "rgb(40, 38, 32)"
CROWDED_BOARDS = """\
import clinicplay
from clinicplay_widgets import Board
six = ["disgruntled-patients", "physiotherapist", "clinic-addict", "zombies"]
for name, options in (("clinic", {"players": 4, "expansions": six}), ("sabbath-days", {}), ("eye-spy", {})):
    game = clinicplay.new_game(name, seed=7, **options)
    while game.state.round < 3:
        game.step("random")
    display(Board(game))"""
PLAIN_OUTPUTS = r"""
import ipywidgets, pandas as pd, plotly.express as px
from IPython.display import HTML, Markdown
display(Markdown("From $1 to $2"), HTML("<p>From $3 to $4</p>"), ipywidgets.Label("From $5 to $6"))
display(pd.DataFrame({"mean_fee": [1.5, None], "words": ["From $7 to $8", "x" * 70]}))
px.bar(y=[1, 2])"""


def test_the_readmes_five_lines_fit_jupyterlabs_pane_and_follow_its_theme(visitor, tmp_path):
    write_notebook(tmp_path / "home.ipynb", code(QUICK_FIVE_LINES), text(r"Pays \\$8, and \\$32 later."))
    with Server("lab", tmp_path, "--port", 0) as lab:
        page = open_lab(visitor, lab)
        page.emulate_media(color_scheme="dark")
        output = run_cell(page, 0)
        expect(output.locator(".cp[data-busy=false]")).to_have_count(4)
        assert output.bounding_box()["height"] <= page.locator(".jp-Notebook").bounding_box()["height"]
        plot, prompt = output.locator(".main-svg").first, output.locator(".prompt")
        for part in (plot, prompt):
            expect(part).to_have_css("background-color", LIGHT_CARD)
        expect(page.locator(".jp-MarkdownOutput")).to_have_text("Pays $8, and $32 later.")

        page.get_by_role("menuitem", name="Settings").click()
        page.locator(".lm-Menu").get_by_text("Theme", exact=True).click()
        page.get_by_text("JupyterLab Dark", exact=True).click()
        for part in (plot, prompt):
            expect(part).to_have_css("background-color", DARK_CARD)
        page.close()


def test_a_served_page_shows_no_code_and_its_boards_fit(visitor, tmp_path):
    prose = text(r"Pays $8 and later $32, or \$9 and \$33, which is $f \times b$.")
    write_notebook(tmp_path / "mine.ipynb", prose, code(PLAIN_OUTPUTS), code(CROWDED_BOARDS))
    with Server("serve", tmp_path, "--port", 0, "--ready", 0) as server:
        page = open_notebook(visitor, server, "mine.ipynb", under="own")
        expect(page.locator(".cp[data-busy=false] .board")).to_have_count(3)
        expect(page.locator(".text mjx-container")).to_have_count(1)
        sums = ("Pays $8 and later $32, or $9 and $33", *(f"From ${n} to ${n + 1}" for n in (1, 3, 5, 7)))
        for words in (*sums, "Mean fee", "x" * 70):
            expect(page.get_by_role("main")).to_contain_text(words)
        expect(page.locator("mjx-container")).to_have_count(1)
        expect(page.get_by_role("main")).not_to_contain_text("NaN", use_inner_text=True)

        bar = page.locator(".bars .point path").first
        expect(bar).to_have_css("fill", "rgb(29, 86, 146)")
        page.emulate_media(color_scheme="dark")
        expect(bar).to_have_css("fill", "rgb(143, 189, 240)")
        expect(page.locator(".prompt").first).to_have_css("background-color", DARK_CARD)
        page.emulate_media(media="print")
        expect(page.locator(".prompt").first).to_have_css("background-color", LIGHT_CARD)

        page.emulate_media(media="screen")
        for size in ({"width": 1920, "height": 1400}, PHONE):
            page.set_viewport_size(size)
            assert all(400 < board.bounding_box()["height"] <= 700 for board in page.locator(".cp-board").all())


def test_an_exported_notebook_shows_each_board_and_plot_with_no_network(visitor, tmp_path):
    named = 'game.names = {"p1": "a <b> c </script>"}\nPlot(game, "time")'
    cells = QUICK_FIVE_LINES, named, 'clinicplay.figure(game, "board")', 'Board(game, panels=["clinic"])'
    notebook = write_notebook(tmp_path / "mine.ipynb", *map(code, cells))
    subprocess.run([sys.executable, "-m", "nbconvert", "--execute", "--to", "html", notebook], check=True)
    page = visitor.context.new_page()
    # Nbconvert's own template asks for scripts that the page does without.
    visitor.excused += ["https://", "file://", "mermaid"]
    page.route("https://**", lambda route: route.abort())
    page.goto(notebook.with_suffix(".html").as_uri())
    expect(page.locator(".js-plotly-plot .cartesianlayer")).to_have_count(3)
    expect(page.locator(".legendtext").get_by_text("a <b> c </script>")).to_be_visible()
    grounds = page.locator(".cl-floors figure:first-child svg")
    assert [ground.bounding_box()["height"] > 150 for ground in grounds.all()] == [True, True]
    assert notebook.with_suffix(".html").stat().st_size < 7_000_000
