"""A rule set that can take on the settings of expansions from outside the package."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, Self

from clinicplay.core.settings import RuleSet


class ExtensibleRules(RuleSet):
    narrow_class: ClassVar[type["ExtensibleRules"] | None] = None
    added: ClassVar[tuple[type[RuleSet], ...]] = ()

    def including(self, *settings: type[RuleSet]) -> Self:
        """This rule set with these settings too, at their defaults unless they were entered."""
        missing = [each for each in dict.fromkeys(settings) if not isinstance(self, each)]
        if not missing:
            return self
        # A cell that is run again defines its settings anew, and they replace those of the same names.
        new = {key for each in missing for key in each.model_fields}
        kept = [each for each in self.added if new.isdisjoint(each.model_fields)]
        wider = _widened(self.narrow_class or type(self), (*kept, *missing))
        values = {key: value for key, value in self if key not in new or self.was_entered(key)}
        rules: Self = wider.model_validate({key: values[key] for key in values if key in wider.model_fields})
        rules._entered, rules._former = self._entered.intersection(wider.model_fields), self._former
        return rules

    def including_only(self, *settings: type[RuleSet]) -> Self:
        """Without those of other added expansions, so that a game's record needs none that it doesn't play."""
        rules = self.including(*settings)
        kept = tuple(each for each in rules.added if each in settings)
        if rules.narrow_class is None or kept == rules.added:
            return rules
        narrower: Any = _widened(rules.narrow_class, kept) if kept else rules.narrow_class
        fewer: Self = narrower.model_validate({key: getattr(rules, key) for key in narrower.model_fields})
        fewer._entered, fewer._former = rules._entered.intersection(narrower.model_fields), rules._former
        return fewer

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A widened class is made at run time, so a pickle says how to make it."""
        if self.narrow_class is None:
            return super().__reduce_ex__(protocol)
        return _unpickled, (self.narrow_class, self.added, self.__getstate__())


@cache
def _widened(narrow: type[ExtensibleRules], added: tuple[type[RuleSet], ...]) -> Any:
    # pydantic lists the fields of the last base first.
    wider: Any = type(narrow.__name__, (*added, narrow), {"__module__": narrow.__module__})
    wider.narrow_class, wider.added = narrow, added
    return wider


def _unpickled(narrow: type[ExtensibleRules], added: tuple[type[RuleSet], ...], content: Mapping[str, Any]) -> Any:
    rules = object.__new__(_widened(narrow, added))
    rules.__setstate__(content)
    return rules
