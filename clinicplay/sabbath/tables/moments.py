"""The parts of a turn that a table file can begin at, and how the turn goes on from each."""

from functools import partial

from clinicplay.core.errors import BadInput
from clinicplay.core.spelling import meant
from clinicplay.core.words import understood
from clinicplay.sabbath.abilities import ABILITY, offer_abilities
from clinicplay.sabbath.combat import PAY, deal_damage, roll_dice
from clinicplay.sabbath.draw import cut_hands_down
from clinicplay.sabbath.duel import Duel, DuelStep, Log, Stage
from clinicplay.sabbath.eye_spy import turn as eye_spy
from clinicplay.sabbath.eye_spy.movement import move_sabbath, move_the_doctor, roll_for_movement
from clinicplay.sabbath.eye_spy.retreat import retreat
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.sabbath_days import turn as sabbath_days
from clinicplay.sabbath.sabbath_days.laying import CHOOSE, LAY, lay_cards
from clinicplay.sabbath.sabbath_days.state import SabbathDays

DRAW, HAND_LIMIT, ABILITIES, HAND_LIMIT_AGAIN = BEFORE_THE_DICE = "draw", "hand limit", "abilities", "hand limit again"
CHALLENGE, MOVEMENT, DAMAGE, REFUGE = "challenge", "movement", "damage", "refuge"
_OF_STEP = {
    "ability": ABILITIES,
    "lay": CHALLENGE,
    "choose": CHALLENGE,
    "pay": DAMAGE,
    "move": MOVEMENT,
    "refuge": REFUGE,
}


def moment_of(state: Duel) -> str | None:
    """Any decision, once the game is set up."""
    if state.to_move is not None and state.step.name == "discard":
        return HAND_LIMIT if offer_abilities in state.agenda else HAND_LIMIT_AGAIN
    return _OF_STEP.get(state.step.name)


def moment_named(state: Duel, typed: str) -> str:
    own = (MOVEMENT, DAMAGE, REFUGE) if isinstance(state, EyeSpy) else (CHALLENGE, DAMAGE)
    return (
        MOVEMENT
        if MOVEMENT in own and meant(typed, ["move"])
        else understood("phase", typed, (*BEFORE_THE_DICE, *own), "phase")
    )


def is_turned_up(moment: str) -> bool:
    """Whether this turn's artifact is."""
    return moment not in (DRAW, HAND_LIMIT)


def begin_turn(state: Duel, turn: int) -> None:
    """With the whole turn on the agenda."""
    state.round, state.agenda = turn - 1, ()
    if isinstance(state, EyeSpy):
        eye_spy.play_turn(state, [])
    else:
        assert isinstance(state, SabbathDays)
        sabbath_days.play_turn(state, [])


def turning_up(state: SabbathDays) -> Stage:
    """Of a whole turn's stages, the one that turns up its artifact."""
    return state.agenda[state.agenda.index(offer_abilities) - 1]


def go_to(state: Duel, moment: str, seat: str | None, owed: int) -> None:
    """Drop the stages before a moment. `seat` is asked there; or, for None, whoever the rules ask first."""
    state.phase = DRAW if moment in BEFORE_THE_DICE else moment
    if moment in (DAMAGE, REFUGE):
        _go_to_the_outcome(state, moment, owed)
    elif moment == HAND_LIMIT:
        _skip_to(state, cut_hands_down)
    elif moment in (ABILITIES, HAND_LIMIT_AGAIN):
        _skip_to(state, offer_abilities)
        if moment == HAND_LIMIT_AGAIN:
            state.agenda = state.agenda[1:]
        elif seat:
            _ask_instead(state, ABILITY, seat)
    elif moment == CHALLENGE:
        assert isinstance(state, SabbathDays)
        _skip_to(state, lay_cards if state.doctor.dice else roll_dice)
        if seat and state.doctor.dice:
            _ask_instead(state, CHOOSE if state.rules.laying == "secret" else LAY, seat)
    elif moment == MOVEMENT:
        assert isinstance(state, EyeSpy)
        _skip_to(state, move_sabbath if seat == state.sabbath.seat else move_the_doctor)
        if not state.movement:
            state.then(roll_for_movement)


def _go_to_the_outcome(state: Duel, moment: str, owed: int) -> None:
    if not (state.last and state.last.turn == state.round and state.last.winner):
        raise BadInput(f"last: the phase {moment} needs this turn's result, with its turn and its winner.")
    if isinstance(state, EyeSpy):
        state.agenda, state.phase = (deal_damage, retreat, state.agenda[-1]), "conflict"
    _skip_to(state, retreat if moment == REFUGE else deal_damage)
    if moment == DAMAGE:
        if not (owed and state.side(state.last.winner).laid):
            raise BadInput("owed: in the phase damage, the winner owes some and has laid cards to pay with (SD-16).")
        _ask_instead(state, PAY, state.last.winner, owed)


def _skip_to(state: Duel, stage: Stage) -> None:
    state.agenda = state.agenda[state.agenda.index(stage) :]


def _ask_instead(state: Duel, step: DuelStep[Duel] | DuelStep[SabbathDays], seat: str, owed: int = 0) -> None:
    state.agenda = (partial(_ask, step, seat, owed), *state.agenda[1:])


def _ask(step: DuelStep[Duel] | DuelStep[SabbathDays], seat: str, owed: int, state: Duel, log: Log) -> None:
    state.left = owed
    state.ask(step, state.side(seat))
