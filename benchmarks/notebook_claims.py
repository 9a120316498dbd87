"""Do the notebooks' words still match their figures? Run it after changing a rule or a bot.

python benchmarks/notebook_claims.py [NOTEBOOK ...]
"""

import contextlib
import io
import json
import sys
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace

FOLDER = Path(__file__).parent.parent / "notebooks" / "what-if"


def first_seat(results):
    table = results.table
    return table[table.seat == table.seat[0]].set_index(table.columns[0])


def fairness(cells):
    doctor, rash = first_seat(cells.tried), first_seat(cells.rash)
    rate = doctor.win_rate
    yield "about one game in five", 0.15 < rate["baseline"] < 0.25 and doctor.high["baseline"] < 0.35
    yield "power 6 is about even", doctor.low["Power 6"] < 0.5 < doctor.high["Power 6"]
    yield (
        "ties go part of the way",
        doctor.win_change_low["He wins ties"] > 0 and rate["He wins ties"] < rate["Power 6"],
    )
    yield "the others overshoot", doctor.low["Power 7"] > 0.5 and rate["He lays last"] > 0.95
    yield "power 6 suits all-in too", (rash.win_rate - 0.5).abs().idxmin() == 6


def posts(cells):
    doctor = first_seat(cells.played)
    ahead = {("e1", 1): "e2", ("b4", 4): "b5", ("e4", 4): "e5", ("h6", 6): "h7", ("e8", 8): "e9"}
    yield "one square ahead", all(cells.post(*moment)["Sabbath's best"] == best for moment, best in ahead.items())
    yield "the prediction is met", doctor.low["baseline"] < cells.solved.start < doctor.high["baseline"]
    yield "guarding is worst", doctor.low["guard"] > doctor.high["hunt"] and 0.85 < doctor.win_rate["guard"] < 0.95
    yield "hunting comes close", abs(doctor.win_change["hunt"]) < 0.07


def addict(cells):
    plans = first_seat(cells.cures)
    yield "no cure is missed", (plans.win_rate == 1).all()
    yield "round 4 only just clears zero", 0 < plans.score_change_low["Round 4"] < 2
    yield "round 6 scores no better", plans.score_change["Round 6"] <= plans.score_change["Round 4"]
    bonus = [cells.story(cells.GAMES * plan + game)["bonus ($)"] for plan in range(2) for game in range(3)]
    yield "the bonus goes from next to none to several capsules", max(bonus[:3]) <= 5 and min(bonus[3:]) >= 15


def haste(cells):
    habits = first_seat(cells.haste)
    yield "haste pays", habits.score_change_low["From round 1"] > 0 and habits.score_change["From round 1"] > 3
    yield "less at the end", habits.score_change["Last round only"] < habits.score_change["From round 1"] / 2
    yield "the game shown has haste and complaints", {"DIS-12", "DIS-9", "DIS-23"} <= {e.rule for e in cells.game.log}


def assumptions(cells):
    moved = cells.moved[::-1]
    yield "the rim comes first", "rim" in moved.variant.iloc[0]
    yield "three more clearly matter", (moved.score_change_high[:4] < 0).all()
    yield "prices come last", moved.variant[4:].str.contains("1 more").all() and (moved.score_change_high[4:] > 0).all()


def starter(cells):
    doctor = first_seat(cells.tried)
    yield "power 2 hurts", doctor.win_change_high["Power 2"] < 0
    yield "the small board can't be told", doctor.win_change_low["6 by 6"] < 0 < doctor.win_change_high["6 by 6"]
    yield "standing still loses nine in ten", 0.85 < cells.still.table.win_rate[0] < 0.95


CLAIMS = {
    "is-the-sabbath-days-fair": fairness,
    "where-should-sabbath-stand": posts,
    "when-to-cure-the-addict": addict,
    "does-hasty-treatment-pay": haste,
    "which-assumed-numbers-matter": assumptions,
    "your-own-question": starter,
}


def run(name):
    names = {}
    for cell in json.loads((FOLDER / f"{name}.ipynb").read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            with contextlib.redirect_stdout(io.StringIO()):
                exec("".join(cell["source"]), names)
    return SimpleNamespace(**names)


if __name__ == "__main__":
    untrue = 0
    for name in sys.argv[1:] or CLAIMS:
        began, cells = perf_counter(), run(name)
        print(f"{name}: {perf_counter() - began:.1f} s")
        for claim, holds in CLAIMS[name](cells):
            untrue += not holds
            print(f"  {'true  ' if holds else 'UNTRUE'} {claim}", flush=True)
    sys.exit(1 if untrue else 0)
