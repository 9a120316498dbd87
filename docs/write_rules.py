"""Writes rules.md from the rule catalogues. Run it after changing one: `python docs/write_rules.py`."""

import re
from collections import Counter
from pathlib import Path

from clinicplay.core.catalogue import Rule, all_rules
from clinicplay.core.provenance import MEANINGS
from clinicplay.reference.finder import by_topic

PAGE = Path(__file__).with_name("rules.md")
INTRODUCTION = """# Rules and rulings

Every rule that clinicplay plays by, under the id that logs and refusals cite. To search them, use the
[rule finder](game-night.md#rule-finder). The numbers are the defaults, which a rule set can change.

This page is generated from the games' TOML catalogues by `python docs/write_rules.py`.
"""


def page() -> str:
    counts = Counter(rule.provenance for rule in all_rules().values())
    lines = [INTRODUCTION, "| Provenance | Meaning | Rules |", "|---|---|---|"]
    lines += [f"| {name} | {meaning} | {counts[name]} |" for name, meaning in MEANINGS.items()]
    lines += ["", *(f"- [{topic}](#{topic.lower().replace(' ', '-')})" for topic in by_topic())]
    for topic, rules in by_topic().items():
        lines += ["", f"## {topic}", "", "| Id | Rule | Provenance |", "|---|---|---|", *map(_row, rules)]
    return "\n".join(lines) + "\n"


def _row(rule: Rule) -> str:
    parts = [f"**{_escaped(rule.title)}.** {_escaped(rule.text)}"]
    parts += [f"*Other reading:* {_escaped(reading)}" for reading in rule.readings]
    parts += [f"*Why:* {_escaped(rule.why)}"] if rule.why else []
    return f"| {rule.id} | {'<br>'.join(parts)} | {rule.provenance} |"


def _escaped(text: str) -> str:
    """Two dollar signs on a line would be taken for mathematics."""
    return re.sub(r"([$|*<])", r"\\\1", text)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
