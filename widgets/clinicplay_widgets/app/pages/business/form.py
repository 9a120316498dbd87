"""Who stands in which room, entered by taps."""

from collections.abc import Callable, Iterable
from typing import Any

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, Role, figures_by_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions import described
from clinicplay.clinic.positions.described import MOST_IN_A_ROOM, MOST_NEIGHBOURS, MOST_ROOMS, MOST_TILES, Room, Sketch
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.core.errors import BadInput
from clinicplay.core.words import capitalised, counted
from clinicplay.pictures.clinic import pieces
from clinicplay.pictures.clinic.tiles import SERVICE_COLOURS
from clinicplay.solvers.clinic.adapters import adapter_of
from clinicplay.solvers.clinic.forms import form_of
from clinicplay_widgets.components.counters import piece_button, short_title, stepper
from clinicplay_widgets.components.position_keys import KeyFields
from clinicplay_widgets.runtime import kit, on_change, on_input

Content = dict[str, Any]

_WITH_A_SERVICE = tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM, tiles.HUB


class Form:
    """`change` is given the content of the next sketch, and may refuse it. `take_away` also says what has gone."""

    def __init__(
        self,
        sketch: Callable[[], Sketch],
        change: Callable[[Content], None],
        remove_room: Callable[[int], None],
        take_away: Callable[[str, Content], None],
    ) -> None:
        self._sketch, self._change, self._remove_room, self._take_away = sketch, change, remove_room, take_away
        self._keys = KeyFields(self._set_key, is_sketch=True)

    def render(self, state: ClinicState | None) -> h.Node:
        sketch = self._sketch()
        return [
            self._expansions(sketch),
            [self._room(sketch, state, index, name) for index, name in enumerate(sketch.named_rooms())],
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
                    kit.checkbox(expansion.title, name in sketch.expansions, on_change(self._play_with, name))
                    for name, expansion in EXPANSIONS.items()
                )
            ],
        ]

    def _room(self, sketch: Sketch, state: ClinicState | None, index: int, name: str) -> h.Element:
        room, title = sketch.rooms[index], capitalised(name)
        has_service = room.kind in _WITH_A_SERVICE
        kinds = {kind: capitalised(tiles.tile_title(kind)) for kind in described.kinds_of_room(_in_play(sketch))}

        def choice(key: str, choices: dict[str, str], label: str) -> h.Element:
            wiring = on_change(self._set, index, key)
            return h.select(wiring, aria_label=f"{title}: {label}")[kit.options(choices, getattr(room, key))]

        label, shown = f"Gardens beside {name}", "Gardens beside it"
        gardens = stepper(label, room.gardens, self._count, index, "gardens", most=MOST_NEIGHBOURS, shown=shown)
        tint = SERVICE_COLOURS.get(room.service if has_service else "", "var(--muted)")
        return h.section(".panel.stack.room", style=f"--tint:{tint}", aria_label=title)[
            h.div(".row.spread")[
                h.h2[title], kit.button("Remove", self._remove_room, index, quiet=True, aria_label=f"Remove {name}")
            ],
            h.div(".kind")[
                choice("kind", kinds | {tiles.HUB: "Service hub"}, "type"),
                has_service and choice("service", {service: service.title() for service in SERVICES}, "service"),
            ],
            self._people(sketch, index, f"in {name}", room.people),
            (room.kind == tiles.TREATMENT_ROOM or room.gardens > 0) and gardens,
            self._fittings(sketch, index, name),
            state is not None and [self._question(state, each, index, name) for each in state.expansions],
        ]

    def _question(self, state: ClinicState, expansion: Expansion, index: int, name: str) -> h.Node:
        room, key = self._sketch().rooms[index], expansion.name
        asked, wiring = form_of(expansion).question(state, room.people), (self._fit, index, "on", key)
        return asked and stepper(f"{asked}: {name}", room.on.get(key, 0), *wiring, most=MOST_NEIGHBOURS, shown=asked)

    def _fittings(self, sketch: Sketch, index: int, name: str) -> h.Node:
        """The keys that list spaces."""
        room, fields = sketch.rooms[index], dict[tuple[str, str], h.Node]()
        for expansion in _in_play(sketch):
            for key, title in described.space_keys([expansion]).items():
                for way in form_of(expansion).sketched(key):
                    side, word = ("beside", "beside") if way == "beside" else ("on", "in")
                    label, number = f"{title} {word} {name}", getattr(room, side).get(key, 0)
                    if way == "tick":
                        fields[key, side] = kit.checkbox(label, bool(number), on_change(self._tick, index, key))
                    else:
                        wiring, shown = (self._fit, index, side, key), f"{title} {word} it"
                        fields[key, side] = stepper(label, number, *wiring, most=MOST_NEIGHBOURS, shown=shown)
        return list(fields.values())

    def _people(self, sketch: Sketch, index: int | None, where: str, people: Iterable[str]) -> h.Node:
        figures = figures_by_name()
        rows: dict[str, list[str]] = {"Patients": [], "Doctors": [], "Staff": [], "Others": []}
        for role in (PATIENT, DOCTOR, NURSE, ORDERLY, *(role for each in _in_play(sketch) for role in each.roles)):
            if index is not None or not role.is_patient:
                rows[_row_of(role)] += role.names[role.has_level :]

        def button(name: str, caption: str, verb: str, handler: Callable[[int | None, str], None]) -> h.Element:
            label = f"{verb} {figures[name].title} {where}"
            return piece_button(pieces.piece(name), caption, label, handler, index, name, repeat=verb == "Add")

        present = [button(name, "✕", "Remove", self._remove) for name in people]
        return [
            h.div(".piece-buttons.present")[present or h.span(".muted")["Nobody yet. Tap below to add people."]],
            h.div(".palette")[
                (
                    [
                        h.b(".small")[title],
                        h.div(".piece-buttons")[(button(n, short_title(figures[n]), "Add", self._add) for n in names)],
                    ]
                    for title, names in rows.items()
                    if names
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
            kit.number_field("Savings ($)", sketch.savings, on_input(self._save), min=0, inputmode="numeric"),
            h.h3["Other staff, in hubs and elsewhere"],
            self._people(sketch, None, "elsewhere", sketch.elsewhere),
        )

    def _held(self, sketch: Sketch, state: ClinicState | None) -> h.Node:
        players = stepper("Players", sketch.players, self._count, None, "players", least=1, most=4)
        fields = self._keys.render(state, state.players[SEAT]) if state else []
        return bool(sketch.expansions) and kit.panel("For the expansions", players, fields)

    def _content(self, index: int | None = None) -> tuple[Content, Content]:
        """The sketch's content, and the part of it that is one room, or else the whole."""
        content = self._sketch().model_dump(mode="json")
        return content, content if index is None else content["rooms"][index]

    def _set(self, index: int | None, key: str, value: object) -> None:
        content, part = self._content(index)
        part[key] = value
        content["gardens"] = max([content["gardens"], *(room["gardens"] for room in content["rooms"])])
        content["other_modules"] = max(content["other_modules"], content["stocking_orderlies"])
        self._change(content)

    def _count(self, index: int | None, key: str, by: int) -> None:
        self._set(index, key, self._content(index)[1][key] + by)

    def _set_key(self, key: str, value: object) -> None:
        self._set(None, "keys", self._sketch().keys | {key: value})

    def _fit(self, index: int, side: str, key: str, by: int) -> None:
        counts = self._content(index)[1][side]
        self._set(index, side, counts | {key: counts.get(key, 0) + by})

    def _tick(self, index: int, key: str, is_ticked: bool) -> None:
        self._set(index, "on", self._sketch().rooms[index].on | {key: int(is_ticked)})

    def _save(self, text: str) -> None:
        self._set(None, "savings", kit.whole_number(text or 0, "Savings", 0, 9999))

    def _add_room(self) -> None:
        rooms = self._sketch().rooms
        self._set(None, "rooms", [room.model_dump() for room in (*rooms, Room())])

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
        content["elsewhere"] += [name] * (name in always_there(self._sketch().expansions) and index is not None)
        self._change(content)

    def _play_with(self, name: str, is_played: bool) -> None:
        content, _ = self._content()
        chosen = {*content["expansions"], name} if is_played else set(content["expansions"]) - {name}
        content["expansions"] = [known for known in EXPANSIONS if known in chosen]
        _send_away(content, [role.name for role in EXPANSIONS[name].roles])
        content["elsewhere"] += always_there([name] * is_played)
        if [room["people"] for room in content["rooms"]] == [list(room.people) for room in self._sketch().rooms]:
            self._change(content)
        else:
            self._take_away(f"The figures of {EXPANSIONS[name].title} are removed.", content)


def always_there(expansions: Iterable[str]) -> list[str]:
    """Those whom every clinic has. They are paid wherever they stand, so they must not be forgotten."""
    rovers = (adapter_of(EXPANSIONS[name]).rover for name in expansions)
    return [rover.name for rover in rovers if rover]


def _in_play(sketch: Sketch) -> list[Expansion]:
    return [EXPANSIONS[name] for name in sketch.expansions]


def _row_of(role: Role) -> str:
    if role.is_patient:
        return "Patients"
    return "Doctors" if role.counts_as == DOCTOR.counts_as else "Staff" if role.is_staff else "Others"


def _send_away(content: Content, names: list[str]) -> None:
    for crowd in (content["elsewhere"], *(room["people"] for room in content["rooms"])):
        crowd[:] = [name for name in crowd if name not in names]
