"""Little Blue Pills: the Elders and the blue capsules, on the tracks and off them."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

import htpy as h

from clinicplay.clinic.expansions.little_blue_pills import ELDER, Cabinet, Pills, ReachingCapsule
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.core.words import counted
from clinicplay.pictures.clinic import cards, pieces
from clinicplay.pictures.clinic.looks import Look
from clinicplay.pictures.clinic.marks import UNMARKED, Marks


class PillsLook(Look):
    sources: ClassVar = {"LBP-20": "Elders treated", "LBP-29": "Elders untreated", "LBP-A15": "Elders untreated"}
    explanations: ClassVar = {ReachingCapsule: ("LBP-19", "LBP-27")}

    def held(self, state: ClinicState, player: Player, marks: Marks) -> h.Node:
        capsule = h.span(role="img", aria_label="blue capsule")[pieces.capsule("blue")]
        return player.part(Cabinet).has_capsule and cards.tray("Blue capsule", capsule, name=marks.prefix + "capsules")

    def supply(self, state: ClinicState) -> h.Node:
        return h.span[pieces.piece(ELDER.name), f"{counted(state.part(Pills).elders, 'Elder')} to come"]

    def on_track(self, state: ClinicState, track: str, marks: Marks) -> Mapping[int, h.Node]:
        pills, elder = state.part(Pills), pieces.piece(ELDER.name)
        if track == "Popularity":
            return {
                space: h.span(UNMARKED.on(f"elder:{space}", f"A Lively Elder on Popularity {space}"))[elder]
                for space, _ in pills.popularity_elders
            }
        return {
            space: h.span(
                ".cl-thing.cl-heap", marks.on(f"time-capsule:{space}", f"Blue capsules on Time {space}: {count}")
            )[[pieces.capsule("blue")] * count]
            for space, count in Counter(pills.capsules).items()
        }

    def clicks(self, player: Player, move: Move) -> tuple[str, ...]:
        return (f"time-capsule:{move[1]}",) if move.verb == "take-capsule" else ()

    def advice(self, move: Move) -> str:
        return {"take-capsule": "The offer stands only now.", "walk-out": "Click an entrance."}.get(move.verb, "")


LOOK = PillsLook
