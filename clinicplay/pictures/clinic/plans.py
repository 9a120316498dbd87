"""One player's clinic: the floors side by side, those who wait, and what the player holds."""

import htpy as h

from clinicplay.clinic.expansions.clinic_addict import CARRIED, UNBOUGHT, Addiction, pink_capsule_price
from clinicplay.clinic.expansions.little_blue_pills import Cabinet
from clinicplay.clinic.expansions.medical_capsules import Capsules
from clinicplay.clinic.model.grid import OUTSIDE, PRE_ADMISSIONS, SERVICE_AWAITED, SERVICES, place_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.pictures import heat
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay.pictures.clinic.floors import Floor, look_alikes, people_words
from clinicplay.pictures.clinic.geometry import floor_title, floors_shown
from clinicplay.pictures.clinic.marks import UNMARKED, Marks
from clinicplay.pictures.style import target


def clinic(state: ClinicState, seat: str, marks: Marks = UNMARKED) -> h.Element:
    player = state.players[seat]
    layout = player.layout
    floors = [Floor(player, number, marks) for number in floors_shown(layout, marks)]
    return h.div(".cl.cl-clinic", style=f"--seat:var(--{seat})")[
        h.div(".cl-floors", style=f"--ground:{floors[0].width}")[
            (
                h.figure(style=f"--units:{floor.width}")[h.figcaption[floor_title(floor.floor)], floor.svg()]
                for floor in floors
            )
        ],
        h.div(".cl-waiting")[
            (_waiting(state, player, place, marks) for place in _waiting_places(player, marks)),
            _held(state, player, marks),
        ],
        (h.p(".cl-idle")["⚠ ", reason] for space in layout.tiles if (reason := tiles.idleness(layout, space))),
    ]


def _waiting_places(player: Player, marks: Marks) -> list[str]:
    occupied = dict.fromkeys(figure.place for figure in player.people if not player.is_inside(figure))
    lobbies = [place for place in PRE_ADMISSIONS.values() if place in occupied or place in marks.heat]
    lobbies = lobbies or [PRE_ADMISSIONS[SERVICES[0]]]
    return [OUTSIDE, *(place for place in occupied if place != OUTSIDE and place not in lobbies), *lobbies]


def _waiting(state: ClinicState, player: Player, place: str, marks: Marks) -> h.Element:
    service = SERVICE_AWAITED.get(place)
    title: h.Node = "Outside" if place == OUTSIDE else f"On {place_name(place)}"
    if service:
        title = [service.title(), h.span[" pre-admissions"]]
    empty = (state.rules.pre_admissions_size if service else 1) - len(player.people_in(place))
    named = target(marks.prefix + place) if service or place == OUTSIDE else {}
    return h.div(".cl-lobby", named, style=service and f"--tint:{tiles.SERVICE_COLOURS[service]}")[
        h.b[title],
        h.div[
            (
                h.span(".cl-thing", marks.on(name, words := people_words(player, figures)), title=words)[
                    (pieces.icon(pieces.figure_shape(player, figure)) for figure in figures)
                ]
                for name, figures in look_alikes(player, place).items()
            ),
            [h.i(".cl-gap")] * empty,
            bool(named) and place in marks.heat and _value(marks, place),
        ],
    ]


def _value(marks: Marks, place: str) -> h.Element:
    value = marks.heat[place]
    return h.b(".cl-number", style=f"background:{heat.Scale(marks.heat.values()).colour(value)}")[heat.label(value)]


def _held(state: ClinicState, player: Player, marks: Marks) -> h.Node:
    colours = list(player.part(Capsules).colours) if Capsules in player.parts else []
    colours += ["blue"] * (Cabinet in player.parts and player.part(Cabinet).has_capsule)
    held = (h.span(role="img", aria_label=f"{c} capsule", title=f"{c} capsule")[pieces.capsule(c)] for c in colours)
    return [
        bool(colours) and h.div(".cl-lobby", target(marks.prefix + "capsules"))[h.b["Capsules held"], h.div[held]],
        Addiction in player.parts and _addiction(state, player.part(Addiction), marks),
    ]


def _addiction(state: ClinicState, addiction: Addiction, marks: Marks) -> h.Element:
    if not addiction.cubes:
        return h.div(".cl-lobby")[h.b["Addict"], h.div["✓ Cured"]]
    capsule: h.Node = [pieces.capsule("pink"), "fetched" if addiction.capsule == CARRIED else f"on {addiction.capsule}"]
    if addiction.capsule == UNBOUGHT:
        price = f"${pink_capsule_price(state)}" if state.round else ""
        about = marks.on("pink-capsule", f"The pink capsule, not bought. {price}")
        capsule = h.span(".cl-thing", about)[pieces.capsule("pink"), f"Buy for {price}" if price else "Not bought"]
    return h.div(".cl-lobby", style="--tint:#a8326e")[h.b[f"Addict: {addiction.title}"], h.div[capsule]]
