"""The widgets in a notebook, in Chromium on loopback: a click on a Board beside a Log and a Plot, and a hundred runs.

python benchmarks/widgets.py [--games clinic,eye-spy] [--clicks 40] [--runs 100]
"""

import argparse
import re
import tempfile
from pathlib import Path
from random import Random

from clicking import STOPWATCH, Server, Visitor, any_choice, launch, machine, summary, timed_click
from playwright.sync_api import expect, sync_playwright

from jupyterlab_page import open_lab, run_cell
from served_notebooks import code, open_notebook, write_notebook

SET_UP = """\
import ipywidgets, clinicplay
from clinicplay_widgets import Board, Log, Plot
game = clinicplay.new_game({name!r}, seed=7, **{options!r})
while game.state.round < {start}:
    game.step()"""
WIDGETS = "ipywidgets.HBox([Board(game), ipywidgets.VBox([Plot(game), Log(game)])])"
# Each game's options, and the round from which it is clicked.
GAMES = {"clinic": ({"players": 2}, 3), "eye-spy": ({}, 1), "sabbath-days": ({}, 1)}


def set_up(name):
    return code(SET_UP.format(name=name, options=GAMES[name][0], start=GAMES[name][1]))


def time_clicks(visitor, server, name, clicks):
    """Random choices, each made once the plot has caught up, as a reader's would be."""
    chooser, times = Random(7), []
    while len(times) < clicks:
        page = open_notebook(visitor, server, f"{name}.ipynb", under="own")
        while len(times) < clicks and (choice := any_choice(page, chooser)):
            page.locator("[data-figure]").scroll_into_view_if_needed()
            page.wait_for_function(
                "(({drawn, version}) => drawn === version)(document.querySelector('.figure').dataset)"
            )
            times.append(timed_click(page, choice))
        page.goto("about:blank")
    return times


def observers_after(visitor, folder, runs):
    count = code("print(len(game._observers.callbacks))")
    write_notebook(folder / "home.ipynb", set_up("eye-spy"), code(WIDGETS), count)
    with Server("lab", folder, "--port", 0) as lab:
        page = open_lab(visitor, lab)
        run_cell(page, 0)
        for _ in range(runs):
            expect(run_cell(page, 1).locator(".cp[data-busy=false]")).to_have_count(3)
        observers = run_cell(page, 2).locator("pre")
        expect(observers).to_have_text(re.compile(r"\d"))
        return int(observers.text_content())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default=",".join(GAMES))
    parser.add_argument("--clicks", type=int, default=40)
    parser.add_argument("--runs", type=int, default=100)
    asked = parser.parse_args()
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser, folder = launch(playwright), Path(scratch)
        print(machine(browser))
        visitor = Visitor(browser)
        visitor.context.add_init_script(STOPWATCH)
        if asked.clicks:
            for name in GAMES:
                write_notebook(folder / f"served/{name}.ipynb", set_up(name), code(WIDGETS))
            with Server("serve", folder / "served", "--port", 0) as server:
                for name in asked.games.split(","):
                    print(
                        f"Click to repaint, {name}: {summary(time_clicks(visitor, server, name, asked.clicks), 'ms')}"
                    )
        if asked.runs:
            observers = observers_after(visitor, folder / "lab", asked.runs)
            print(
                f"After {asked.runs} runs in JupyterLab of a cell with 3 widgets, the game has {observers} observers."
            )


if __name__ == "__main__":
    main()
