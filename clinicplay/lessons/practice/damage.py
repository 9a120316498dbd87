"""Problems on what the winner of a challenge must discard."""

from random import Random

from clinicplay.core.seats import CHANCE
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import counted
from clinicplay.games import kind_of
from clinicplay.lessons.file import WAIT, LessonStep, Scene
from clinicplay.lessons.practice.topic import Problem, Topic
from clinicplay.sabbath.cards import power_of
from clinicplay.sabbath.combat import cheapest_payment
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.settings import CardOptions


def _damage(rng: Random, rules: RuleSet) -> Problem | None:
    """Both sides save their cards for a turn or two, and then lay some."""
    kind, own = kind_of("sabbath-days"), {"laying": "open", "artifacts_left_out": 0}
    state = kind.start(rules.changed(own), CardOptions(), [])
    assert isinstance(state, SabbathDays)
    seat, turn, moves = rng.choice(state.seats), rng.randint(2, 3), list[str]()
    while state.last is None or state.last.turn < turn:
        legal, before = state.legal_moves(), state.copy()
        if state.to_move == CHANCE:
            move = state.chance().outcome_at(rng.random())
        elif state.step.name == "lay":
            lays = state.round == turn and rng.random() < (0.9 if state.to_move == seat else 0.35)
            move = rng.choice(legal[:-1]) if lays else legal[-1]
        else:
            move = legal[0]
        moves.append(f"{state.to_move}: {move}")
        state.apply(move, [])
    laid = before.side(seat).laid
    # Most problems should offer a choice of cards.
    if (
        state.last.winner != seat
        or move.verb != "pass"
        or not laid
        or (state.step.name != "pay" and rng.random() < 0.9)
    ):
        return None
    payment, then = laid, moves[-1:]
    if state.step.name == "pay":
        payment = list(cheapest_payment(state.rules, laid, state.left))
        for card in payment:
            if card.pay in state.legal_moves():
                state.apply(card.pay, [])
                then.append(str(card.pay))
    return Scene(seat=seat, rules=own, moves=[*moves[:-1], WAIT]), LessonStep(
        say="Nobody will lay another card, so you win this challenge. Now comes Damage.",
        point=["score:*"],
        teaches=["SD-16", "SD-17", "SD-A4", "SD-A5"],
        task="What is the least total power that you can get away with discarding?",
        answer=str(power_of(payment)),
        then=[*then, WAIT],
        measure="discarded_power",
        hint=f"The winner discards: {rules.settings()['damage'].choices[state.rules.damage].lower()}. Only laid cards "
        "pay, there is no change, and a shortfall is forgiven.",
        why=f"You discard {counted(len(payment), 'card')}, and keep {len(laid) - len(payment)} of those that you laid.",
    )


TOPICS = {"damage": Topic("Damage in a challenge", "sabbath-days", "SD-16", _damage)}
