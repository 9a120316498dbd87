"""Games saved by earlier releases, and what those releases said about them.

This file runs under them too, so that all releases are asked the same questions.
"""

import json
import zlib
from random import Random

import clinicplay
from random_play import pick

MOST_MOVES = 20_000
MOVES_ONWARD = 150


def standing(game):
    return {"to_move": game.to_move, "scores": game.scores, "winners": game.winners}


def _checksum(value):
    return f"{zlib.crc32(json.dumps(value).encode()) % 4096:03x}"


def _tracks(game):
    players = game.state.players.values() if game.kind.name == "clinic" else ()
    return _checksum([game.to_move, game.scores, [(p.money, p.time, len(p.people)) for p in players]])


def account(game):
    """Where a game stands, how each of its branches ends, and checksums of the tracks and choices after every move."""
    now, ends, tracks, choices = standing(game), {}, [], []
    game.dice = "manual"
    for node in game.timeline.nodes:
        game.go_to(node)
        tracks.append(_tracks(game))
        choices.append(_checksum(sorted(map(str, game.legal_moves()))))
        if not node.children:
            ends[str(node.number)] = standing(game)
    return {"now": now, "ends": ends, "tracks": "".join(tracks), "choices": "".join(choices)}


def onward(path):
    """A checksum of the tracks, as the saved game is played on from its middle with the same luck and choices."""
    game, rng, tracks = clinicplay.load(path), Random(path.name), []
    game.go_to(game.timeline.nodes[len(game.timeline.nodes) // 2])
    while not game.is_over and len(tracks) < MOVES_ONWARD:
        moves = sorted(game.legal_moves())
        verb = rng.choice(sorted({move.verb for move in moves}))
        game.play(rng.choice([move for move in moves if move.verb == verb]))
        tracks.append(_tracks(game))
    return zlib.crc32("".join(tracks).encode())


def history(path):
    record = json.loads(path.read_text(encoding="utf-8"))
    return {key: record[key] for key in ("game", "seed", "dice", "names", "moves", "current", "redo", "notes")}


def _first_difference(ours, theirs):
    return next((at // 3 for at, pair in enumerate(zip(ours, theirs, strict=True)) if pair[0] != pair[1]), None)


def check(path, expected, scratch):
    """It opens whole and offers the same choices; then it is played on from an earlier moment, saved and opened."""
    clinicplay.load(path).save(scratch)
    assert history(scratch) == history(path)
    found = account(clinicplay.load(scratch))
    for key in ("tracks", "choices"):
        move = _first_difference(found[key], expected[key])
        assert move is None, f"the {key} differ after move {move}"
    if "onward" in expected:
        found["onward"] = onward(path)
    assert found == expected

    game, rng = clinicplay.load(path), Random(path.name)
    for _ in range(rng.randrange(1, 30)):
        game.undo()
    for _ in range(MOST_MOVES):
        if game.is_over:
            break
        game.play(pick(game.state, rng))
    game.save(scratch)
    opened, before = clinicplay.load(scratch), history(path)
    assert (opened.is_over, opened.revision) == (True, json.loads(path.read_text("utf-8")).get("revision", 1))
    assert (standing(opened), list(map(str, opened.log))) == (standing(game), list(map(str, game.log)))
    assert history(scratch)["moves"][: len(before["moves"])] == before["moves"]
    assert history(scratch)["notes"] == before["notes"]
