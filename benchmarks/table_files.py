"""What a table file costs to write and to open, beside opening the record of the same game. In processor time."""

import io
import time
from collections.abc import Callable

import clinicplay
from clinicplay.clinic.expansions import BUILT_IN

GAMES = {
    "Solo Clinic, round 2": ("clinic", {"players": 1}, 2),
    "Four players and ten expansions, round 6": ("clinic", {"players": 4, "expansions": BUILT_IN}, 6),
    "The Sabbath Days, turn 15": ("sabbath-days", {}, 15),
}
REPEATS = 20


def milliseconds(work: Callable[[int], object]) -> float:
    began = time.process_time()
    for number in range(REPEATS):
        work(number)
    return (time.process_time() - began) * 1000 / REPEATS


def measure(title: str, game: clinicplay.Game) -> None:
    table, record = io.StringIO(), io.StringIO()
    game.save_table(table)
    game.save(record)
    saving = milliseconds(lambda _: game.save_table(io.StringIO()))
    # The comment makes each file a new one, so that nothing is cached.
    opening = milliseconds(lambda number: clinicplay.load_table(io.StringIO(f"{table.getvalue()}# {number}")))
    replaying = milliseconds(lambda _: clinicplay.load(io.StringIO(record.getvalue())))
    print(f"{title}: save {saving:.0f} ms, open {opening:.0f} ms, {opening / replaying:.2f} of the record's time")


def main() -> None:
    for title, (name, options, number) in GAMES.items():
        game = clinicplay.new_game(name, seed=1, **options)
        while game.state.round < number:
            game.step("random")
        measure(title, game)


if __name__ == "__main__":
    main()
