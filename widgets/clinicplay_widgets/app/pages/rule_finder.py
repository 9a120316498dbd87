"""The rule finder: a question in one's own words, the entry behind a citation, or a topic to read through."""

from typing import NamedTuple

import htpy as h

from clinicplay.core.catalogue import Rule, all_rules
from clinicplay.core.provenance import MEANINGS
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import counted, listed, quoted
from clinicplay.lessons.library import lessons_teaching
from clinicplay.reference.finder import LONGEST_QUESTION, by_topic, find, related
from clinicplay.reference.house_rules import HouseRule, house_rules
from clinicplay.reference.pieces import Piece
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import href, kit, on_input

_GAMES = {"": "All", "clinic": "Clinic", "sabbath-days": "The Sabbath Days", "eye-spy": "Eye Spy"}
_EXAMPLES = (
    "Does a better doctor need nurses?",
    "What does a garden do?",
    "Who wins a tie?",
    "Does the elevator cost time?",
    "How does Sabbath win Eye Spy?",
)


class _Own(NamedTuple):
    """What the user has entered."""

    clinic: RuleSet
    house_rules: list[HouseRule]

    def under(self, rule: Rule) -> list[HouseRule]:
        return [each for each in self.house_rules if each.rule == rule.id]


class RuleFinderPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.question = self.game = self.topic = ""
        self.cited: Rule | None = None

    def open(self, query: dict[str, str]) -> None:
        rules, cited = all_rules(), query.get("id", "")
        self.cited = rules.get(cited) or rules.get(cited.upper())
        self.question = "" if self.cited else query.get("q", cited)[:LONGEST_QUESTION]
        self.game = query["game"] if query.get("game") in _GAMES else ""
        self.topic = query.get("topic", "")
        self.app.reset_fields()
        if self.cited:
            self.app.focus(".rule-finder .cited")
        elif not query:
            self.app.focus(".rule-finder input")

    def ask(self, question: str) -> None:
        self.question, self.cited, self.topic = question[:LONGEST_QUESTION], None, ""
        self.app.set_query(q=self.question or None, game=self.game or None)

    def narrow(self, game: str) -> None:
        self.game = game
        self.ask(self.question)

    def render(self) -> h.Node:
        return h.div(".rule-finder.stack.narrow")[
            h.h1["Rule finder"],
            kit.text_field(
                "Your question, or a rule’s id",
                self.question,
                on_input(self.ask),
                type="search",
                maxlength=str(LONGEST_QUESTION),
                enterkeyhint="search",
            ),
            self._content(),
        ]

    def _content(self) -> h.Node:
        rule_sets = {game: self.app.rules.of(game) for game in _GAMES if game}
        own = _Own(rule_sets["clinic"], house_rules(rule_sets.values()))
        if self.cited:
            others = related(self.cited)
            return [
                _entry(self.cited, own, cited=True),
                h.h2["Related rules"] if others else None,
                (_entry(rule, own) for rule in others),
                h.p[h.a(href=href("rules", topic=self.cited.topic))[f"All the rules of {self.cited.topic}"]],
            ]
        if rules := by_topic().get(self.topic):
            return [h.h2[f"{self.topic}: {counted(len(rules), 'rule')}"], (_entry(rule, own) for rule in rules)]
        return [
            kit.tabs(_GAMES, self.game, self.narrow, "Game"),
            self._answers(own) if self.question.strip() else self._starting_points(),
        ]

    def _answers(self, own: _Own) -> h.Node:
        found = find(self.question, game=self.game or None)
        remarks = [f"Reading {quoted(typed)} as {quoted(meant)}." for typed, meant in found.corrections.items()]
        if found.unknown_ids:
            remarks.append(f"There is no rule {listed(found.unknown_ids, 'or')}.")
        elif not found.rules:
            where = f" in {_GAMES[self.game]}" if self.game else ""
            remarks.append(f"No rule matches{where}. Try the name of a piece, a room or a step of the round.")
        above_piece = 0 if found.piece_leads else 1
        return [
            h.p(".muted" if remarks else ".unseen", role="status")[
                " ".join(remarks) or f"{counted(len(found.rules), 'rule')} found, best first."
            ],
            (_entry(rule, own) for rule in found.rules[:above_piece]),
            found.piece and _piece(found.piece, own),
            (_entry(rule, own) for rule in found.rules[above_piece:]),
            None if found.rules else self._topics(),
        ]

    def _starting_points(self) -> h.Node:
        return [
            h.div(".row.examples")[(kit.link_button(text, href("rules", q=text)) for text in _EXAMPLES)],
            self._topics(),
            kit.panel(
                "How sure is a rule?",
                h.dl[([h.dt[kit.provenance_badge(name)], h.dd[meaning]] for name, meaning in MEANINGS.items())],
            ),
        ]

    def _topics(self) -> h.Node:
        links = (
            h.li[h.a(href=href("rules", topic=topic))[topic], h.span(".muted.small")[f" {len(rules)}"]]
            for topic, rules in by_topic().items()
            if self.game in ("", rules[0].game)
        )
        return kit.panel("Read through a topic", h.ul(".topics")[links])


def _entry(rule: Rule, own: _Own, *, cited: bool = False) -> h.Element:
    links = [] if cited else [h.a(href=href("rules", id=other.id))[other.title] for other in related(rule)]
    lessons = [h.a(href=href("learn", lesson=lesson.name))[lesson.title] for lesson in lessons_teaching(rule.id)]
    return h.article(class_=["panel", "entry", {"cited": cited}], data_key=rule.id, tabindex="-1" if cited else None)[
        h.div(".row.spread")[h.span(".topic")[rule.topic], kit.citation(rule.id)],
        h.h2[rule.title],
        h.p(".wording")[rule.text],
        _board_numbers(rule, own),
        (kit.notice([h.strong["Your house rule. "], str(each)], "warning") for each in own.under(rule)),
        _grounds(rule) if cited or rule.provenance != "rulebook" else None,
        h.p(".links.small")[h.strong["See it in a lesson: "], lessons] if lessons else None,
        h.p(".links.small")[h.strong["Related: "], links] if links else None,
    ]


def _board_numbers(rule: Rule, own: _Own) -> h.Node:
    """A rule may be the rulebook's while a price in it is not."""
    numbers = [
        h.span[setting.label, " ", kit.provenance_badge(own.clinic.provenance_of(key)), " "]
        for key, setting in own.clinic.settings().items()
        if setting.rule == rule.id and setting.check_first
    ]
    link = h.a(href=href("rule-set", game="clinic", find=rule.id))["Check against your box"]
    return bool(numbers) and h.p(".small")[h.strong["Printed only on the boards: "], numbers, link]


def _piece(piece: Piece, own: _Own) -> h.Element:
    said: set[str] = set()

    def told(rule: Rule) -> h.Element:
        if rule.id in said:
            return h.dd["See above. ", kit.citation(rule.id)]
        said.add(rule.id)
        changes = [h.strong[f" Your house rule. {each}"] for each in own.under(rule)]
        return h.dd[rule.text, " ", kit.citation(rule.id), changes, _board_numbers(rule, own)]

    rules = all_rules()
    return h.details(".panel.piece", data_key=piece.title, open=True)[
        h.summary[f"{piece.title}: its rules together"],
        h.dl[([h.dt[heading], (told(rules[each]) for each in ids)] for heading, ids in piece.headed().items())],
    ]


def _grounds(rule: Rule) -> h.Element:
    return h.div(".grounds.small")[
        h.p[MEANINGS[rule.provenance], " ", rule.why],
        (h.p[h.strong["Other reading: "], reading] for reading in rule.readings),
    ]
