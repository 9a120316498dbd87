"""The main board: the Notepad, the university, the tiles for sale, the tracks and the turn order."""

from collections.abc import Iterable, Sequence

import htpy as h
from markupsafe import Markup

from clinicplay.clinic.model import tiles as kinds
from clinicplay.clinic.model.components import Fitting
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, figures_by_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.choose import ACTION_TITLES
from clinicplay.clinic.rules.hire import offer, offer_mark
from clinicplay.clinic.rules.market import components_of, left_for_sale, price, price_mark
from clinicplay.clinic.rules.move import Moving, time_after_triage
from clinicplay.clinic.rules.scoring import final_score
from clinicplay.clinic.rules.setup.opening import bonus_title
from clinicplay.clinic.rules.solo import GOALS, title_for
from clinicplay.core.provenance import Provenance
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, with_minus
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay.pictures.clinic.cards import UNKNOWN_PRICE, price_tag, section, ware
from clinicplay.pictures.clinic.looks import component_shape, looks, swatch
from clinicplay.pictures.clinic.marks import UNMARKED, Marks, Names
from clinicplay.pictures.style import target

_SHOP_NAMES = {
    kinds.UPGRADED_PARKING: "Parking upgrade",
    kinds.PARKING: "Parking",
    kinds.OUTPATIENT_SERVICES: "Outpatient Services",
}
_BONUS_PIECES = {"nurse": "nurse", "orderly": "orderly", "patient": "white-patient", "yellow-doctor": "yellow-doctor"}
_GAP = Markup(h.i(".cl-gap"))
_SHORTEST_TRACK = 30
_PLENTY = 50
"""A stock as large as this is as good as endless, and its count isn't shown."""


def notepad(state: ClinicState, marks: Marks = UNMARKED) -> h.Element:
    rows = []
    for service, queue in state.queues.items():
        spaces = []
        for index in reversed(range(state.rules.queue_length)):
            piece = queue[index] if index < len(queue) else None
            label = f"{service.title()} {index + 1}, {figures_by_name()[piece].title if piece else 'empty'}"
            spaces.append(marks.thing(f"queue:{service}-{index + 1}", label, pieces.piece(piece) if piece else _GAP))
        name = f"admit:{service}"
        door = h.span(".cl-thing.cl-admit", marks.on(name, f"Admit for {service.title()}"))[
            "Admit" if name in marks.lit else "›"
        ]
        rows.append(
            h.div(".cl-queue", style=f"--tint:{tiles.SERVICE_COLOURS[service]}")[h.b[service.title()], spaces, door]
        )
    beside = list(filter(None, (look.supply(state) for look in looks(state))))
    return section("notepad", "Notepad", "the front is on the right", rows, bool(beside) and h.p(".cl-key")[beside])


def _starred(marks: Iterable[Provenance | None]) -> h.Node:
    return "assumed" in marks and h.span(".cl-assumed", title=UNKNOWN_PRICE)["* assumed price"]


def university(state: ClinicState, marks: Marks = UNMARKED) -> h.Element:
    """With the other staff for hire, and what expansions sell beside them."""
    doctors, staff, sureness = [], [], []
    for slot, is_there in enumerate(state.university, start=1):
        doctor, cost, _ = offer(state, "doctor", str(slot))
        sureness.append(offer_mark(state, "doctor", str(slot)))
        label = capitalised(f"{doctor.title}, ${cost}" if is_there else "empty slot")
        picture = pieces.piece(doctor.name) if is_there else _GAP
        doctors.append(ware(marks, f"doctor:{slot}", label, picture, price_tag(cost, sureness[-1])))
    for who, left in (("nurse", state.nurses), ("orderly", state.orderlies)):
        _, cost, _ = offer(state, who)
        sureness.append(offer_mark(state, who))
        caption, label = [who.title(), h.small[f"{left} left"]], f"{who.title()}, ${cost}, {left} left"
        staff.append(ware(marks, f"hire:{who}", label, pieces.piece(who), price_tag(cost, sureness[-1]), caption))
    return section(
        "university",
        "University and staff",
        _starred(sureness),
        h.div(".cl-slots")[doctors],
        h.div(".cl-wares")[staff],
        (look.for_hire(state, marks) for look in looks(state)),
    )


def shop(state: ClinicState, marks: Marks = UNMARKED) -> h.Element:
    wares, sureness = [], []
    for component in components_of(state):
        left = left_for_sale(state, component)
        if component in kinds.MODULE_KIND and not left and component not in state.sold:
            continue
        title = _SHOP_NAMES.get(component) or capitalised(kinds.tile_title(component))
        cost, is_counted = price(state.rules, component, 0), left is not None and left < _PLENTY
        sureness.append(price_mark(state.rules, component, 0))
        label = f"{title}, from ${cost}" + f", {left} left" * is_counted
        caption = Markup("{}<small>{}{}</small>").format(
            title, price_tag(cost, sureness[-1]), f" · {left} left" * is_counted
        )
        wares.append(ware(marks, f"tile:{component}", label, swatch(state, component), None, caption))
    aside = ["on the ground floor ", _starred(sureness)]
    return section("shop", "Tiles for sale", aside, h.div(".cl-wares")[wares])


def bonus_tiles(state: ClinicState, marks: Marks = UNMARKED) -> h.Element:
    wares = []
    for tile in state.bonus_tiles:
        picture = (
            pieces.piece(_BONUS_PIECES[tile]) if tile in _BONUS_PIECES else tile in kinds.TILES and tiles.swatch(tile)
        )
        title = capitalised(bonus_title(state, tile))
        wares.append(ware(marks, f"bonus:{tile}", title, picture or h.b(".cl-coin")["$"], None, title))
    return section("bonus-tiles", "Bonus tiles", None, h.div(".cl-wares")[wares])


def time_owed(state: ClinicState, seat: str) -> int:
    """The Time of a Move that is under way, which isn't on the track until it ends (MOVE-10)."""
    moves = (step for step in state.agenda if isinstance(step, Moving) and step.seat == seat)
    return sum(time_after_triage(state, state.players[seat], move.walked) for move in moves)


def players(state: ClinicState, names: Names = None, shown: str = "") -> h.Element:
    """In turn order, each with their money, tracks and actions. `shown` is the seat whose clinic is beneath."""
    cards = []
    for player in state.in_turn_order():
        seat = player.seat
        chosen = [ACTION_TITLES[action].split()[0] for action in player.actions]
        chosen += [f"({ACTION_TITLES.get(player.choice, 'secret').split()[0]})"] if player.choice else []
        owed = time_owed(state, seat)
        cards.append(
            h.li(
                target(f"player:{seat}"),
                class_=seat == shown and "cl-shown",
                style=f"--seat:var(--{seat})",
                aria_current=seat == state.to_move and "true",
            )[
                h.div[h.i(".cl-disc")[seat[1]], h.b[seat_title(seat, names)], h.small[" · ".join(chosen)]],
                h.div[
                    h.b[f"${player.money}"],
                    h.span[h.b[with_minus(player.popularity)], " Popularity"],
                    h.span[h.b[player.time], bool(owed) and h.b(title="Paid when Move ends")[f"+{owed}"], " Time"],
                ],
            ]
        )
    return h.ol(".cl.cl-players", aria_label="The players, in turn order")[cards, _solo_goal(state)]


def _solo_goal(state: ClinicState) -> h.Node:
    if state.goal is None:
        return None
    goal, player = GOALS[state.goal], state.players[state.seats[0]]
    is_met, progress = goal.progress(state, player)
    score = final_score(state, player)
    title = title_for(state.rules, score)
    outlook = f"As it stands the score is {with_minus(score)}: " + (f"enough for {title}." if title else "no title.")
    return h.li(".cl-goal.cl-shown", target("goal"), title=outlook, data_met=is_met)[
        h.div[h.small["Goal "], goal.task(state.rules)],
        h.div[h.b["✓ " * is_met, capitalised(progress)]],
    ]


def tracks(state: ClinicState, names: Names = None, marks: Marks = UNMARKED) -> h.Element:
    def things(track: str) -> dict[int, h.Node]:
        return {space: thing for look in looks(state) for space, thing in look.on_track(state, track, marks).items()}

    seats = state.players.values()
    return h.section(".cl.cl-card.cl-tracks")[
        _track("Popularity", [(player.seat, player.popularity) for player in seats], things("Popularity"), names),
        _track("Time", [(player.seat, player.time) for player in seats], things("Time"), names),
    ]


def _track(title: str, discs: Sequence[tuple[str, int]], things: dict[int, h.Node], names: Names) -> h.Element:
    values = [0, *(value for _, value in discs), *things]
    step = 5 * (1 + (max(values) - min(values)) // 55)
    first, last = min(values) // step * step, max(_SHORTEST_TRACK, (max(values) // step + 1) * step)

    def at(value: int) -> str:
        return f"left:{100 * (value - first) / (last - first):.1f}%"

    return h.div(target(f"track:{title.lower()}"))[
        h.h2[title],
        h.div(".cl-track", style=f"--steps:{(last - first) // step}")[
            bool(things) and h.div(".cl-things")[(h.span(style=at(space))[thing] for space, thing in things.items())],
            (
                h.div(".cl-lane", style=f"--seat:var(--{seat})")[
                    h.i(".cl-disc", style=at(value), role="img", aria_label=label, title=label)[seat[1]]
                ]
                for seat, value in discs
                for label in [f"{seat_title(seat, names)}: {value} {title}"]
            ),
            h.div(".cl-scale", aria_hidden="true")[
                (h.span(style=at(n))[with_minus(n)] for n in range(first, last + 1, step))
            ],
        ],
    ]


def key(state: ClinicState) -> h.Element:
    """What the pieces are."""
    roles = [PATIENT, DOCTOR, NURSE, ORDERLY, *(role for expansion in state.expansions for role in expansion.roles)]
    fittings = [component for component in state.expansions.components.values() if isinstance(component, Fitting)]
    return h.p(".cl.cl-key")[
        (h.span[map(pieces.piece, role.names[1:] or role.names), role.title + "s" * role.has_level] for role in roles),
        (h.span[pieces.icon(component_shape(state, fitting.name)), fitting.title] for fitting in fittings),
    ]
