"""Makes the shipped studies, or brings them up to date. Stop it whenever you like: it goes on from where it was.

A study is kept if its question is the same and a sample of its games still goes the same way. It is then stamped with
today's versions. Any other is begun afresh. The studies grow side by side, so that all have games if time runs out.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from clinicplay import BadInput
from clinicplay.simulation.results import Results, verified
from clinicplay.simulation.shipped import FOLDER, RECIPES, opened

SHARES = (0.125, 0.25, 0.5, 0.625, 0.75, 0.875, 1)


def so_far(name, folder, sample, jobs):
    """The study with those of its games that still stand."""
    question = RECIPES[name].question()
    try:
        study = opened(name, folder).study
        if difference := question.difference_from(study):
            raise BadInput(f"Its recipe differs in the {difference}.")
        if study.played > RECIPES[name].games:
            raise BadInput("It has more games than its recipe.")
        return replace(verified(study, sample, jobs), asked=study.played)
    except BadInput as error:
        print(f"{name} is begun afresh. {error}", flush=True)
        return question


def make(names, folder=FOLDER, sample=10, jobs=None, afresh=False):
    studies = {}
    for name in names:
        studies[name] = Results(RECIPES[name].question() if afresh else so_far(name, folder, sample, jobs))
        studies[name].save(folder / f"{name}.json")
    for share in SHARES:
        for name in names:
            began, games = time.monotonic(), round(share * RECIPES[name].games)
            if games > studies[name].played:
                studies[name] = studies[name].extended(games, keep=folder / f"{name}.json", jobs=jobs)
                print(f"{name}: {games:,} of {RECIPES[name].games:,}, in {time.monotonic() - began:.0f} s", flush=True)
    print(f"Up to date: {', '.join(names)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default, all: {', '.join(RECIPES)}")
    parser.add_argument("--afresh", action="store_true", help="keep no game")
    parser.add_argument("--sample", type=int, default=10, help="the games of each study to play again (10)")
    parser.add_argument("--jobs", type=int, help="the cores to use; by default, all")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="where the studies are kept")
    given = parser.parse_args()
    if unknown := set(given.names) - set(RECIPES):
        parser.error(f"there is no study called {' or '.join(sorted(unknown))}")
    make(given.names or list(RECIPES), given.folder, max(1, given.sample), given.jobs, given.afresh)
