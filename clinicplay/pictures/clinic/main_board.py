"""The main board: the Notepad, the university, the tiles for sale, the tracks and the turn order."""

from collections.abc import Sequence

import htpy as h

from clinicplay.clinic.expansions.disgruntled_patients import DISGRUNTLED, Reserve
from clinicplay.clinic.expansions.little_blue_pills import ELDER, Pills
from clinicplay.clinic.expansions.medical_capsules import Pharmacy, capsule_price
from clinicplay.clinic.expansions.physiotherapist import PHYSIOTHERAPIST, PhysiotherapistRules
from clinicplay.clinic.model import tiles as kinds
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, figures_by_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.choose import ACTION_TITLES
from clinicplay.clinic.rules.hire import offer
from clinicplay.clinic.rules.placement import price
from clinicplay.clinic.rules.setup.opening import bonus_title
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, counted, with_minus
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay.pictures.clinic.marks import UNMARKED, Marks, Names
from clinicplay.pictures.style import target

_SHOP_NAMES = {
    kinds.UPGRADED_PARKING: "Parking upgrade",
    kinds.PARKING: "Parking",
    kinds.OUTPATIENT_SERVICES: "Outpatient Services",
}
_BONUS_PIECES = {"nurse": "nurse", "orderly": "orderly", "patient": "white-patient", "yellow-doctor": "yellow-doctor"}
_PRICE_SETTINGS = {**dict.fromkeys(kinds.MODULE_KIND, "module_price"), kinds.UPGRADED_PARKING: "parking_upgrade_price"}
_SHORTEST_TRACK = 30


def section(name: str, title: str, aside: h.Node, *content: h.Node) -> h.Element:
    return h.section(".cl.cl-card", target(name))[h.h2[title, aside and h.small[aside]], content]


def price_tag(state: ClinicState, amount: int, setting: str) -> h.Element:
    """A price, starred if the setting that gives it is assumed."""
    about = state.rules.settings()[setting]
    if about.provenance == "assumed":
        return h.b(".cl-price.cl-assumed", title=f"An assumed value ({about.rule})")[f"${amount}*"]
    return h.b(".cl-price")[f"${amount}"]


def notepad(state: ClinicState, marks: Marks = UNMARKED) -> h.Element:
    rows = []
    for service, queue in state.queues.items():
        spaces = []
        for index in reversed(range(state.rules.queue_length)):
            piece = queue[index] if index < len(queue) else None
            label = f"{service.title()} {index + 1}, {figures_by_name()[piece].title if piece else 'empty'}"
            about = marks.on(f"queue:{service}-{index + 1}", label)
            spaces.append(h.span(".cl-thing", about, title=label)[pieces.piece(piece) if piece else h.i(".cl-gap")])
        name = f"admit:{service}"
        door = h.span(".cl-thing.cl-admit", marks.on(name, f"Admit for {service.title()}"))[
            "Admit" if name in marks.lit else "›"
        ]
        rows.append(
            h.div(".cl-queue", style=f"--tint:{tiles.SERVICE_COLOURS[service]}")[h.b[service.title()], spaces, door]
        )
    beside = []
    if Pills in state.parts:
        beside.append(h.span[pieces.piece(ELDER.name), f"{counted(state.part(Pills).elders, 'Elder')} to come"])
    if Reserve in state.parts:
        beside.append(
            h.span(target("reserve"))[pieces.piece(DISGRUNTLED.name), f"{state.part(Reserve).figures} in reserve"]
        )
    return section("notepad", "Notepad", "the front is on the right", rows, bool(beside) and h.p(".cl-key")[beside])


def _ware(marks: Marks, name: str, label: str, picture: h.Node, tag: h.Node, caption: h.Node = None) -> h.Element:
    return h.span(".cl-thing.cl-ware", marks.on(name, label), title=label)[picture, caption and h.span[caption], tag]


def university(state: ClinicState, marks: Marks = UNMARKED) -> h.Element:
    """With the other staff for hire, and the capsules on display."""
    doctors = []
    for slot, level in enumerate(state.university, start=1):
        doctor, cost, _ = offer(state, "doctor", str(slot))
        label = capitalised(f"{doctor.title}, ${cost}" if level else "empty slot")
        picture = pieces.piece(doctor.name) if level else h.i(".cl-gap")
        doctors.append(
            _ware(marks, f"doctor:{slot}", label, picture, price_tag(state, cost, f"university_{state.table_size}p"))
        )
    staff = []
    for who, left in (("nurse", state.nurses), ("orderly", state.orderlies)):
        _, cost, _ = offer(state, who)
        caption = [who.title(), h.small[f"{left} left"]]
        label = f"{who.title()}, ${cost}, {left} left"
        staff.append(
            _ware(marks, f"hire:{who}", label, pieces.piece(who), price_tag(state, cost, f"{who}_price"), caption)
        )
    if state.plays(PHYSIOTHERAPIST.name) and isinstance(state.rules, PhysiotherapistRules):
        cost, title = state.rules.physiotherapist_price, PHYSIOTHERAPIST.title
        picture, caption = pieces.piece(PHYSIOTHERAPIST.name), [title, h.small["hired in Admin"]]
        staff.append(
            _ware(
                marks,
                "hire:physiotherapist",
                f"{title}, ${cost}",
                picture,
                price_tag(state, cost, "physiotherapist_price"),
                caption,
            )
        )
    parts = [h.div(".cl-slots")[doctors], h.div(".cl-wares")[staff]]
    if Pharmacy in state.parts:
        parts.append(h.div(".cl-slots", target("pharmacy"))[h.small["Capsules"], _capsules(state, marks)])
    return section("university", "University and staff", None, parts)


def _capsules(state: ClinicState, marks: Marks) -> list[h.Element]:
    display = state.part(Pharmacy).display
    return [
        _ware(
            marks,
            f"capsule:{colour}",
            f"{colour.title()} capsule, ${capsule_price(state, colour)}, {display.count(colour)} on display",
            h.span(".cl-heap")[[pieces.capsule(colour)] * display.count(colour)],
            price_tag(state, capsule_price(state, colour), "capsule_prices"),
        )
        for colour in dict.fromkeys(display)
    ]


def shop(state: ClinicState, marks: Marks = UNMARKED) -> h.Element:
    wares = []
    for component in kinds.COMPONENTS:
        left = state.stacks.get(component)
        if component in kinds.MODULE_KIND and not left and component not in state.sold:
            continue
        title = _SHOP_NAMES.get(component) or capitalised(kinds.tile_title(component))
        cost = price(state.rules, component, 0)
        label = f"{title}, from ${cost}" + ("" if left is None else f", {left} left")
        tag = price_tag(state, cost, _PRICE_SETTINGS.get(component, f"{component}_price"))
        caption = [title, h.small[tag, left is not None and f" · {left} left"]]
        wares.append(_ware(marks, f"tile:{component}", label, tiles.swatch(component), None, caption))
    return section("shop", "Tiles for sale", "ground-floor prices", h.div(".cl-wares")[wares])


def bonus_tiles(state: ClinicState, marks: Marks = UNMARKED) -> h.Element:
    wares = []
    for tile in state.bonus_tiles:
        picture = (
            pieces.piece(_BONUS_PIECES[tile]) if tile in _BONUS_PIECES else tile in kinds.TILES and tiles.swatch(tile)
        )
        title = capitalised(bonus_title(state, tile))
        wares.append(_ware(marks, f"bonus:{tile}", title, picture or h.b(".cl-coin")["$"], None, title))
    return section("bonus-tiles", "Bonus tiles", None, h.div(".cl-wares")[wares])


def players(state: ClinicState, names: Names = None, shown: str = "") -> h.Element:
    """In turn order, each with their money, tracks and actions. `shown` is the seat whose clinic is beneath."""
    cards = []
    for player in state.in_turn_order():
        seat = player.seat
        chosen = [ACTION_TITLES[action].split()[0] for action in player.actions]
        chosen += [f"({ACTION_TITLES.get(player.choice, 'secret').split()[0]})"] if player.choice else []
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
                    h.span[h.b[player.time], " Time"],
                ],
            ]
        )
    return h.ol(".cl.cl-players", aria_label="The players, in turn order")[cards]


def tracks(state: ClinicState, names: Names = None, marks: Marks = UNMARKED) -> h.Element:
    pills = state.part(Pills) if Pills in state.parts else Pills(0, (), ())
    capsules: dict[int, h.Node] = {
        space: h.span(
            ".cl-thing.cl-heap", marks.on(f"time-capsule:{space}", f"Blue capsules on Time {space}: {count}")
        )[[pieces.capsule("blue")] * count]
        for space in pills.capsules
        for count in [pills.capsules.count(space)]
    }
    elders: dict[int, h.Node] = {
        space: h.span(UNMARKED.on(f"elder:{space}", f"A Lively Elder on Popularity {space}"))[pieces.piece(ELDER.name)]
        for space, _ in pills.popularity_elders
    }
    seats = state.players.values()
    return h.section(".cl.cl-card.cl-tracks")[
        _track("Popularity", [(player.seat, player.popularity) for player in seats], elders, names),
        _track("Time", [(player.seat, player.time) for player in seats], capsules, names),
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
    roles = [NURSE, ORDERLY, *(role for plug in state.expansions for role in plug.roles)]
    return h.p(".cl.cl-key")[
        (h.span[map(pieces.piece, role.names[1:]), f"{role.title}s"] for role in (PATIENT, DOCTOR)),
        (h.span[pieces.piece(role.name), role.title] for role in roles),
        h.span[h.b(".cl-assumed")["*"], " assumed value"],
    ]
