"""How soon a page can be used, and how soon a table answers a click beside a bare widget, in Chromium on loopback.

python benchmarks/pages.py [--games clinic,eye-spy] [--clicks 40] [--loads 5]
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from clicking import STOPWATCH, Server, Visitor, any_choice, launch, machine, settle, summary, timed_click, until
from playwright.sync_api import sync_playwright
from stepping import open_bare, write_bare

import clinicplay
from clinicplay.bots import bot_move
from clinicplay.clinic.expansions import EXPANSIONS

# Each game's options, and the bot that plays it up to the late moment.
GAMES = {
    "sabbath-days": ({}, "thrifty"),
    "eye-spy": ({}, "random"),
    "clinic": ({"players": 4, "expansions": list(EXPANSIONS)}, "greedy"),
}
SEED = 7


def moments(name):
    """A record of the start, and one of Clinic's round 6 or of nine tenths of another game."""
    options, bot = GAMES[name]
    game = clinicplay.new_game(name, seed=SEED, **options)
    yield "at the start", game.record().text()
    moves = []
    while not game.is_over and not (name == "clinic" and game.state.round == 6):
        moves.append(bot_move(game, bot))
        game.play(moves[-1])
    if game.is_over:
        del moves[len(moves) * 9 // 10 :]
        game = clinicplay.new_game(name, seed=SEED, **options)
        for move in moves:
            game.play(move)
    yield f"after {len(moves)} decisions (round {game.state.round})", game.record().text()


def time_clicks(page, record, clicks, click_bare):
    """Random choices from the recorded moment on, with a person in every seat. The bare widget takes turns."""
    chooser, times, bare, choice = Random(SEED), [], [], None
    while len(times) < clicks:
        if choice is None:
            address = page.url
            file = {"name": "game.json", "mimeType": "application/json", "buffer": record.encode()}
            page.locator("label:has-text('Open') input[type=file]").first.set_input_files(file)
            page.wait_for_function("address => location.href !== address", arg=address)
        else:
            times.append(timed_click(page, choice))
            bare.append(click_bare())
        choice = any_choice(page, chooser)
    return times, bare


def wait_until_warm(server, page):
    """Until the spare kernel has started, and stopped using the processor."""
    page.goto("about:blank")

    def is_quiet():
        before = server.kernels()
        time.sleep(1)
        return len(before) == 1 and before.keys() == server.kernels().keys() and not busy(*before.values())

    def busy(kernel):
        return kernel.cpu_percent(0.5) > 5

    until(is_quiet, "a spare kernel is ready")


def time_load(server, page):
    """Seconds from asking for Home until its link to a table has been clicked and answered."""
    wait_until_warm(server, page)
    page.goto(server.link, wait_until="commit")
    settle(page).locator("main a[href^='#eye-spy?']").first.click(force=True)
    return page.wait_for_function("repaints.length && performance.now() / 1000").json_value()


def report_clicks(browser, names, clicks):
    with tempfile.TemporaryDirectory() as folder:
        write_bare(Path(folder))
        with Server("serve", folder, "--port", 0, "--ready", 0) as server:
            # A browser slows a tab that is behind another, so each page has a window of its own.
            visitor, neighbour = Visitor(browser), Visitor(browser)
            for each in (visitor, neighbour):
                each.context.add_init_script(STOPWATCH)
            click_bare = open_bare(neighbour, server)
            for name in names:
                page = visitor.open(server, name)
                for moment, record in moments(name):
                    ours, bare = time_clicks(page, record, clicks, click_bare)
                    ratio = statistics.median(ours) / statistics.median(bare)
                    print(f"{name} {moment}: {summary(ours, 'ms')}; bare, {summary(bare, 'ms')}; {ratio:.2f} times")
                page.goto("about:blank")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default=",".join(GAMES))
    parser.add_argument("--clicks", type=int, default=40)
    parser.add_argument("--loads", type=int, default=5)
    asked = parser.parse_args()
    with Server("serve", "--port", 0) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        print(machine(browser))
        first, again = [], []
        for _ in range(asked.loads):
            visitor = Visitor(browser)
            visitor.context.add_init_script(STOPWATCH)
            page = visitor.context.new_page()
            first.append(time_load(server, page))
            again.append(time_load(server, page))
            visitor.close()
        if asked.loads:
            print(f"A warm page answers a click, empty browser cache: {summary(first, 's', 2)}")
            print(f"A warm page answers a click, on a later visit: {summary(again, 's', 2)}")
        report_clicks(browser, asked.games.split(","), asked.clicks)


if __name__ == "__main__":
    main()
