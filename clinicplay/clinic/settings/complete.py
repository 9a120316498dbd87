"""Clinic's whole rule set: the base game's settings, then each expansion's."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from clinicplay.clinic.expansions import BUILT_IN, EXPANSIONS
from clinicplay.clinic.revision_1.settings import FORMER_NAMES
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.clinic.settings.weights import PlanWeights

_PERCENT, _FEE = "outpatient_fee_percent", "outpatients_pay"


# pydantic lists the fields of the last base first.
class ClinicRules(PlanWeights, *[each.settings for each in BUILT_IN[::-1]], BaseRules):  # type: ignore[misc]
    former_names = FORMER_NAMES

    def restored(self, values: Mapping[str, Any], entered: Iterable[str] = ()) -> Self:
        """Naming a setting of a user's expansion brings in all of that expansion's.

        Naming a percentage for Outpatient Services switches to one, unless how they charge is named too.
        """
        values, entered = self.by_key(values), set(entered)
        if _PERCENT in values and _FEE not in values:
            values[_FEE] = "percentage"
            entered |= {_FEE} if _PERCENT in entered else set()
        strange = values.keys() - type(self).model_fields.keys()
        owners = [each.settings for each in EXPANSIONS.values() if not strange.isdisjoint(each.settings.model_fields)]
        return super(ClinicRules, self.including(*owners)).restored(values, entered)

    def put_back(self, *keys: str) -> Self:
        return super().put_back(*keys, *[_FEE] * (_PERCENT in keys))

    def differences(self) -> dict[str, Any]:
        """Beside a percentage, how the fee is set is listed only if it overrules that."""
        differences = super().differences()
        if _PERCENT in differences:
            differences.pop(_FEE, None)
            differences |= {_FEE: "flat"} if self.outpatients_pay == "flat" else {}
        return differences

    def with_every_expansion(self) -> Self:
        """With the settings of all the expansions that are known now, for a form or a file that may name any."""
        rules: Self = self.including(*(expansion.settings for expansion in EXPANSIONS.values()))
        return rules
