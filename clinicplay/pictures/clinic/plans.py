"""One player's clinic: the floors side by side, those who wait, and what the player holds."""

import htpy as h

from clinicplay.clinic.model.grid import OUTSIDE, PRE_ADMISSIONS, SERVICE_AWAITED, SERVICES, place_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.words import capitalised
from clinicplay.pictures import heat
from clinicplay.pictures.clinic import cards, pieces, tiles
from clinicplay.pictures.clinic.floors import Floor, look_alikes, people_words
from clinicplay.pictures.clinic.geometry import floor_title, floors_shown
from clinicplay.pictures.clinic.looks import figure_shape, looks
from clinicplay.pictures.clinic.marks import UNMARKED, Marks


def clinic(state: ClinicState, seat: str, marks: Marks = UNMARKED) -> h.Element:
    player = state.players[seat]
    layout = player.layout
    floors = [Floor(state, player, number, marks) for number in floors_shown(layout, marks)]
    sizes = f"--ground:{floors[0].width};--across:{sum(floor.width for floor in floors)};--tall:{floors[0].height}"
    return h.div(".cl.cl-clinic", style=f"--seat:var(--{seat})")[
        h.div(".cl-floors", style=sizes)[
            (
                h.figure(style=f"--units:{floor.width}")[h.figcaption[floor_title(floor.floor)], floor.svg()]
                for floor in floors
            )
        ],
        h.div(".cl-waiting")[
            (_waiting(state, player, place, marks) for place in _waiting_places(player, marks)),
            (look.held(state, player, marks) for look in looks(state)),
        ],
        (h.p(".cl-idle")["⚠ ", reason] for space in layout.tiles if (reason := tiles.idleness(layout, space))),
    ]


def _waiting_places(player: Player, marks: Marks) -> list[str]:
    occupied = dict.fromkeys(figure.place for figure in player.people if not player.is_inside(figure))
    lobbies = [place for place in PRE_ADMISSIONS.values() if place in (*occupied, *marks.heat, *marks.edges)]
    lobbies = lobbies or [PRE_ADMISSIONS[SERVICES[0]]]
    return [OUTSIDE, *(place for place in occupied if place != OUTSIDE and place not in lobbies), *lobbies]


def _waiting(state: ClinicState, player: Player, place: str, marks: Marks) -> h.Element:
    service = SERVICE_AWAITED.get(place)
    title: h.Node = "Outside" if place == OUTSIDE else f"On {place_name(place)}"
    if service:
        title = [service.title(), h.span[" pre-admissions"]]
    empty = (state.rules.pre_admissions_size if service else 1) - len(player.people_in(place))
    is_named = bool(service) or place == OUTSIDE
    return cards.tray(
        title,
        (
            h.span(".cl-thing", marks.on(name, words := people_words(state, player, figures)), title=words)[
                (pieces.icon(figure_shape(state, player, figure)) for figure in figures)
            ]
            for name, figures in look_alikes(player, place).items()
        ),
        [h.i(".cl-gap")] * empty,
        is_named and place in marks.heat and _value(marks, place),
        name=marks.prefix + place if is_named else "",
        button=marks.on(place, capitalised(place_name(place))) if is_named and place in marks.edges else None,
        tint=service and tiles.SERVICE_COLOURS[service],
    )


def _value(marks: Marks, place: str) -> h.Element:
    value = marks.heat[place]
    return h.b(".cl-number", style=f"background:{heat.Scale(marks.heat.values()).colour(value)}")[heat.label(value)]
