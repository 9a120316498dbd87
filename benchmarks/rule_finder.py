"""How often the rule finder puts a right answer near the top, on the model-labelled questions, and how fast.

`--fit` works out the weights of clinicplay/reference/ranking.py. It never reads the fresh questions.
"""

import csv
import statistics
import sys
import time
from pathlib import Path

import numpy as np

import clinicplay.games
from clinicplay.core.catalogue import all_rules
from clinicplay.reference.finder import find
from clinicplay.reference.ranking import WEIGHTS, Index, written_questions

DATA = Path(__file__).parents[1] / "tests" / "data"
FOLDS = 5
TUNING_WEIGHT = 4  # against a question that was written for its rule, and is left out of the index in its turn

Labelled = list[tuple[str, list[str]]]


def labelled(name: str) -> Labelled:
    with (DATA / name).open(encoding="utf-8") as file:
        return [(row["question"], row["rules"].split()) for row in csv.DictReader(file)]


def score(name: str) -> None:
    questions, hits, seconds = labelled(name), dict.fromkeys((1, 3, 5), 0), []
    find("build the index first")
    for question, right in questions:
        start = time.process_time()
        found = find(question).rules
        seconds.append(time.process_time() - start)
        for top in hits:
            hits[top] += any(rule.id in right for rule in found[:top])
    tally = ", ".join(f"{count} in the first {top}" for top, count in hits.items())
    print(f"{name}: of {len(questions)} questions, {tally}; median {statistics.median(seconds) * 1000:.1f} ms")


def examples() -> list[tuple[str, np.ndarray, np.ndarray, int]]:
    """Each question with the signs of every rule, which rules are right, and its weight."""
    rules, written = list(all_rules().values()), written_questions()
    pairs = [(question, [key]) for key, asked in written.items() for question in asked]
    rounds = [(labelled("rule_questions.csv"), written, TUNING_WEIGHT)]
    for fold in range(FOLDS):
        out = {question for question, _ in pairs[fold::FOLDS]}
        kept = {key: [each for each in asked if each not in out] for key, asked in written.items()}
        rounds.append((pairs[fold::FOLDS], kept, 1))
    return [
        (question, np.array([*signs.values()]).T, np.array([rule.id in right for rule in rules]), weight)
        for questions, known, weight in rounds
        for index in [Index(rules, known)]
        for question, right in questions
        for signs in [index.signs(index.corrected(question)[0])]
    ]


def fitted(signs: np.ndarray, right: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The weights under which the right rules are likeliest, by Newton's method on a softmax."""
    weights = np.zeros(signs.shape[2])
    for _ in range(30):
        scores = signs @ weights
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances, wanted = (each / each.sum(axis=1, keepdims=True) for each in (odds, odds * right))
        slope = np.einsum("q,qr,qrs->s", counts, wanted - chances, signs, optimize=True)
        centred = signs - np.einsum("qr,qrs->qs", chances, signs)[:, None]
        flat = (centred * np.sqrt(counts[:, None] * chances)[..., None]).reshape(-1, len(weights))
        step = np.linalg.solve(flat.T @ flat + np.eye(len(weights)), slope - weights)
        weights += step / max(1, np.abs(flat @ step).max() / 2)
    return weights


def fit() -> None:
    _, signs, right, counts = map(np.array, zip(*examples(), strict=True))
    weights = fitted(signs, right, counts)
    print({name: round(float(weight), 2) for name, weight in zip(WEIGHTS, weights, strict=True)})
    first = right[np.arange(len(right)), (signs @ weights).argmax(axis=1)]
    tuning, left_out = first[counts > 1].mean(), first[counts == 1].mean()
    print(f"A right rule is first for {tuning:.1%} of the tuning questions, and {left_out:.1%} of those left out.")


if __name__ == "__main__":
    clinicplay.games.rule_sets({})  # loads every game's catalogue
    if "--fit" in sys.argv:
        fit()
    else:
        score("rule_questions.csv")
        score("fresh_rule_questions.csv")
        score("fresh_purpose_questions.csv")
