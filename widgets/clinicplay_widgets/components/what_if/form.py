"""The fields that make up a question."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any, Protocol

import htpy as h

from clinicplay.bots import BOTS, bots_for
from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.core import catalogue, files
from clinicplay.core.seats import seat_title
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import capitalised, counted
from clinicplay.sabbath.cards import ARTIFACT, MOST_POWER, read_cards
from clinicplay_widgets.components.rule_editor import rule_editor
from clinicplay_widgets.components.what_if import card_edits
from clinicplay_widgets.components.what_if.question import (
    EACH_EXPANSION,
    MOST_GAMES,
    Axis,
    Question,
    every_value,
    usual_values,
)
from clinicplay_widgets.runtime import Screen, Upload, kit, on_change

AGAIN = {"again": "The same variants"}
NEW_QUESTIONS = {"compare": "Compare a change", "sweep": "Sweep settings"}
_LARGEST_SEED = 10**15
_CHANGES = {"again": "Changed in every variant", "compare": "Your changes", "sweep": "Also changed throughout"}
_DECKS = {"doctor": "The Doctor’s deck", "sabbath": "Sabbath’s deck", "artifact": "Artifacts"}


class OwnCards(Protocol):
    """Where the app keeps the user's own card list."""

    @property
    def text(self) -> str | None: ...

    def keep(self, text: str) -> None: ...


class Form:
    def __init__(
        self,
        app: Screen,
        question: Question,
        house_rules: Callable[[], RuleSet],
        on_changed: Callable[[Question], object] | None = None,
        *,
        own_cards: OwnCards | None = None,
        modes: Mapping[str, str] = NEW_QUESTIONS,
        fixed: Collection[str] = (),
    ) -> None:
        """When a study's variants are played again, the `fixed` settings, seats and options are not offered."""
        self.question = question
        self._app, self._house_rules, self._on_changed = app, house_rules, on_changed
        self._own_cards, self._modes, self._fixed = own_cards, modes, fixed
        self._card = ""

    @property
    def house_rules(self) -> RuleSet:
        return self._house_rules()

    def amend(self, **changes: Any) -> None:
        """Nothing changes if the question would have no valid rule set."""
        question = self.question.model_copy(update=changes)
        question.rules(self.house_rules)
        self.question = question
        if self._on_changed:
            self._on_changed(question)

    def table_panel(self) -> h.Node:
        question, changed = self.question, len(self.house_rules.differences())
        own_rules = f"Start from my rule set ({counted(changed, 'change')}), not the defaults"
        players = {count: str(count) for count in range(1, 5)}
        fields = [
            question.is_clinic
            and self._is_free("players")
            and kit.select("Players", players, question.players, on_change(self._set_players)),
            *map(self._bot_field, filter(self._is_free, question.seats())),
        ]
        return kit.panel(
            "The table",
            h.div(".row.seats")[fields],
            question.is_clinic and self._expansions("Expansions", question.expansions, self._set_expansion),
            changed > 0
            and self._modes == NEW_QUESTIONS
            and kit.checkbox(own_rules, question.from_house_rules, on_change(self._set_house_rules)),
        )

    def change_panel(self) -> h.Node:
        mode = self.question.mode
        fields = {"again": self._setting_fields, "compare": self._change_fields, "sweep": self._sweep_fields}[mode]()
        tabs = len(self._modes) > 1 and kit.tabs(self._modes, mode, self._set_mode, "Kind of question")
        return kit.panel(None, tabs, fields, self._changes(_CHANGES[mode]))

    def run_fields(self, run: Callable[[], None], *, is_running: bool = False) -> h.Node:
        return h.div(".row")[
            kit.number_field("Games of each variant", self.question.games, on_change(self._set_games)),
            kit.number_field("Seed", self.question.seed, on_change(self._set_seed)),
            kit.button("Run", run, primary=True, disabled=is_running),
        ]

    def _is_free(self, key: str) -> bool:
        return self.question.mode != "again" or key not in self._fixed

    def _bot_field(self, seat: str) -> h.Node:
        bots, bot = bots_for(self.question.game, seat), self.question.bot(seat)
        control = h.select(on_change(self._set_bot, seat))[kit.options({name: capitalised(name) for name in bots}, bot)]
        return kit.field(f"{capitalised(seat_title(seat))}’s bot", control, capitalised(BOTS[bot].about))

    def _expansions(self, legend: str, chosen: list[str], handler: Callable[[str, bool], None]) -> h.Node:
        boxes = [
            kit.checkbox(
                expansion.title, name in chosen, on_change(handler, name), aria_label=f"{legend}: {expansion.title}"
            )
            for name, expansion in EXPANSIONS.items()
            if self._is_free(name)
        ]
        return bool(boxes) and h.fieldset[h.legend[legend], h.div(".expansions")[boxes]]

    def _setting_fields(self) -> h.Node:
        question, house_rules = self.question, self.house_rules
        editor = rule_editor(question.rules(house_rules), self._set_rules, question.settings, self._baseline())
        return [
            self._setting_list("Change a setting or a ruling", "", "Choose one…", on_change(self._show_setting)),
            bool(question.settings) and editor,
        ]

    def _change_fields(self) -> h.Node:
        return [
            self._setting_fields(),
            self._expansions("Expansions after the change", self.question.mix, self._switch_expansion)
            if self.question.is_clinic
            else self._card_fields(),
        ]

    def _changes(self, title: str) -> h.Node:
        changes = self.question.changes(self.house_rules)
        heading = h.div(".row.spread")[h.strong[title], kit.button("Clear the changes", self._clear, quiet=True)]
        return h.div(".changes")[heading, h.ul[(h.li[change] for change in changes)]] if changes else None

    def _setting_list(self, label: str, chosen: str, none: str, wiring: Mapping[str, str], *more: h.Node) -> h.Node:
        topics: dict[str, dict[str, str]] = defaultdict(dict)
        for key, setting in self._baseline().settings().items():
            if self._is_free(key):
                topics[catalogue.rule(setting.rule).topic][key] = setting.label
        groups = (h.optgroup(label=topic)[kit.options(labels, chosen)] for topic, labels in topics.items())
        return kit.field(label, h.select(wiring, aria_label=label)[kit.options({"": none}, chosen), more, groups])

    def _card_fields(self) -> h.Node:
        cards = read_cards(self.question.cards).cards
        card = cards.get(self._card)
        shown = [each for each in cards.values() if each.eye_spy or self.question.game != "eye-spy"]
        groups = (
            h.optgroup(label=title)[
                kit.options({each.id: each.name for each in shown if each.deck == deck}, self._card)
            ]
            for deck, title in _DECKS.items()
            if any(each.deck == deck for each in shown)
        )
        chooser = h.select(on_change(self._choose_card), aria_label="Change a card")
        return [
            kit.field("Change a card", chooser[h.option(value="", selected=card is None)["Choose one…"], groups]),
            card is not None
            and h.div(".row", data_key=card.id)[
                card.deck != ARTIFACT and kit.number_field("Its power", card.power, on_change(self._set_power)),
                card.kind != "leader" and kit.button("Add a copy", self._edit_cards, card_edits.with_copy),
                card.kind != "leader" and kit.button("Take it out", self._edit_cards, card_edits.without),
            ],
            h.div(".row")[
                kit.button("Download the card list", self._download_cards),
                kit.upload_button("Use a card list file…", self._upload_cards),
                self._own_card_buttons(),
            ],
        ]

    def _own_card_buttons(self) -> h.Node:
        edited, kept = self.question.cards, self._own_cards
        if kept is None or edited == (own := kept.text):
            return None
        return [
            bool(card_edits.card_changes(edited))
            and kit.button("Keep as my own cards", self._keep_cards, kept, edited),
            own and kit.button("Try my own cards", self._use_cards, own),
        ]

    def _sweep_fields(self) -> h.Node:
        return [
            self._axis_fields(0, "Setting to sweep", "Choose one…"),
            self._axis_fields(1, "A second setting", "None"),
        ]

    def _axis_fields(self, index: int, label: str, none: str) -> h.Node:
        axis = self.question.axes[index]
        each = self.question.is_clinic and kit.options({EACH_EXPANSION: "Add each expansion in turn"}, axis.key)
        chooser = self._setting_list(label, axis.key, none, on_change(self._set_axis, index), each)
        setting = self._baseline().settings().get(axis.key)
        if setting is None:
            return h.div(".stack.axis")[chooser]
        hint = (
            "Commas between sets, such as 1/2/3, 2/3/4"
            if isinstance(setting.default, tuple)
            else "Such as 4, 5, 6, or 4 to 8"
        )
        wiring, name = on_change(self._set_values, index), f"Values of {setting.label}"
        return h.div(".stack.axis")[
            chooser,
            h.p(".small.muted")[kit.citation(setting.rule, setting.provenance), " ", catalogue.rule(setting.rule).text],
            h.p(".small")[f"All {len(values)} of its values are tried."]
            if (values := every_value(setting))
            else kit.text_field("Values to try", axis.values, wiring, hint=hint, aria_label=name),
        ]

    def _baseline(self) -> RuleSet:
        return self.question.baseline(self.house_rules)

    def _set_players(self, text: str) -> None:
        self.amend(players=kit.whole_number(text, "Players", 1, 4))

    def _set_bot(self, seat: str, bot: str) -> None:
        self.amend(bots=self.question.bots | {seat: bot})

    def _set_house_rules(self, wanted: bool) -> None:
        self.amend(from_house_rules=bool(wanted))

    def _set_mode(self, mode: str) -> None:
        self.amend(mode=mode)
        if mode == "again":
            settings = {key: value for key, value in self.question.settings.items() if self._is_free(key)}
            self.amend(settings=settings, switched=[], cards=None)

    def _set_games(self, text: str) -> None:
        self.amend(games=kit.whole_number(text, "The number of games", 1, MOST_GAMES))

    def _set_seed(self, text: str) -> None:
        self.amend(seed=kit.whole_number(text, "The seed", 0, _LARGEST_SEED))

    def _set_expansion(self, name: str, wanted: bool) -> None:
        switched = _with(self.question.switched, name, False)
        self.amend(expansions=_with(self.question.expansions, name, wanted), switched=switched)

    def _switch_expansion(self, name: str, wanted: bool) -> None:
        self.amend(switched=_with(self.question.switched, name, wanted != (name in self.question.expansions)))

    def _show_setting(self, key: str) -> None:
        changed = {key: value for key, value in self.question.settings.items() if value is not None}
        self.amend(settings={key: None} | changed if key in self._baseline().settings() else changed)
        self._app.reset_fields()

    def _set_rules(self, rules: RuleSet) -> None:
        now, before = rules.model_dump(mode="json"), self._baseline().model_dump(mode="json")
        self.amend(settings={key: None if now[key] == before[key] else now[key] for key in self.question.settings})

    def _clear(self) -> None:
        self.amend(settings={}, switched=[], cards=None)

    def _choose_card(self, card_id: str) -> None:
        self._card = card_id

    def _set_power(self, text: str) -> None:
        power = kit.whole_number(text, "A card’s power", 0, MOST_POWER)
        self.amend(cards=card_edits.with_power(self.question.cards, self._card, power))

    def _edit_cards(self, edit: Callable[[str | None, str], str]) -> None:
        self.amend(cards=edit(self.question.cards, self._card))

    def _keep_cards(self, kept: OwnCards, text: str) -> None:
        kept.keep(text)
        self._app.notify("These are your own cards now, for new games and for Print.", "success")

    def _use_cards(self, text: str) -> None:
        self.amend(cards=read_cards(text).text())

    def _download_cards(self) -> None:
        self._app.download("cards.csv", read_cards(self.question.cards).text(), "text/csv")

    def _upload_cards(self, upload: Upload) -> None:
        text = upload.text()
        with files.about(upload.name):
            self._use_cards(text)
        if not card_edits.card_changes(text):
            self._app.notify(f"{upload.name} has the same cards as the rulebook.")

    def _set_axis(self, index: int, key: str) -> None:
        rules = self.question.rules(self.house_rules)
        setting = rules.settings().get(key)
        is_known = setting is not None or (key == EACH_EXPANSION and self.question.is_clinic)
        values = usual_values(rules, key) if setting and not every_value(setting) else ""
        self._replace_axis(index, Axis(key=key if is_known else "", values=values))

    def _set_values(self, index: int, text: str) -> None:
        self._replace_axis(index, Axis(key=self.question.axes[index].key, values=text))

    def _replace_axis(self, index: int, axis: Axis) -> None:
        self.amend(axes=tuple(axis if place == index else old for place, old in enumerate(self.question.axes)))


def _with(names: list[str], name: str, wanted: bool) -> list[str]:
    return [other for other in EXPANSIONS if (wanted if other == name else other in names)]
