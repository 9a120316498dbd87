"""Clinic's whole rule set: the base game's settings, then each expansion's."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from clinicplay.clinic.expansions import BUILT_IN, EXPANSIONS
from clinicplay.clinic.revision_1.settings import FormerSettings
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.clinic.settings.weights import PlanWeights


# pydantic lists the fields of the last base first.
class ClinicRules(FormerSettings, PlanWeights, *[each.settings for each in BUILT_IN[::-1]], BaseRules):  # type: ignore[misc]
    def restored(self, values: Mapping[str, Any], entered: Iterable[str] = ()) -> Self:
        """Naming a setting of a user's expansion brings in all of that expansion's."""
        strange = values.keys() - type(self).model_fields.keys()
        owners = [each.settings for each in EXPANSIONS.values() if not strange.isdisjoint(each.settings.model_fields)]
        return super(ClinicRules, self.including(*owners)).restored(values, entered)

    def with_every_expansion(self) -> Self:
        """With the settings of all the expansions that are known now, for a form or a file that may name any."""
        rules: Self = self.including(*(expansion.settings for expansion in EXPANSIONS.values()))
        return rules
