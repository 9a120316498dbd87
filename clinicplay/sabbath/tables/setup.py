"""From a Doctor Who table file to a state. What it leaves out is worked out or dealt, and logged."""

from clinicplay.core.errors import BadInput
from clinicplay.core.files import about
from clinicplay.core.tables import assumption, located, table_event
from clinicplay.core.words import counted, fold, understood
from clinicplay.sabbath.cards import ARTIFACT, DOCTOR, ROOMS, SABBATH, Card
from clinicplay.sabbath.duel import Duel, Log, Result, Stage, Tally
from clinicplay.sabbath.edits import cards_named
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.settings import CardOptions, EyeSpyRules, SabbathDaysRules
from clinicplay.sabbath.tables import moments
from clinicplay.sabbath.tables.file import SEATS, DaysTable, DuelTable, EyeSpyTable, LastEntry, parsed
from clinicplay.sabbath.tables.sides import known, set_up_side, unknown_in
from clinicplay.sabbath.tardis import tardis


def start_sabbath_days(rules: SabbathDaysRules, options: CardOptions, log: Log) -> SabbathDays:
    state = SabbathDays(rules, options, log)
    if options.table is not None:
        _take_up(state, parsed(DaysTable, options.table), log)
    return state


def start_eye_spy(rules: EyeSpyRules, options: CardOptions, log: Log) -> EyeSpy:
    state = EyeSpy(rules, options, log if options.table is None else [])
    if options.table is not None:
        state.log_leaders(log)
        _take_up(state, parsed(EyeSpyTable, options.table), log)
    return state


def _take_up(state: Duel, table: DuelTable, log: Log) -> None:
    """`state` is that of a new game."""
    with located():
        moment = moments.moment_named(state, table.phase)
        seat = table.to_move and understood("side", table.to_move, SEATS, "to_move")
        moments.begin_turn(state, table.turn or _likely_turn(table, moment))
        state.left = 0
        if table.turn is None:
            log.append(assumption(None, "it is turn {turn}.", turn=state.round))
        if "phase" not in table.model_fields_set:
            log.append(assumption(None, "this turn's cards have yet to be drawn."))
        first: list[Stage] = []
        for side in (state.doctor, state.sabbath):
            with located(side.seat, side.seat):
                first += set_up_side(state, side, table.side(side.seat), moment, log)
        if bool(state.doctor.dice) != bool(state.sabbath.dice):
            raise BadInput("dice: give the rolls of both sides, or of neither (SD-11).")
        state.last = _result(state, table.last) if table.last else None
        if isinstance(state, SabbathDays) and isinstance(table, DaysTable):
            first += _set_the_artifacts(state, table, moment, log)
            _set_the_laying(state, table)
        elif isinstance(state, EyeSpy) and isinstance(table, EyeSpyTable):
            _set_the_tardis(state, table, log)
            _set_the_pawns(state, table, moment, log)
        moments.go_to(state, moment, seat, table.owed)
    log.append(table_event(None, "The game goes on from turn {number}: {moment}.", number=state.round, moment=moment))
    state.then(*first)
    state.go_on(log)


def _likely_turn(table: DuelTable, moment: str) -> int:
    if not isinstance(table, DaysTable):
        return 1
    settled = len(table.lost) + sum(len(table.side(seat).artifacts or ()) for seat in SEATS)
    return max(
        1,
        settled
        + len(table.prize or ())
        + (not moments.is_turned_up(moment) or table.prize is None)
        - (moment == moments.DAMAGE),
    )


def _result(state: Duel, last: LastEntry) -> Result:
    with about("last"):
        tallies = [
            Tally(tally.score, tuple(tally.dice), tuple(cards_named(state, seat, tally.laid, "laid")))
            for seat, tally in ((DOCTOR, last.doctor), (SABBATH, last.sabbath))
        ]
        return Result(last.turn, last.winner and understood("side", last.winner, SEATS, "winner"), *tallies)


def _set_the_artifacts(state: SabbathDays, table: DaysTable, moment: str, log: Log) -> list[Stage]:
    """Returns the stage that turns up this turn's, if that is due. One artifact is worth as much as another."""
    typed = {DOCTOR: table.doctor.artifacts, SABBATH: table.sabbath.artifacts, "prize": table.prize, "lost": table.lost}
    is_due = table.prize is None and moments.is_turned_up(moment) and moment != moments.DAMAGE
    turned_up, in_play = state.round - 1 + (moments.is_turned_up(moment) and not is_due), state.to_come
    piles, placed = dict[str, list[Card]](), list[Card]()
    for pile, names in typed.items():
        with located(pile if pile in SEATS else None, pile if pile in SEATS else ""):
            key = "artifacts" if pile in SEATS else pile
            piles[pile] = cards_named(state, ARTIFACT, known(names), key, besides=placed)
        placed += piles[pile]
    unnamed = {pile: unknown_in(names) for pile, names in typed.items()}
    left_out = [seat for seat in SEATS if typed[seat] is None]
    for index, seat in enumerate(left_out):
        unnamed[seat] = max(0, turned_up - len(placed) - sum(unnamed.values())) // (len(left_out) - index)
        if turned_up:
            log.append(assumption(seat, "{who} has won {won}.", won=counted(unnamed[seat], "artifact")))
    face_down = [state.cards[move[1]] for move in state.artifacts if state.cards[move[1]] not in placed]
    out = len(placed) + sum(unnamed.values())
    if table.to_come is None and out != turned_up:
        turned = counted(turned_up, "artifact has", "artifacts have")
        raise BadInput(f"artifacts: at this point of turn {state.round}, {turned} been turned up, not {out} (SD-9).")
    state.to_come = in_play - out if table.to_come is None else table.to_come
    is_carried = bool(piles["prize"] or unnamed["prize"])
    needed = is_due or (not moments.is_turned_up(moment) and not is_carried)
    if not needed <= state.to_come <= len(face_down) - sum(unnamed.values()):
        raise BadInput(f"artifacts: this game is played for {in_play}, and ends when they are gone (SD-18).")
    for pile, number in unnamed.items():
        piles[pile], face_down = piles[pile] + face_down[:number], face_down[number:]
    if any(unnamed.values()):
        log.append(assumption(None, "the artifacts that aren't named are the first in the card list."))
    state.hauls = {seat: tuple(piles[seat]) for seat in SEATS}
    state.prize, state.lost = tuple(piles["prize"]), tuple(piles["lost"])
    state.artifacts = tuple(card.draw for card in face_down)
    state.clinched = table.clinched and understood("side", table.clinched, SEATS, "clinched")
    for seat, haul in state.hauls.items():
        log.append(table_event(seat, "{who} has {won}.", {"artifacts": len(haul)}, won=counted(len(haul), "artifact")))
    return [moments.turning_up(state)] * is_due


def _set_the_laying(state: SabbathDays, table: DaysTable) -> None:
    state.passes = table.passes
    for side in (state.doctor, state.sabbath):
        with located(side.seat, side.seat):
            side.chosen = tuple(cards_named(state, side.seat, table.side(side.seat).chosen, "chosen"))
            if side.chosen and not (set(side.chosen) <= set(side.hand) and state.rules.laying == "secret"):
                raise BadInput("chosen: these are cards of the hand, where cards are laid in secret (SD-A2).")


def _square(state: EyeSpy, typed: str, key: str) -> str:
    if refusal := state.not_a_square(square := fold(typed).replace(" ", "")):
        raise BadInput(f"{key}: {refusal.reason.removesuffix('.')} ({refusal.rule}).")
    return square


def _set_the_tardis(state: EyeSpy, table: EyeSpyTable, log: Log) -> None:
    board, usual = state.tardis, state.tardis.usual_rooms(state.rules.room_row)
    spellings = {name: room for room in usual for name in (room, ROOMS[room])}
    given = {
        spellings[room] if room in spellings else understood("room", room.replace("'", ""), usual, "rooms"): typed
        for room, typed in table.rooms.items()
    }
    state.rooms = {room: _square(state, given.get(room, square), f"rooms, {room}") for room, square in usual.items()}
    taken = [*board.console, *board.cloister, *state.rooms.values()]
    for room in given:
        if taken.count(state.rooms[room]) > 1:
            raise BadInput(f"rooms, {room}: another room is on {state.rooms[room]} (ES-5).")
    if places := [f"the {ROOMS[room]} on {square}" for room, square in usual.items() if room not in given]:
        log.append(assumption(None, "rooms are on their usual squares: {places}.", places=places))
    gone = [_square(state, typed, "jettisoned") for typed in table.jettisoned]
    for square in gone:
        if square in taken:
            raise BadInput(f"jettisoned, {square}: a named room is never jettisoned (ES-A22).")
    state.tardis = tardis(board.size, frozenset(gone))
    if state.tardis.steps_to(board.console[0], board.cloister) is None:
        raise BadInput("jettisoned: a way to the Cloister Room is always left (ES-A22).")
    state.teleported, state.jettison_sets = table.teleported, table.jettison_sets


def _set_the_pawns(state: EyeSpy, table: EyeSpyTable, moment: str, log: Log) -> None:
    if state.round > state.rules.turn_limit:
        raise BadInput(f"turn should be {state.rules.turn_limit} at most, not {state.round} (ES-A6).")
    for seat in SEATS:
        entry = table.side(seat)
        with located(seat, seat):
            square = _square(state, entry.pawn or state.tardis.homes[seat][0], "pawn")
            if square in state.tardis.jettisoned:
                raise BadInput(f"pawn: the room on {square} has been jettisoned (ES-A22).")
            if entry.movement and (entry.movement > state.rules.die_sides or moment in moments.BEFORE_THE_DICE):
                raise BadInput(f"movement: it is a roll of 1 to {state.rules.die_sides}, made after the draw (ES-13).")
        state.pawns = state.pawns | {seat: square}
        state.movement = state.movement | ({seat: entry.movement} if entry.movement else {})
        say = table_event if entry.pawn else assumption
        log.append(say(seat, "{who} stands on {square}.", square=square))
    if len(state.movement) == 1:
        raise BadInput("movement: give the rolls of both sides, or of neither (ES-13).")
    if moment in (moments.DAMAGE, moments.REFUGE) and not state.tardis.same_room(*state.pawns.values()):
        raise BadInput("pawn: a fight needs both pawns in one room (ES-17).")
