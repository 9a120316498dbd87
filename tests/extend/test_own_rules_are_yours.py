"""No rulebook stands behind what a user wrote."""

import clinicplay
from cafe import Cafe
from clinicplay import extend
from clinicplay.core import catalogue


def test_the_rules_and_settings_of_a_users_expansion_are_theirs():
    rules = clinicplay.new_game("clinic", expansions=[Cafe]).rules
    assert {rule.provenance for rule in catalogue.added_by(Cafe.name).values()} == {"yours"}
    assert {rules.provenance_of(key) for key in Cafe.settings.model_fields} == {"yours"}


def test_the_rule_of_a_users_ability_is_theirs():
    class Shrug(extend.Ability):
        name, text = "shrug", "Do nothing"

        def use(self, side, rival, cards):
            return "{who} shrugs."

    clinicplay.new_game("sabbath-days", abilities=[Shrug])
    assert catalogue.rule("SHRUG").provenance == "yours"
