"""Open questions where two expansions meet. All else follows from the traits of roles and treatments."""

from typing import Literal, cast

from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.settings import RuleSet, setting


class InteractionRules(RuleSet):
    massage_earns_addict_bonus: bool = setting(True, "A massage in the Addict's room earns his bonus", "INT-1")
    addict_spoils_privacy: bool = setting(True, "The Addict spoils a Lively Elder's privacy", "INT-3")
    assistant_listens: Literal["if-a-nurse-is-employed", "always", "beside-a-nurse"] = setting(
        "if-a-nurse-is-employed",
        "When the Nursing Assistant may hear a complaint",
        "INT-5",
        choices={
            "if-a-nurse-is-employed": "If the clinic employs a nurse",
            "always": "Even in a clinic with no nurse",
            "beside-a-nurse": "Only with a nurse in the same module",
        },
    )


def interactions(state: ClinicState) -> InteractionRules:
    return cast(InteractionRules, state.rules)
