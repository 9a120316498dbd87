"""Do games saved by an earlier release open whole? Save a few hundred with that release, and check them with this one.

mkdir old && git archive COMMIT | tar -x -C old
PYTHONPATH=old python benchmarks/releases.py save games
python benchmarks/releases.py check games

Each game uses only what the saving release has: its settings, expansions, goals and edits.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any

import clinicplay
from clinicplay.bots import bot_move
from clinicplay.clinic.expansions import EXPANSIONS

# Each release brings its own random player.
sys.path += [str(Path(file).parents[1] / "tests") for file in (clinicplay.__file__, __file__)]
from random_play import WEALTHY, pick
from released_games import account, check, onward

HAS_GOALS = "goal" in clinicplay.new_game("clinic").kind.options.model_fields


def house_rules(name: str, rng: Random) -> dict[str, Any]:
    """A few settings, each a little off its default."""
    rules = clinicplay.new_game(name).rules
    for about in rng.sample(list(rules.settings().values()), min(len(rules.settings()), rng.choice([3, 12]))):
        if about.choices or isinstance(about.default, bool):
            value: Any = rng.choice(list(about.choices or (True, False)))
        elif isinstance(about.default, tuple):
            value = [min(99, max(0, number + rng.choice([-1, 0, 1]))) for number in about.default]
        else:
            value = about.default + rng.choice([-1, 1, 2])
        try:
            rules = rules.changed({about.key: value})
        except clinicplay.BadInput:
            continue
    return rules.differences()


def table(number: int, rng: Random) -> tuple[str, str, dict[str, Any]]:
    """A game, its bot and its options. Of every ten, one is Doctor Who and two start from a position."""
    name = "clinic" if number % 10 else ("sabbath-days", "eye-spy")[number // 10 % 2]
    rules = house_rules(name, rng) if rng.random() < 0.4 else {}
    options: dict[str, Any] = {"rules": rules, "dice": "manual" if rng.random() < 0.1 else "auto"}
    if name != "clinic":
        return name, "random", options
    bot = "greedy" if rng.random() < 0.35 else "random"
    if bot == "random" and rng.random() < 0.7:
        options["rules"] = WEALTHY | rules
    if number % 5 == 1:
        positions = sorted(Path(clinicplay.__file__).parents[1].glob("**/*.toml"))
        options["position"] = rng.choice([path for path in positions if "[tiles]" in path.read_text(encoding="utf-8")])
    else:
        share = rng.choice([0, 0.3, 0.6, 1])
        options["expansions"] = [expansion for expansion in EXPANSIONS if rng.random() < share]
        options |= {"players": rng.randint(1, 4), "board": rng.choice(["4x3", "3x3"])}
        if HAS_GOALS and options["players"] == 1 and rng.random() < 0.6:
            options["goal"] = rng.choice(["four-nurses", "little-time", "every-doctor", "rich"])
    return name, bot, options


def edited(game: clinicplay.Game, rng: Random) -> clinicplay.Game:
    """With a change by hand, if the release can make one and the table can take it."""
    changes: list[dict[str, Any]] = [{"rules": {"hand_limit": 7}}]
    if game.kind.name == "clinic":
        changes = [{"money": 40}, {"add": {"outside": ["nurse"]}}, {"tiles": {"c3": "garden"}}]
        changes += [{"rules": {"nurse_price": 3}}, {"rules": {"university_3p": [5, 4, 3, 2, 1]}}]
    try:
        return game.edited(rng.choice(game.seats), **rng.choice(changes)) if hasattr(game, "edited") else game
    except clinicplay.BadInput:
        return game


def played(name: str, bot: str, options: dict[str, Any], rng: Random) -> clinicplay.Game:
    """With branches, notes and edits. One in three is left unfinished."""
    game = clinicplay.new_game(name, seed=rng.randrange(10**6), **options)
    game.names = {game.seats[0]: "Zoë"}
    while not game.is_over:
        by_bot = bot != "random" and game.to_move != "chance"
        game.play(bot_move(game, bot) if by_bot else pick(game.state, rng))
        if rng.random() < 0.01:
            game.timeline.current.note = f"Is this <b>{game.state.phase}</b> a slip?"
            for _ in range(rng.randint(1, 4)):
                game.undo()
            game.play(pick(game.state, rng))
        if rng.random() < 0.003 and not game.is_over:
            game = edited(game, rng)
    for _ in range(rng.choice([0, 0, rng.randint(1, 60)])):
        game.undo()
    return game


def save(folder: Path, games: int) -> None:
    if Path(clinicplay.__file__).parents[1] == Path(__file__).resolve().parents[1]:
        sys.exit("Saving needs an earlier release: put it on PYTHONPATH.")
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(games):
        if any(folder.glob(f"{number:03}-*.expected")):
            continue
        rng = Random(number)
        name, bot, options = table(number, rng)
        try:
            game = played(name, bot, options, rng)
        except clinicplay.BadInput as error:
            print(f"Game {number} can't start: {error}")
            continue
        game.save(path := folder / f"{number:03}-{name}-{bot}.json")
        expected = account(game) | {"onward": onward(path)}
        path.with_suffix(".expected").write_text(json.dumps(expected) + "\n", encoding="utf-8")


def check_all(folder: Path) -> int:
    paths, faults = sorted(folder.glob("*.json")), 0
    with tempfile.TemporaryDirectory() as scratch:
        for path in paths:
            expected = json.loads(path.with_suffix(".expected").read_text(encoding="utf-8"))
            try:
                check(path, expected, Path(scratch) / "game.json")
            except (AssertionError, clinicplay.BadInput) as fault:
                faults += 1
                print(f"{path.name}: {fault!r}")
    print(f"{len(paths) - faults} of {len(paths)} games are whole.")
    return 1 if faults or not paths else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["save", "check"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=300)
    arguments = parser.parse_args()
    if arguments.task == "save":
        save(arguments.folder, arguments.games)
    else:
        sys.exit(check_all(arguments.folder))
