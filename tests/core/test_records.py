"""Saving and opening games, and the `replay` command."""

import contextlib
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clinicplay
from clinicplay.public.opening import from_record
from command_line import run
from random_play import play_on


def record_of(name="clinic", decisions=10):
    return json.loads(play_on(clinicplay.new_game(name, seed=1), decisions).record().text())


def test_a_record_holds_its_whole_rule_set_so_later_defaults_cannot_change_it():
    assert record_of()["rules"]["patient_fees"] == [8, 12, 20, 32]


def test_a_record_keeps_the_draws_that_were_made_whatever_its_seed():
    record = record_of()
    assert from_record(json.dumps(record | {"seed": 99})).log == from_record(json.dumps(record)).log


def test_an_illegal_move_is_named_and_the_game_is_offered_up_to_there():
    record = record_of()
    number = next(n for n, (_, move) in enumerate(record["moves"], start=1) if not move.startswith("draw"))
    record["moves"][number - 1][1] = "build psychiatry-hub a1+2"
    with pytest.raises(clinicplay.BrokenRecord, match=rf"Move {number} of the record.*BUILD-5") as broken:
        from_record(json.dumps(record))
    assert broken.value.game.log == clinicplay.new_game("clinic", seed=1).log


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "newer than this clinicplay reads"),
        ({"game": "chess"}, 'Unknown game "chess"'),
        ({"moves": [[0, "done"]] * 100_001}, "limit of 100,000 moves"),
        ({"moves": [[1, "draw p1"]]}, "doesn't come before it"),
        ({"moves": [[0, "draw p1"], [0, "draw p1"]]}, "repeats move 1"),
        ({"current": 9999}, "which the record doesn't have"),
        ({"rules": {"roundz": 3}}, 'Did you mean "rounds"'),
        ({"names": {"p9": "Ada"}}, 'unknown seat "p9"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_record_is_refused_with_the_cause(changes, message):
    with pytest.raises(clinicplay.BadInput, match=message):
        from_record(json.dumps(record_of() | changes))


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, '{"format": 1', "9" * 10_000], ids=range(5))
def test_what_is_no_record_is_refused(text):
    with pytest.raises(clinicplay.BadInput):
        from_record(text)


RECORDS = {name: record_of(name, 6) for name in ("clinic", "eye-spy", "sabbath-days")}
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.sampled_from(["done", "draw", "players"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["1", "position", "cards"]), inner),
    max_leaves=5,
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(list(RECORDS)), st.sampled_from(list(RECORDS["clinic"])), anything)
def test_any_damage_ends_in_a_game_or_a_clear_refusal(name, key, value):
    with contextlib.suppress(clinicplay.BadInput):
        assert from_record(json.dumps(RECORDS[name] | {key: value})).kind.name == name


def test_a_crash_in_mid_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    game = clinicplay.new_game("eye-spy", seed=1)
    game.save(tmp_path / "game.json")
    saved = (tmp_path / "game.json").read_bytes()

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(clinicplay.BadInput, match="No space left"):
        play_on(game, 5).save(tmp_path / "game.json")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("game.json", saved)]


@pytest.mark.parametrize("name", ["clinic", "eye-spy", "sabbath-days"])
def test_replay_prints_a_game_with_its_rules_and_its_result(tmp_path, capsys, name):
    game = play_on(clinicplay.new_game(name, seed=2), 100_000)
    game.save(tmp_path / "game.json")
    result = json.loads(run(capsys, "replay", tmp_path / "game.json", "--json").out)
    assert (result["is_over"], result["winners"], result["scores"]) == (True, game.winners, game.scores)
    words = " ".join(run(capsys, "replay", tmp_path / "game.json").out.split())
    assert f"{game.log[-1]} [{game.log[-1].rule}, {game.log[-1].provenance}]" in words


def test_names_and_notes_cannot_steer_the_terminal(tmp_path, capsys):
    game = clinicplay.new_game("clinic", seed=2)
    game.names["p1"], game.timeline.current.note = "[bold]{who}\x1b[2J", "\x1b]0;title\x07"
    game.save(tmp_path / "game.json")
    out = run(capsys, "replay", tmp_path / "game.json").out
    assert "[bold]{who}?[2J starts with $15." in out
    assert "\x1b" not in out


def test_a_file_that_cannot_be_read_exits_2_without_a_traceback(tmp_path, capsys):
    status, out, error = run(capsys, "replay", tmp_path / "missing.json")
    assert (status, out) == (2, "")
    assert error.startswith("Error: Can't read") and "Traceback" not in error
