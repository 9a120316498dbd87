"""A short game with notes, whose every figure can be worked out by hand."""

import tempfile
from pathlib import Path

import clinicplay

CLINIC = """
round = 1
money = 10
entrances = ["a1 south"]
tiles = { a1 = "psychiatry hub", b1 = "treatment room", c1 = "supply room" }
people = { outside = ["white doctor"], "psychiatry pre-admissions" = ["white patient"] }
"""
OPENING = "Pays $8 and <b>not</b> $32, </script> **in all** (MOVE-2)."


def game_from(position, **options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "clinic.toml").write_text(position, encoding="utf-8")
        return clinicplay.new_game("clinic", position=Path(folder, "clinic.toml"), seed=1, **options)


def told_round():
    game = game_from(CLINIC)
    game.note(OPENING)
    for move in ("move white-doctor outside b1", "move white-patient psychiatry-pre-admissions b1", "done"):
        game.play(move)
    game.play("treat b1 white-patient white-doctor")
    while game.state.phase == "Patient Care":
        game.play(game.legal_moves()[-1])
    game.note("Wages and upkeep.", phase="Expenses")
    game.play("buy-popularity 1")
    game.note("Nobody decides in Admin.", phase="Admin")
    return game
