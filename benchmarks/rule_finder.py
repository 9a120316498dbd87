"""How often the rule finder puts a right answer near the top, on the model-labelled questions, and how fast."""

import csv
import statistics
import time
from pathlib import Path

from clinicplay.reference.finder import find

QUESTIONS = Path(__file__).parents[1] / "tests" / "data" / "rule_questions.csv"


def main() -> None:
    with QUESTIONS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    find("build the index first")
    for part in ("tuning", "held-out"):
        questions = [row for row in rows if row["part"] == part]
        hits, seconds = dict.fromkeys((1, 3, 5, 10), 0), []
        for row in questions:
            start = time.perf_counter()
            found = find(row["question"]).rules
            seconds.append(time.perf_counter() - start)
            for top in hits:
                hits[top] += any(rule.id in row["rules"].split() for rule in found[:top])
        tally = ", ".join(f"{count} in the first {top}" for top, count in hits.items())
        print(f"{part}: of {len(questions)} questions, {tally}; median {statistics.median(seconds) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
