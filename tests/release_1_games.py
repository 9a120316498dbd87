"""Games saved by release 1, and what that release said about them.

This file runs under release 1 too, so that both releases are asked the same questions.
"""

import json
import zlib
from random import Random

import clinicplay
from random_play import pick

MOST_MOVES = 20_000


def standing(game):
    return {"to_move": game.to_move, "scores": game.scores, "winners": game.winners}


def _checksum(value):
    return f"{zlib.crc32(json.dumps(value).encode()) % 4096:03x}"


def account(game):
    """Where a game stands, how each of its branches ends, and checksums of the tracks and choices after every move."""
    now, ends, tracks, choices = standing(game), {}, [], []
    game.dice = "manual"
    for node in game.timeline.nodes:
        game.go_to(node)
        players = game.state.players.values() if game.kind.name == "clinic" else ()
        tracks.append(_checksum([game.to_move, game.scores, [(p.money, p.time, len(p.people)) for p in players]]))
        choices.append(_checksum(sorted(map(str, game.legal_moves()))))
        if not node.children:
            ends[str(node.number)] = standing(game)
    return {"now": now, "ends": ends, "tracks": "".join(tracks), "choices": "".join(choices)}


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
    assert (opened.is_over, opened.revision) == (True, 1)
    assert (standing(opened), list(map(str, opened.log))) == (standing(game), list(map(str, game.log)))
    assert history(scratch)["moves"][: len(before["moves"])] == before["moves"]
    assert history(scratch)["notes"] == before["notes"]
