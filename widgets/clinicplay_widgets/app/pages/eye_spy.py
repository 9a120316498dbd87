"""The table of Eye Spy."""

from typing import Any

import htpy as h

from clinicplay.core.tables import Content
from clinicplay_widgets.app.new_game import Draft
from clinicplay_widgets.app.table_page import TablePage
from clinicplay_widgets.runtime import kit

_SWITCHES = {
    "teleports": "Room cards teleport the Doctor",
    "jettison": "Desperate Action jettisons rooms",
}


class EyeSpyPage(TablePage):
    game_name = "eye-spy"

    def setup_fields(self, draft: Draft) -> h.Node:
        rules = self.app.rules.of(self.game_name).changed(self.rule_changes(draft)).model_dump()
        return h.fieldset[
            h.legend["Optional rules"],
            h.div(".row", style="column-gap:1.5em")[
                (kit.checkbox(label, rules[key], name=key) for key, label in _SWITCHES.items()),
                kit.checkbox("Place the six rooms yourself", rules["room_placing"] == "chosen", name="placing"),
            ],
        ]

    def table_keys(self, options: dict[str, Any]) -> Content:
        return {"phase": "movement", "doctor": {}, "sabbath": {}}

    def rule_changes(self, draft: Draft) -> dict[str, Any]:
        changes = {key: draft[key] for key in _SWITCHES if key in draft}
        if "placing" in draft:
            changes["room_placing"] = "chosen" if draft["placing"] else "fixed"
        return changes
