"""The public widgets on a user's own game: in JupyterLab, and under plain Voila with no internet."""

from playwright.sync_api import expect

from jupyterlab_page import open_lab, run_cell
from served import Server
from served_notebooks import PlainVoila, code, open_notebook, write_notebook

SET_UP = """\
import ipywidgets, clinicplay, plotly.graph_objects as go
from clinicplay_widgets import Board, Log, Plot, Timeline
game = clinicplay.new_game("eye-spy", seed=7)"""
WIDGETS = """\
board, timeline, play = Board(game), Timeline(game), ipywidgets.Play(max=3, interval=300)
ipywidgets.link((timeline, "moment"), (play, "value"))
ipywidgets.HBox([board, ipywidgets.VBox([play, timeline, Plot(game, "trails"), Log(game)])])"""
FOUR_PLOTS = """\
def moves(game):
    return go.Figure(go.Bar(y=[1]), {"title": f"{len(game.timeline.current.line()) - 1} moves so far"})
small = {"width": "240px", "height": "220px"}
plots = Plot(game, moves, layout=small), Plot(moves(game), layout=small), Plot(game, layout=small)
ipywidgets.HBox(plots)"""


def run_until_shown(page, number):
    output = run_cell(page, number)
    expect(output.locator(".cp[data-busy=false]")).to_have_count(4)
    return output


def test_in_jupyterlab_clicks_and_cells_share_one_game_and_leave_no_observer_behind(visitor, tmp_path):
    cells = (
        SET_UP,
        WIDGETS,
        "print(game.timeline.current.move, board.selected, timeline.moment)",
        'game.play("start e10")',
        "for _ in range(40):\n    game.step()\nprint(game.log[-1])",
        "print(len(game._observers.callbacks), 'observers')",
    )
    write_notebook(tmp_path / "home.ipynb", *map(code, cells))
    with Server("lab", tmp_path, "--port", 0) as lab:
        page = open_lab(visitor, lab)
        page.set_viewport_size({"width": 1500, "height": 1700})
        run_cell(page, 0)
        shown = run_until_shown(page, 1)
        shown.locator("[data-target=f1]").click()
        expect(shown.locator(".log")).to_contain_text("The Doctor starts on f1.")
        expect(run_cell(page, 2)).to_contain_text("start f1 f1 1")

        plot = shown.locator("[data-figure]")
        version = plot.get_attribute("data-version")
        run_cell(page, 3)
        expect(shown.locator(".log")).to_contain_text("Sabbath starts on e10.")
        expect(shown.locator(".prompt")).to_contain_text("The Doctor")
        expect(shown.locator(".timeline")).to_contain_text("Move 2 of 2")
        expect(plot).not_to_have_attribute("data-version", version)
        expect(plot).to_have_attribute("data-drawn", plot.get_attribute("data-version"))

        # A loop outruns the repaints, and the last of its moves is still shown.
        last_line = run_cell(page, 4).locator("pre").inner_text().strip()
        expect(shown.locator(".log .event").last).to_contain_text(last_line)

        # benchmarks/widgets.py runs the cell a hundred times.
        for _ in range(3):
            run_until_shown(page, 1)
        expect(run_cell(page, 5)).to_contain_text("4 observers")
        page.close()


def test_in_jupyterlab_two_sums_of_dollars_stay_text(visitor, tmp_path):
    dollars = """\
import clinicplay, IPython.display
game = clinicplay.new_game("clinic", players=1, seed=7)
variant = {"from $8 to $9": {"starting_money": 9}}
display(clinicplay.compare("clinic", variant, "greedy", 1, players=1, jobs=1, rules={"rounds": 1}))
display(game.events().assign(text="from $1 to $2"))
display(IPython.display.HTML("<p>from $3 to $4</p>"))"""
    write_notebook(tmp_path / "home.ipynb", code(dollars))
    with Server("lab", tmp_path, "--port", 0) as lab:
        page = open_lab(visitor, lab)
        output = run_cell(page, 0)
        # Only the last, which is not ours, becomes a formula.
        expect(output.locator("p mjx-container")).to_have_count(1)
        expect(output.locator("mjx-container")).to_have_count(1)
        expect(output).to_contain_text("from $8 to $9")
        page.close()


def test_under_plain_voila_the_widgets_work_and_four_plots_load_plotly_once(visitor, tmp_path):
    write_notebook(tmp_path / "mine.ipynb", code(SET_UP), code(FOUR_PLOTS), code(WIDGETS))
    sizes = []
    visitor.context.on(
        "page",
        lambda page: page.on("websocket", lambda socket: socket.on("framereceived", lambda f: sizes.append(len(f)))),
    )
    with PlainVoila(tmp_path) as voila:
        page = open_notebook(visitor, voila, "mine.ipynb")
        expect(page.locator("[data-figure][data-drawn] .plot-container")).to_have_count(4)
        assert sum(size > 1_000_000 for size in sizes) == 1
        assert page.locator(".cp-plot").first.bounding_box()["width"] == 240

        for square in ("e1", "e10"):
            page.locator(f".board [data-target={square}][data-lit]").click()
        expect(page.locator(".log")).to_contain_text("Sabbath starts on e10.")
        page.locator(".cp-plot").first.scroll_into_view_if_needed()
        expect(page.locator(".cp-plot").first).not_to_contain_text("0 moves so far")
        expect(page.locator(".cp-plot").nth(1)).to_contain_text("0 moves so far")

        page.locator(".board [data-target=a5]").click()
        expect(page.locator(".toasts .notice")).to_be_in_viewport()
        page.locator(".toasts .citation").click()
        expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")

        page.locator(".widget-play button").nth(1).click()
        expect(page.locator(".prompt")).to_contain_text("The Doctor: pick a starting square")
        page.close()
