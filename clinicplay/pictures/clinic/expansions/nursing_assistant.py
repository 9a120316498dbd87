"""The Nursing Assistant, who can walk with a nurse as a pair."""

from collections.abc import Iterable

from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model.people import NURSE
from clinicplay.clinic.model.player import Player
from clinicplay.core.moves import Move
from clinicplay.pictures.clinic.looks import Look
from clinicplay.pictures.clinic.marks import person


class AssistantLook(Look):
    def companions(self, player: Player, walk: Move) -> Iterable[str]:
        if walk.verb != "pair":
            return ()
        is_outside = walk[2] not in player.layout.walkable
        nurses = (n for n in player.every(NURSE) if n.place == walk[2] or (is_outside and not player.is_inside(n)))
        return {person(player, nurse) for nurse in nurses}

    def way_title(self, walk: Move, picked: str) -> str:
        return ("With a nurse" if ASSISTANT.name in picked else "With the Assistant") * (walk.verb == "pair")

    def walk_verb(self, walk: Move) -> str:
        return "Move both to" * (walk.verb == "pair")


LOOK = AssistantLook
