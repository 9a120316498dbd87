"""`Game.edited` for Clinic's main board: it takes a table file's keys, and checks them in the same way."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.live_edits import go_on
from clinicplay.clinic.positions.words import one_by_one
from clinicplay.clinic.rules.hire import DrawDoctor
from clinicplay.clinic.tables import main_board, moments, stocks
from clinicplay.clinic.tables.file import BoardKeys, PlayerEntry
from clinicplay.clinic.tables.main_board import spoken
from clinicplay.clinic.tables.moments import Moment
from clinicplay.core.editing import edit_event
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.files import validated
from clinicplay.core.seats import CHANCE, Seats
from clinicplay.core.words import counted, listed

PLAYER_KEYS = ("actions", "income")
"""What a table knows of a player besides their clinic and tracks."""
_OF_THE_MOMENT = {"phase", "action", "to_move", "turn_order"}


def board_keys(state: ClinicState) -> tuple[str, ...]:
    return (*BoardKeys.model_fields, *stocks.keys_of_stocks(stocks.stocks_in(state)))


def edit_board(state: ClinicState, given: Mapping[str, Any], log: list[Event]) -> None:
    if state.phase == "Setup" and (state.to_move == CHANCE or given.keys() & {"round", *_OF_THE_MOMENT}):
        raise BadInput("That can be edited once the setup is over. Play on first, as with next_phase().")
    keys = validated(BoardKeys, {key: given[key] for key in given if key in BoardKeys.model_fields})
    before, box = state.copy(), main_board.box_of(state)
    state.log = log
    _change_the_people(state, box, keys)
    _change_the_offers(state, box, keys)
    for stock in stocks.stocks_in(state):
        stocks.read_stock(state, stock, stock.after_an_edit(before, state, given))
        now = stock.written(state)
        log += [_now(key.replace("_", " "), now[key]) for key in stock.model_fields if key in given]
    if keys.reached_first is not None:
        order = moments.order_named(state, keys.reached_first, {}, "reached_first")
        moments.set_reached_first(state, order)
        log.append(edit_event(None, "of those level on Popularity, the first there were {order}.", order=Seats(order)))
    if keys.model_fields_set & {"round", *_OF_THE_MOMENT}:
        _change_the_moment(state, keys)
    go_on(state, log)


def edit_round_so_far(state: ClinicState, seat: str, given: Mapping[str, Any], log: list[Event]) -> None:
    entry, player = validated(PlayerEntry, dict(given)), state.players[seat]
    if entry.actions is not None:
        if state.phase != "Actions" or moments.moment_of(state) is None:
            raise BadInput("actions: they can be edited while an action is being chosen (TURN-3).")
        moments.set_actions(state, player, entry.actions)
        if player.choice:
            moments.set_choice(state, player, player.choice)
        log.append(edit_event(seat, "{who}'s actions so far: {now}.", now=listed(player.actions) or "none"))
    if entry.income is not None:
        if state.phase not in ("Patient Care", "Popularity"):
            raise BadInput("income: it is earned in Patient Care, and spent by the end of Business (POP-1).")
        moments.set_income(player, entry.income)
        log.append(edit_event(seat, "${now} of {who}'s money is now income.", now=entry.income))


def _now(what: str, value: object) -> Event:
    if isinstance(value, dict):
        value = [f"{key}: {listed(each) or 'none' if isinstance(each, list) else each}" for key, each in value.items()]
    return edit_event(None, "{what} is now {now}.", what=f"the {what}", now=value if value != [] else "empty")


def _change_the_people(state: ClinicState, box: ClinicState, keys: BoardKeys) -> None:
    """Those who leave go back into their bag, and those who come are taken from it."""
    if keys.queues:
        before = main_board.queueing(state)
        for service in main_board.set_queues(state, box, {k: one_by_one(v) for k, v in keys.queues.items()}):
            queue = list(map(spoken, state.queues.get(service, ())))
            state.log.append(_now(f"{service.title()} queue", queue))
        state.patient_bag = _exchanged(state.patient_bag, box.patient_bag, before, main_board.queueing(state))
        queueing = Counter(figure.name for figure in main_board.queueing(state))
        state.patient_bag = {p: min(n, box.patient_bag.get(p, n) - queueing[p]) for p, n in state.patient_bag.items()}
    if keys.university is not None:
        if isinstance(state.step, DrawDoctor):
            raise BadInput("university: it is being filled just now. Finish those draws first.")
        doctors = list(filter(None, state.university))
        main_board.set_university(state, one_by_one(keys.university))
        state.doctor_bag = _exchanged(state.doctor_bag, box.doctor_bag, doctors, filter(None, state.university))
        state.log.append(_now("university", [doctor.title if doctor else "a gap" for doctor in state.university]))
    for key in ("patient_bag", "doctor_bag"):
        if (typed := getattr(keys, key)) is not None:
            bag = main_board.bag_named(box, key, typed, (figure.name for figure in main_board.queueing(state)))
            setattr(state, key, bag)
            state.log.append(_now(key.replace("_", " "), [counted(n, spoken(piece)) for piece, n in bag.items() if n]))


def _exchanged(
    bag: Mapping[str, int], whole: Mapping[str, int], before: Iterable[Figure], after: Iterable[Figure]
) -> dict[str, int]:
    """A bag never holds more of a sort than it began with."""
    old, new = Counter(before), Counter(after)
    returned = Counter(figure.name for figure in (old - new).elements())
    fuller = {piece: min(left + returned[piece], whole.get(piece, left)) for piece, left in bag.items()}
    return main_board.without(fuller, (new - old).elements())


def _change_the_offers(state: ClinicState, box: ClinicState, keys: BoardKeys) -> None:
    for tile, left in main_board.stacks_named(state, keys.for_sale).items():
        whole = box.stacks.get(tile, state.rules.specials[0] if tile in state.stacks else 0)
        main_board.check_stack(tile, left, whole)
        state.stacks = {each: left if each == tile else number for each, number in state.stacks.items()}
        state.log.append(edit_event(None, "the {tile} stack now has {left}.", tile=spoken(tile), left=left))
    if keys.sold is not None:
        state.sold = main_board.sold_named(keys.sold, "sold")
        sold = listed(map(spoken, state.sold)) or "nothing"
        state.log.append(edit_event(None, "sold in this round: {sold}.", sold=sold))
    if keys.for_hire:
        main_board.set_staff_on_offer(state, box, keys.for_hire)
        state.log.append(edit_event(None, "on offer now: {staff}.", staff=main_board.staff_on_offer(state)))


def _change_the_moment(state: ClinicState, keys: BoardKeys) -> None:
    given, old = keys.model_fields_set, moments.moment_of(state)
    was_last = state.round >= state.rules.rounds
    if "round" in given:
        moments.set_round(state, keys.round)
    # Once the actions are over, the agenda knows whether another round follows.
    if given & _OF_THE_MOMENT or (state.phase != "Actions" and was_last != (state.round >= state.rules.rounds)):
        if old is None:
            raise BadInput(
                f"{listed(sorted(given & {'round', *_OF_THE_MOMENT}))} can be edited only at the start of an action "
                "choice, of someone's Move or Patient Care, or of buying Popularity. Undo or play on to one."
            )
        moment = _new_moment(state, keys, old)
        state.agenda = []
        state.then(*moments.steps_to(state, moment))
        now = moment.title(state)
    else:
        now = f"round {state.round}"
    if keys.turn_order is not None:
        state.log.append(edit_event(None, "the turn order is now {order}.", order=Seats(state.turn_order)))
    if given & {"round", "phase", "action", "to_move"}:
        state.log.append(edit_event(None, "it is now {now}.", now=now, round=state.round, phase=state.phase))


def _new_moment(state: ClinicState, keys: BoardKeys, old: Moment) -> Moment:
    order = moments.deciding_order(state)
    done = set(order[: order.index(old.seat)] if old.phase != "Actions" else ())
    phase = moments.phase_named(keys.phase) if "phase" in keys.model_fields_set else old.phase
    if keys.action and phase != "Actions":
        raise BadInput('action: this round\'s actions are over. Give phase="actions" too.')
    if phase != old.phase and (done or old.phase not in ("Actions", "Move")):
        raise BadInput("phase: it can be edited until someone has moved. After that, undo or play on.")
    if phase != old.phase or keys.action not in (None, state.action):
        moments.set_phase(state, phase, keys.action or 1)
        for player in state.players.values():
            player.choice = None
            moments.fill_in_actions(state, player)
    if keys.turn_order is not None:
        state.turn_order = moments.order_named(state, keys.turn_order, {}, "turn_order")
    order = moments.deciding_order(state)
    seat = order[len(done)] if done else moments.first_to_decide(state)
    if keys.to_move is not None:
        seat = moments.seat_named(state, keys.to_move, {}, "to_move")
        state.players[seat].choice = None
    if not done <= set(order[: order.index(seat)]):
        key = "turn_order" if keys.to_move is None else "to_move"
        raise BadInput(f"{key}: {listed(sorted(done))} would have a second turn in this phase (TURN-6).")
    return Moment(phase, seat, old.begun and (phase, seat) == old[:2])
