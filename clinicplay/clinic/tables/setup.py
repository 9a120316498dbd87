"""From a table file to a state. What it leaves out is worked out or dealt, and logged."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.player import HasParts, Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Hook, Step
from clinicplay.clinic.model.tiles import HUB, MODULE_KIND, SPECIAL
from clinicplay.clinic.positions.expansion_keys import read_keys, written_keys
from clinicplay.clinic.positions.setup import people_named
from clinicplay.clinic.positions.words import word_for
from clinicplay.clinic.rules.setup.main_board import set_out
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.clinic.tables import main_board, moments, stocks
from clinicplay.clinic.tables.clinics import set_up_clinic
from clinicplay.clinic.tables.file import PlayerEntry, TableFile, TableKeys
from clinicplay.clinic.tables.moments import Moment
from clinicplay.clinic.tables.pieces import read_pieces
from clinicplay.core.errors import BadInput
from clinicplay.core.tables import Content, assumption, located, table_event
from clinicplay.core.watched import is_ours
from clinicplay.core.words import slug


def set_up_table(file: TableFile, rules: BaseRules, expansions: Sequence[Expansion], revision: int) -> ClinicState:
    """A state whose agenda deals what is missing, and then goes on from the table's moment."""
    keys, seats = file.keys, len(file.players)
    with located():
        if keys.set_up_for and keys.set_up_for != seats > 1:
            raise BadInput("set_up_for is for one seat that plays on alone.")
        boards = [each.position.board for each in file.players]
        state = ClinicState(rules, expansions, boards, seats, keys.set_up_for or seats, revision)
        set_out(state)
        box, state.log = state.copy(), []
        moment = _set_the_moment(state, file)
        _seat_the_players(state, file, moment)
        draws = _set_the_main_board(state, box, file)
        _read_pieces(state, state, keys.pieces, partial(stocks.written_stocks, state))
        state.then(*draws, *moments.steps_to(state, moment))
    wording, title = "The game goes on from {moment}.", moment.title(state, file.names)
    state.log.append(table_event(None, wording, moment=title, round=state.round, phase=state.phase))
    return state


def _set_the_moment(state: ClinicState, file: TableFile) -> Moment:
    keys, phase = file.keys, moments.phase_named(file.keys.phase)
    taken = [len(each.entry.actions) for each in file.players if each.entry.actions is not None]
    if "phase" not in keys.model_fields_set and not keys.action and taken and taken[0] == state.rules.actions_per_round:
        phase = "Move"
    moments.set_round(state, keys.round)
    moments.set_phase(state, phase, keys.action or min(1 + max(taken, default=0), state.rules.actions_per_round))
    if keys.turn_order is not None:
        state.turn_order = moments.order_named(state, keys.turn_order, file.names, "turn_order")
    for each in file.players:
        with located(each.seat, each.title):
            moments.set_actions(state, state.players[each.seat], each.entry.actions)
            if each.entry.choice:
                moments.set_choice(state, state.players[each.seat], each.entry.choice)
    if "round" not in keys.model_fields_set:
        state.log.append(assumption(None, "it is round 1."))
    if "phase" not in keys.model_fields_set or (phase == "Actions" and not keys.action):
        now = f"action {state.action} is about to be chosen" if state.action else "the actions are over"
        state.log.append(assumption(None, "{now}.", now=now))
    if keys.to_move is None:
        return Moment(phase, moments.first_to_decide(state), keys.begun)
    seat = moments.seat_named(state, keys.to_move, file.names, "to_move")
    if state.players[seat].choice:
        raise BadInput("to_move: that player's choice is given, so they have chosen already (TURN-3).")
    return Moment(phase, seat, keys.begun)


def _seat_the_players(state: ClinicState, file: TableFile, moment: Moment) -> None:
    order = moments.deciding_order(state)
    done = order[: order.index(moment.seat)]
    for each in file.players:
        with located(each.seat, each.title):
            has_moved = each.seat in done if moment.phase == "Move" else moment.phase != "Actions"
            set_up_clinic(state, each, has_moved=has_moved)
            _set_this_round(state, state.players[each.seat], each.entry, is_done=each.seat in done)
    for each in file.players:
        player = state.players[each.seat]
        with located(each.seat, each.title):
            for expansion in state.expansions:
                read_keys(state, player, expansion, each.position.expansion_keys)
            _read_pieces(state, player, each.entry.pieces, partial(written_keys, state, player))
    _stack_the_discs(state, file)


def _set_this_round(state: ClinicState, player: Player, entry: PlayerEntry, *, is_done: bool) -> None:
    """`is_done`: the player has had their turn in this phase."""
    bought = [word_for(typed, "module", [*MODULE_KIND, HUB, SPECIAL], "bought") for typed in entry.bought]
    player.bought = tuple(MODULE_KIND.get(tile, tile) for tile in bought)
    state.sold += tuple(tile for tile in bought if tile in MODULE_KIND)
    player.treated = tuple(people_named(state, player, entry.treated, "treated"))
    for patient in player.treated:
        if patient.place not in player.layout.modules:
            raise BadInput(f"treated, {place_name(patient.place)}: no module is there (CARE-1).")
    has_earned = state.phase == "Popularity" or (state.phase == "Patient Care" and is_done)
    if player.treated and not has_earned:
        raise BadInput("treated: this player's Patient Care is still to come (TURN-6).")
    moments.set_income(player, entry.income or 0)
    if player.income and state.phase in ("Actions", "Move") and all(is_ours(type(each)) for each in state.expansions):
        raise BadInput("income: this round's is earned in Patient Care, which is still to come (TURN-6).")
    if entry.income is None and has_earned and not (is_done and state.phase == "Popularity"):
        state.log.append(assumption(player.seat, "none of {who}'s money is income, so none can buy Popularity."))


def _stack_the_discs(state: ClinicState, file: TableFile) -> None:
    if (typed := file.keys.reached_first) is not None:
        moments.set_reached_first(state, moments.order_named(state, typed, file.names, "reached_first"))
        return
    moments.set_reached_first(state, state.turn_order[::-1])
    if len({player.popularity for player in state.players.values()}) < len(state.players):
        state.log.append(assumption(None, "of those level on Popularity, the later in turn order got there first."))


def _set_the_main_board(state: ClinicState, box: ClinicState, file: TableFile) -> list[Step]:
    """Returns the draws for what was left out."""
    keys = file.keys
    named = main_board.set_queues(state, box, keys.queues)
    main_board.set_university(state, keys.university or [])
    main_board.set_bags(state, box, keys)
    main_board.work_out_staff_on_offer(state, box, keys.for_hire)
    state.sold = state.sold if keys.sold is None else main_board.sold_named(keys.sold, "sold")
    state.out_of_game = {slug(piece): number for piece, number in keys.out_of_game.items()}
    state.draws = dict(keys.draws)
    draws = main_board.set_stacks(state, box, keys)
    draws += main_board.deals(state, named, has_university=keys.university is not None)
    for stock in stocks.stocks_in(state):
        stocks.read_stock(state, stock, file.stock_keys)
    draws, state.agenda = draws + state.agenda[::-1], []
    return draws + _first_draws(state, keys)


def drawing_expansions(state: ClinicState) -> list[Expansion]:
    """Those from outside the package that draw at setup."""
    return [each for each in state.expansions.using[Expansion.first_draws] if not is_ours(type(each))]


def _first_draws(state: ClinicState, keys: TableKeys) -> list[Step]:
    undrawn = [each for each in drawing_expansions(state) if each.name not in map(slug, keys.drawn_for)]
    for expansion in undrawn:
        state.log.append(assumption(None, "{title} makes its first draws afresh.", title=expansion.title))
    return [Hook(expansion.first_draws) for expansion in undrawn]


def _read_pieces(
    state: ClinicState, holder: HasParts, given: Mapping[str, Content], keys: Callable[[], Content]
) -> None:
    """A built-in expansion checks its pieces as it reads its keys, so what a key says can't be changed here."""
    for name, values in given.items():
        parts, before = holder.parts, keys()
        read_pieces(state, holder, {name: values})
        if any(is_ours(kind) and parts.get(kind) != part for kind, part in holder.parts.items()):
            try:
                is_unchanged = keys() == before
            except LookupError:
                is_unchanged = False
            if not is_unchanged:
                raise BadInput(f"pieces, {name}: its expansion has keys of its own for these. Use them.")
