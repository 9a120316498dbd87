"""The kernel's work for a move at a shared table of Clinic, beside that for the same move at the app's own table.

python benchmarks/shared_tables.py [--moves 40]
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import clinicplay
from clinicplay.classroom.room import Room
from clinicplay.classroom.sharing.bots import play_a_turn

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from page_driver import Driver


def milliseconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def press(tab, move):
    """From the move to the reply that repaints the page."""
    controller = getattr(tab.page, "controller", None) or tab.page._opened._controller
    controller.play([move])
    tab._send("tick")


def measure(table, moves):
    bot, seats = clinicplay.greedy_bot(), table.spectators.seats
    tabs, times = {}, {"opening": [], "own move": [], "rival's move": []}
    for seat in seats:
        began = time.process_time()
        tabs[seat] = Driver(f"#shared?key={table.keys[seat]}")
        times["opening"].append((time.process_time() - began) * 1000)
    for _ in range(moves):
        table.spectators.refresh()
        if table.spectators.is_over:
            break
        mover = table.spectators.awaited[0]
        tabs[mover]._send("tick")
        seat = tabs[mover].page._opened._seat
        if seat.is_to_move:
            times["own move"].append(milliseconds(press, tabs[mover], bot(seat.view(mover), Random(0))))
            times["rival's move"] += [milliseconds(tabs[each]._send, "tick") for each in seats if each != mover]
    return times


def measure_own_table(game, moves):
    tab, bot, times = Driver(), clinicplay.greedy_bot(), []
    tab.app.open_game(game)
    tab.page.controller.covers_secrets = False
    game = tab.page.controller.game
    while len(times) < moves and not game.is_over:
        times.append(milliseconds(press, tab, bot(game.view(game.to_move), Random(0))))
    return times


def played_to(game, number):
    """A table that bots have played up to a round, and then left to people."""
    table = clinicplay.share(game, advice=True)
    for seat in game.seats:
        table.set_bot(seat, "greedy")
    while table.spectators.state.round < number:
        play_a_turn(table._referee)
        table.spectators.refresh()
    for seat in game.seats:
        table.set_bot(seat, None)
    return table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=40)
    moves, game = parser.parse_args().moves, clinicplay.new_game("clinic", players=4, seed=7)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update([Room(Path(folder), "http://127.0.0.1/", "token").variable()])
        for number in (2, 6):
            table = played_to(game, number)
            own = measure_own_table(table._referee.whole_game(), moves)
            times = measure(table, moves) | {"a move at the app's own table": own}
            print(f"Round {number}, medians in CPU ms:", ", ".join(f"{k} {median(v):.1f}" for k, v in times.items()))
        seat = table.seat("p1")
        print(f"A look for news, with none: {median(milliseconds(seat.has_news) for _ in range(1000)):.3f} ms")
        other, looks = clinicplay.share(game), []
        for number in range(100):
            other.advice = number % 2 == 0
            looks.append(milliseconds(seat.has_news))
        print(f"The same, after a write by someone else in the class: {median(looks):.3f} ms")


if __name__ == "__main__":
    main()
