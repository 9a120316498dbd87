"""Who stands in which room, entered by taps."""

from collections.abc import Callable, Iterable
from typing import Any

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.expansions.clinic_addict import ADDICT
from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, figures_by_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.described import MOST_IN_A_ROOM, MOST_NEIGHBOURS, MOST_ROOMS, MOST_TILES, Room, Sketch
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.errors import BadInput
from clinicplay.core.words import capitalised, counted
from clinicplay.pictures.clinic import pieces
from clinicplay.pictures.clinic.tiles import SERVICE_COLOURS
from clinicplay_widgets.components.counters import addiction_field, piece_button, stepper
from clinicplay_widgets.shell import kit, on_change

Content = dict[str, Any]

_KINDS = {
    tiles.TREATMENT_ROOM: "Treatment room",
    tiles.OPERATING_ROOM: "Operating room",
    tiles.OUTPATIENT_SERVICES: "Outpatient Services",
    tiles.HUB: "Service hub",
}
_CAPTIONS = {
    "disgruntled-patient": "Disgruntled",
    "lively-elder": "Elder",
    "nursing-assistant": "Assistant",
    "physiotherapist": "Physio",
}


class Form:
    """`change` is given the content of the next sketch, and may refuse it."""

    def __init__(self, sketch: Callable[[], Sketch], change: Callable[[Content], None]) -> None:
        self._sketch, self._change = sketch, change
        self._full_reserve = 0

    def render(self, state: ClinicState | None) -> h.Node:
        sketch = self._sketch()
        return [
            self._expansions(sketch),
            [self._room(sketch, index, name) for index, name in enumerate(sketch.named_rooms())],
            kit.button("+ Add a room", self._add_room, disabled=len(sketch.rooms) >= MOST_ROOMS),
            self._rest(sketch),
            self._held(sketch, state),
        ]

    def _expansions(self, sketch: Sketch) -> h.Element:
        in_play = [EXPANSIONS[name].title for name in sketch.expansions]
        return h.details(".panel", data_key="expansions")[
            h.summary["Expansions: ", h.span(".muted")[", ".join(in_play) or "none"]],
            h.div(".grid.ticks")[
                (
                    kit.checkbox(plug.title, name in sketch.expansions, on_change(self._play_with, name))
                    for name, plug in EXPANSIONS.items()
                )
            ],
        ]

    def _room(self, sketch: Sketch, index: int, name: str) -> h.Element:
        room, title = sketch.rooms[index], capitalised(name)
        has_service = room.kind != tiles.OUTPATIENT_SERVICES

        def choice(key: str, choices: dict[str, str], label: str) -> h.Element:
            wiring = on_change(self._set, index, key)
            return h.select(wiring, aria_label=f"{title}: {label}")[kit.options(choices, getattr(room, key))]

        def count(key: str, label: str) -> h.Element:
            value, full = getattr(room, key), f"{label} {name}"
            return stepper(full, value, self._count, index, key, most=MOST_NEIGHBOURS, shown=f"{label} it")

        tint = SERVICE_COLOURS.get(room.service if has_service else "", "var(--muted)")
        return h.section(".panel.stack.room", style=f"--tint:{tint}", aria_label=title)[
            h.div(".row.spread")[
                h.h2[title], kit.button("Remove", self._remove_room, index, quiet=True, aria_label=f"Remove {name}")
            ],
            h.div(".kind")[
                choice("kind", _KINDS, "type"),
                has_service and choice("service", {service: service.title() for service in SERVICES}, "service"),
            ],
            self._people(sketch, index, f"in {name}", room.people),
            room.kind != tiles.HUB and count("gardens", "Gardens beside"),
            room.kind != tiles.HUB
            and "little-blue-pills" in sketch.expansions
            and h.details(open=bool(room.extinguishers or room.satellite_tv))[
                h.summary(".small")["Fittings from other boxes"],
                count("extinguishers", "Extinguishers beside"),
                kit.checkbox(
                    f"Satellite TV over {name}", room.satellite_tv, on_change(self._set, index, "satellite_tv")
                ),
            ],
        ]

    def _people(self, sketch: Sketch, index: int | None, where: str, people: Iterable[str]) -> h.Node:
        figures = figures_by_name()
        roles = [role for name in sketch.expansions for role in EXPANSIONS[name].roles]
        rows = {
            "Patients": [*PATIENT.names[1:], *(role.name for role in roles if role.is_patient)],
            "Doctors": list(DOCTOR.names[1:]),
            "Staff": [NURSE.name, ORDERLY.name, *(role.name for role in roles if role.is_staff)],
        }
        if index is None:
            del rows["Patients"]

        def button(name: str, caption: str, verb: str, handler: Callable[[int | None, str], None]) -> h.Element:
            label = f"{verb} {figures[name].title} {where}"
            return piece_button(pieces.piece(name), caption, label, handler, index, name, repeat=verb == "Add")

        def caption(name: str) -> str:
            return _CAPTIONS.get(name) or capitalised(figures[name].colour or name)

        present = [button(name, "✕", "Remove", self._remove) for name in people]
        return [
            h.div(".piece-buttons.present")[present or h.span(".muted")["Nobody yet. Tap below to add people."]],
            h.div(".palette")[
                (
                    [
                        h.b(".small")[title],
                        h.div(".piece-buttons")[(button(n, caption(n), "Add", self._add) for n in names)],
                    ]
                    for title, names in rows.items()
                )
            ],
        ]

    def _rest(self, sketch: Sketch) -> h.Element:
        def count(key: str, label: str, hint: str = "", least: int = 0) -> h.Element:
            shown = h.span[label, hint and h.small[hint]]
            return stepper(
                label, getattr(sketch, key), self._count, None, key, most=MOST_TILES, least=least, shown=shown
            )

        in_all = counted(len(sketch.rooms) + sketch.other_modules, "module")
        return kit.panel(
            "The rest of the clinic",
            count(
                "other_modules",
                "Other modules",
                f"Hubs, supply rooms and so on: {in_all} in all",
                sketch.stocking_orderlies,
            ),
            count("gardens", "Gardens in all", least=max((room.gardens for room in sketch.rooms), default=0)),
            count("stocking_orderlies", "Orderlies in supply rooms"),
            kit.number_field("Savings ($)", sketch.savings, on_change(self._save), min=0, inputmode="numeric"),
            h.h3["Other staff, in hubs and elsewhere"],
            self._people(sketch, None, "elsewhere", sketch.elsewhere),
        )

    def _held(self, sketch: Sketch, state: ClinicState | None) -> h.Node:
        plays, fields = sketch.expansions, list[h.Node]()
        if {"disgruntled-patients", "physiotherapist"} & set(plays):
            fields.append(stepper("Players", sketch.players, self._count, None, "players", least=1, most=4))
        if state and Reserve in state.parts:
            left = self._full_reserve = state.part(Reserve).figures
            label = "Disgruntled Patients in the reserve"
            shown = h.span[label, h.small["Each hasty treatment takes one. With 0, there is no haste."]]
            fields.append(stepper(label, left, self._count_reserve, most=99, shown=shown))
        if "little-blue-pills" in plays:
            wiring = on_change(self._set, None, "blue_capsule")
            fields.append(kit.checkbox("I hold a blue capsule", sketch.blue_capsule, wiring))
        if any(ADDICT.name in room.people for room in sketch.rooms):
            wiring = on_change(self._set, None, "pink_capsule")
            fields.append(addiction_field(sketch.addiction, self._restack))
            fields.append(kit.checkbox("The Addict has fetched his pink capsule", sketch.pink_capsule, wiring))
        for colour in COLOURS if "medical-capsules" in plays else ():
            label, held = f"{colour.title()} capsules", sketch.capsules.count(colour)
            fields.append(stepper(label, held, self._hold, colour, most=7, shown=[pieces.capsule(colour), label]))
        return bool(fields) and kit.panel("For the expansions", fields)

    def _content(self, index: int | None = None) -> tuple[Content, Content]:
        """The sketch's content, and the part of it that is one room, or else the whole."""
        content = self._sketch().model_dump(mode="json")
        return content, content if index is None else content["rooms"][index]

    def _set(self, index: int | None, key: str, value: object) -> None:
        content, part = self._content(index)
        part[key] = value
        if key == "kind" and value == tiles.HUB:
            part |= {"gardens": 0, "extinguishers": 0, "satellite_tv": False}
        content["gardens"] = max([content["gardens"], *(room["gardens"] for room in content["rooms"])])
        content["other_modules"] = max(content["other_modules"], content["stocking_orderlies"])
        self._change(content)

    def _count(self, index: int | None, key: str, by: int) -> None:
        self._set(index, key, self._content(index)[1][key] + by)

    def _count_reserve(self, by: int) -> None:
        left = self._sketch().reserve
        self._set(None, "reserve", (self._full_reserve if left is None else left) + by)

    def _save(self, text: str) -> None:
        self._set(None, "savings", kit.whole_number(text or 0, "Savings", 0, 9999))

    def _restack(self, cubes: list[str]) -> None:
        self._set(None, "addiction", cubes)

    def _hold(self, colour: str, by: int) -> None:
        held = list(self._sketch().capsules)
        held.append(colour) if by > 0 else held.remove(colour)
        self._set(None, "capsules", held)

    def _add_room(self) -> None:
        rooms = self._sketch().rooms
        self._set(None, "rooms", [room.model_dump() for room in (*rooms, Room())])

    def _remove_room(self, index: int) -> None:
        content, room = self._content(index)
        del content["rooms"][index]
        content["elsewhere"] += [name for name in room["people"] if name == ASSISTANT.name]
        # The rooms after it change their letters.
        self._change(content | {"steps": {}})

    def _add(self, index: int | None, name: str) -> None:
        content, part = self._content(index)
        if figures_by_name()[name].role.one_to_a_clinic:
            _send_away(content, [name])
        crowd = part["elsewhere" if index is None else "people"]
        if len(crowd) >= MOST_IN_A_ROOM:
            raise BadInput(f"The calculator takes {MOST_IN_A_ROOM} people in one place at most.")
        crowd.append(name)
        crowd.sort(key=lambda name: (not figures_by_name()[name].role.is_patient, figures_by_name()[name].role.name))
        self._change(content)

    def _remove(self, index: int | None, name: str) -> None:
        content, part = self._content(index)
        part["elsewhere" if index is None else "people"].remove(name)
        content["elsewhere"] += [name] * (name == ASSISTANT.name and index is not None)
        self._change(content)

    def _play_with(self, name: str, is_played: bool) -> None:
        content, _ = self._content()
        chosen = {*content["expansions"], name} if is_played else set(content["expansions"]) - {name}
        content["expansions"] = [known for known in EXPANSIONS if known in chosen]
        _send_away(content, [role.name for role in EXPANSIONS[name].roles])
        # It is paid wherever it stands, so it must not be forgotten.
        content["elsewhere"] += [ASSISTANT.name] * (is_played and ASSISTANT in EXPANSIONS[name].roles)
        self._change(content)


def _send_away(content: Content, names: list[str]) -> None:
    for crowd in (content["elsewhere"], *(room["people"] for room in content["rooms"])):
        crowd[:] = [name for name in crowd if name not in names]
