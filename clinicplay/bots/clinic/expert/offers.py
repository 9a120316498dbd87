"""What the main board offers one seat, now and later, once its rivals have had their share."""

from functools import lru_cache
from operator import mul

from clinicplay.bots.clinic.expert.future import LEVELS, Stock, shares
from clinicplay.bots.clinic.expert.weights import Weights, weights_of
from clinicplay.clinic.expansions.little_blue_pills import PSYCHIATRY, Pills
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.people import DOCTOR, PATIENT, WHITE, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.core.seats import CHANCE

_SHARE_WITH_RIVALS = 1.05
"""Of an even share of what the table competes for."""
_LEVEL_OF = {PATIENT.names[level]: level for level in LEVELS}

Queues = tuple[tuple[str, tuple[str, ...]], ...]
Wards = tuple[frozenset[str], ...]
"""The services that each clinic has beds for, the seat's own first."""


def on_offer(state: ClinicState, player: Player, actions: int, at_once: str = "") -> Stock:
    """With so many actions to come in this round. One that is taken `at_once` comes before rivals' and any draws."""
    rules, weights, stacks = state.rules, weights_of(state), state.stacks
    share = min(1, _SHARE_WITH_RIVALS / len(state.seats))
    levels = [doctor.level for doctor in state.university if doctor and doctor.role is DOCTOR]
    stock: Stock = {
        "gaps": state.university.count(None),
        "nurses on offer": state.nurses,
        ("left", "doctors"): sum(state.doctor_bag.values()) * share,
        ("left", "orderlies"): state.orderlies * share,
        ("left", "supply rooms"): stacks.get(tiles.SUPPLY_ROOM, 0),
        ("left", "operating rooms"): min(1, stacks.get(tiles.OPERATING_ROOM, 0)) * share,
        ("left", "laboratories"): min(1, stacks.get(tiles.LABORATORY, 0)) * share,
    }
    # Rivals hire the best first.
    best, hirers = max(levels, default=0), sum(sooner(state, player, "hire", actions, at_once))
    taken = 1 - weights.doctors_left**hirers
    for level in LEVELS:
        stock["university", level] = count = levels.count(level)
        stock["for hire", level] = count - taken * (level == best)
    sizes = rules.actions_per_round, rules.queue_length, rules.patient_bag(state.table_size), len(state.services)
    board = tuple(state.queues.items()), tuple(state.patient_bag.items()), _wards(state, player)
    clogged = PSYCHIATRY if Pills in state.parts else None
    admitters = sooner(state, player, "admit", actions, at_once)
    return stock | _patients(*board, *sizes, clogged, actions, at_once == "admit", admitters, weights)


def sooner(state: ClinicState, player: Player, action: str, actions: int, at_once: str = "") -> tuple[float, ...]:
    """For each rival, how often it will take an action before the seat does: last of so many, or else `at_once`."""
    order, found = state.turn_order, []
    for rival in state.players.values() if actions else ():
        if rival.seat != player.seat:
            is_earlier = order.index(rival.seat) < order.index(player.seat)
            wish = weights_of(state).again if action in rival.actions else 1
            chances = is_earlier + (actions - 1) * (at_once != action)
            found.append(wish * chances / actions + _is_about_to(state, player, rival, action, is_earlier))
    return tuple(found)


def _is_about_to(state: ClinicState, player: Player, rival: Player, action: str, is_earlier: bool) -> bool:
    """Whether a rival has revealed this action, which is carried out after the seat's (TURN-4)."""
    if len(rival.actions) != len(player.actions) or rival.actions[-1:] != (action,):
        return False
    is_later = (ACTIONS.index(action), not is_earlier) > (ACTIONS.index(player.actions[-1]), False)
    return is_later and state.to_move != CHANCE and not isinstance(state.step, Choosing)


def left_to_rivals(state: ClinicState, player: Player) -> float:
    """Less is better for the seat: the best doctor, and the patients who are next in line for a rival's beds."""
    _, *rivals = _wards(state, player)
    fees = [
        state.rules.patient_fees[_LEVEL_OF[piece] - 1] - state.rules.patient_fees[0]
        for services in rivals
        for service in sorted(services)
        for piece in state.queues[service][:2]
        if piece in _LEVEL_OF
    ]
    best = max([doctor.level for doctor in state.university if doctor and doctor.role is DOCTOR], default=0)
    weights = weights_of(state)
    return (weights.denial * sum(fees) / len(rivals) + weights.best_doctor * best) / len(rivals)


def _wards(state: ClinicState, player: Player) -> Wards:
    rivals = [other for other in state.players.values() if other.seat != player.seat]
    return tuple([frozenset(each.layout.working_rooms.values()) for each in (player, *rivals)])


@lru_cache(maxsize=1024)
def _patients(
    queues: Queues,
    bag: tuple[tuple[str, int], ...],
    wards: Wards,
    actions_per_round: int,
    length: int,
    full_bag: tuple[int, ...],
    services: int,
    clogged: str | None,
    actions: int,
    is_at_once: bool,
    admitters: tuple[float, ...],
    weights: Weights,
) -> Stock:
    """Those whom this round's other actions could admit, and those whom each later round could."""
    own, *rivals = wards
    in_bag, mix, stock = dict(bag), shares(full_bag), Stock()
    size, everyone = max(1, sum(in_bag.values())), [piece for _, queue in queues for piece in queue]
    stock["left", "patients"] = (sum(in_bag.values()) + len(everyone)) * min(1, _SHARE_WITH_RIVALS / len(wards))
    for name, level in _LEVEL_OF.items():
        stock["left", ("patients", level)] = in_bag.get(name, 0) + everyone.count(name)
    names = [service for service, _ in queues]
    # A queue beyond the services draws nobody of its own: it is sent the others' white patients.
    has_annex = len(queues) > services
    for row, (service, queue) in enumerate(queues):
        is_annex = row >= services
        is_served = is_annex or service in own
        wants = [weights.shared_queue if is_annex or service in beds else weights.other_queue for beds in rivals]
        stuck = sum(not figures_by_name()[piece].role.leaves_queue for piece in queue)
        flow = weights.queue_flow * actions_per_round / (1 + sum(wants))
        if service == clogged:
            flow *= weights.behind_elders * (1 - weights.each_elder) ** stuck
        left = weights.before_rivals ** (sum(map(mul, wants, admitters)) / weights.shared_queue)
        draws = 0 if is_at_once else min(actions, length - len(queue), size / len(queues))
        beside = [name for name in names[max(0, row - 1) : min(row + 2, services)] if name in own and not is_served]
        takers = [(service, 1 if is_served else weights.no_ward), *((name, weights.next_door) for name in beside)]
        for name, level in _LEVEL_OF.items():
            drawn = (services if level == WHITE else 0) if is_annex else not (has_annex and level == WHITE)
            seen = sum(
                [weights.further_back ** max(0, place - 1) for place, piece in enumerate(queue) if piece == name]
            )
            seen += weights.further_back ** (1 + stuck) * drawn * draws * in_bag.get(name, 0) / size
            for taker, share in takers:
                for key, amount in (("in sight", left * seen * bool(actions)), ("flow", flow * drawn * mix[level])):
                    stock[key, taker, level] = stock.get((key, taker, level), 0) + share * amount
    return stock
