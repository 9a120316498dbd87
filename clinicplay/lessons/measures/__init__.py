"""What a lesson's sums can name: the settings, and measures of what has happened since a step began."""

from dataclasses import dataclass, field
from inspect import signature

from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import quoted, slug, unknown
from clinicplay.lessons.expansions import tailored
from clinicplay.lessons.measures.clinic import CLINIC, clinic_of
from clinicplay.lessons.measures.common import COMMON, Measures, Span
from clinicplay.lessons.measures.duel import DUEL, EYE_SPY


@dataclass
class Values:
    """Looks up the names in sums, and remembers which settings were asked for."""

    rules: RuleSet
    span: Span | None
    settings_used: set[str] = field(default_factory=set)

    def __call__(self, name: str, words: list[str]) -> int:
        key, _, part = name.partition(".")
        if name in self.rules.former_names:
            key = self.rules.former_names[name][0]
            part = "1" * isinstance(getattr(self.rules, key), tuple)
        if key in self.rules.settings():
            if words:
                raise BadInput(f"the setting {key} takes no brackets.")
            return self._setting(key, part)
        measures = measures_of(self.span.game.kind.name) if self.span else {}
        if name not in measures:
            raise BadInput(str(unknown("setting or measure", name, [*self.rules.settings(), *measures])))
        assert self.span is not None
        for expansion, own in tailored("MEASURES").items():
            if name in own and not clinic_of(self.span)[0].plays(expansion):
                raise BadInput(f'this measure needs "{expansion}" among the expansions of the scene.')
        try:
            signature(measures[name]).bind(self.span, *words)
        except TypeError:
            raise BadInput(f"the measure {name} can't take {quoted(' '.join(words))} in its brackets.") from None
        return int(measures[name](self.span, *words))

    def _setting(self, key: str, part: str) -> int:
        self.settings_used.add(key)
        number = getattr(self.rules, key)
        if isinstance(number, str) or (part and not isinstance(number, tuple)):
            raise BadInput(f"the setting {key} is {'not a number' if isinstance(number, str) else 'one number'}.")
        if not isinstance(number, tuple):
            return int(number)
        parts = {str(place): amount for place, amount in enumerate(number, start=1)}
        parts |= zip((slug(name, "_") for name in self.rules.settings()[key].parts), number, strict=False)
        if part not in parts:
            raise BadInput(f"{key} holds several numbers. Name one, such as {key}.{list(parts)[-1]}.")
        return int(parts[part])


def measures_of(game: str) -> Measures:
    of_expansions = {name: measure for own in tailored("MEASURES").values() for name, measure in own.items()}
    return COMMON | {"clinic": CLINIC | of_expansions, "sabbath-days": DUEL, "eye-spy": DUEL | EYE_SPY}[game]
