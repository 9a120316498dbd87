"""The combat of both games: the roll, the result and the damage (SD-11 to SD-17, ES-18)."""

from collections.abc import Sequence
from functools import lru_cache

from clinicplay.core.chance import Chance
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.seats import seat_title
from clinicplay.core.words import counted
from clinicplay.sabbath.cards import DOCTOR, SABBATH, Card, names_of
from clinicplay.sabbath.duel import DieStep, Duel, DuelStep, Log, Result, Tally, faces_of
from clinicplay.sabbath.settings import CombatRules
from clinicplay.sabbath.side import Side


def roll_dice(state: Duel, log: Log) -> None:
    state.ask(_ROLL, state.doctor)


@lru_cache(maxsize=1024)
def _rolled(seat: str, dice: tuple[int, ...], power: int, mark: Provenance | None) -> Event:
    facts = {"face": dice[-1], "total": sum(dice), "power": power, "score": sum(dice) + power}
    roll = "{who} rolls {face}" + (", making {total}" if len(dice) > 1 else "")
    event = Event("SD-11", seat, roll + ": with power {power} the score is {score}.", facts)
    # The Doctor's score rests on a power that the rulebook doesn't print, and on adding an extra roll to his 10.
    return event.under("" if seat != DOCTOR else "SD-A8" if len(dice) > 1 else "SD-A1")._replace(mark=mark)


@lru_cache(maxsize=1024)
def _challenge_roll(seat: str, turn: int, number: int, sides: int) -> Chance:
    return Chance(f"{seat} die of turn {turn}", number, faces_of(sides))


class _Roll(DieStep[Duel]):
    name = "roll"
    rule = "SD-11"

    def task(self, state: Duel) -> str:
        return f"roll {seat_title(state.actor.seat)}'s die{' again' if state.actor.dice else ''}"

    def chance(self, state: Duel) -> Chance:
        side = state.actor
        return _challenge_roll(side.seat, state.round, side.rolls, len(state.faces))

    def play(self, state: Duel, move: Move, log: Log) -> None:
        side, face = state.actor, int(move[1])
        side.dice += (face,)
        side.rolls += 1
        if side is state.doctor and face == state.rules.die_sides:
            log.append(Event("SD-12", DOCTOR, "{who} rolls {face}, and so rolls again.", {"face": face}))
            return
        log.append(_rolled(side.seat, side.dice, side.power, state.leader_mark(side)))
        if side is state.doctor:
            state.actor = state.sabbath
        else:
            state.go_on(log)


class _Reroll(_Roll):
    """SD-A3: after a tie no more cards may be laid."""

    name = "reroll"
    rule = "SD-A3"


def winner_of(rules: CombatRules, doctor: int, sabbath: int) -> str | None:
    """Who wins with these scores (SD-14, SD-A3)."""
    if doctor != sabbath:
        return DOCTOR if doctor > sabbath else SABBATH
    return rules.tie if rules.tie in (DOCTOR, SABBATH) else None


def compare_scores(state: Duel, log: Log) -> None:
    """No more cards will be laid. The outcome is kept as `state.last`."""
    doctor, sabbath = state.doctor, state.sabbath
    scores = doctor.score, sabbath.score
    winner = winner_of(state.rules, *scores)
    if winner is None and state.rules.tie == "reroll":
        log.append(Event(state.tie_rule, None, "It is {score} all, so both roll again.", {"score": scores[0]}))
        doctor.dice = sabbath.dice = ()
        state.then(compare_scores)
        state.ask(_REROLL, doctor)
        return
    facts = {"turn": state.round, DOCTOR: scores[0], SABBATH: scores[1]}
    if scores[0] == scores[1]:
        wording = "It is {doctor} all, and ties go to {who}." if winner else "It is {doctor} all, and nobody wins."
        log.append(Event(state.tie_rule, winner, wording, facts, mark=_tie_mark(state)))
    else:
        log.append(Event(state.win_rule, winner, _WINS[winner == DOCTOR], facts))
    tallies = Tally(scores[0], doctor.dice, tuple(doctor.laid)), Tally(scores[1], sabbath.dice, tuple(sabbath.laid))
    state.last = Result(state.round, winner, *tallies)


def _tie_mark(state: Duel) -> Provenance | None:
    return None if state.rules.tie == state.rules.default_of("tie") else "yours"


_WINS = ("{who} wins by {sabbath} to {doctor}.", "{who} wins by {doctor} to {sabbath}.")
_FORGIVEN = {
    seat: Event("SD-A5", seat, "That is all that {who} laid, so the rest is forgiven.") for seat in (DOCTOR, SABBATH)
}


def damage_from(rules: CombatRules, loser: Side) -> int:
    """What the winner owes (SD-16, SD-A4)."""
    if rules.damage == "cards":
        return loser.added
    return loser.power if rules.damage == "no-die" else loser.score


def worth(rules: CombatRules, card: Card) -> int:
    """How much damage a card pays."""
    return 1 if rules.damage == "count" else card.power


def cheapest_cards(cards: Sequence[Card], values: Sequence[int], needed: int) -> tuple[Card, ...] | None:
    """The cards of least power, then the fewest, whose values add up to what is needed. None if all fall short."""
    best: dict[int, tuple[int, int, tuple[Card, ...]]] = {0: (0, 0, ())}
    needed = max(needed, 0)
    for card, value in zip(cards, values, strict=True):
        for reached, (power, count, picked) in list(best.items()):
            total = min(reached + value, needed)
            if total not in best or (power + card.power, count + 1) < best[total][:2]:
                best[total] = (power + card.power, count + 1, (*picked, card))
    return best[needed][2] if needed in best else None


def cheapest_payment(rules: CombatRules, laid: Sequence[Card], owed: int) -> Sequence[Card]:
    """The least that a winner can lose; everything, if that is not enough (SD-A5)."""
    payment = cheapest_cards(laid, [worth(rules, card) for card in laid], owed)
    return laid if payment is None else payment


def deal_damage(state: Duel, log: Log) -> None:
    assert state.last is not None
    if state.last.winner is None:
        _return_survivors(state, state.doctor, log)
        _return_survivors(state, state.sabbath, log)
        return
    winner = state.side(state.last.winner)
    loser = state.rival(winner)
    state.left = damage_from(state.rules, loser)
    if loser.laid:
        event = Event("SD-15", loser.seat, "{who} lost, and discards {cards}.", {"cards": names_of(loser.laid)})
        log.append(event.under(state.damage_ruling))
        loser.discards += loser.laid
        loser.laid = []
    _go_on_paying(state, winner, log)


def _go_on_paying(state: Duel, winner: Side, log: Log) -> None:
    owed, laid = state.left, winner.laid
    if owed > 0 and laid:
        values = [worth(state.rules, card) for card in laid]
        if sum(values) - min(values) >= owed:
            state.ask(PAY, winner)
            return
        # No card can be saved, so there is nothing to choose.
        facts = {"owed": owed, "cards": names_of(laid)}
        log.append(Event("SD-A4", winner.seat, "{who} owes {owed} and discards {cards}.", facts, main="SD-16"))
        if sum(values) < owed:
            log.append(_FORGIVEN[winner.seat])
        winner.discards += laid
        winner.laid = []
    state.left = 0
    _return_survivors(state, winner, log)
    state.go_on(log)


def _return_survivors(state: Duel, side: Side, log: Log) -> None:
    if side.laid:
        event = Event("SD-17", side.seat, "{who} takes {cards} back into the hand.", {"cards": names_of(side.laid)})
        log.append(event.under(state.damage_ruling))
        side.take_back(side.laid)
        side.laid = []


class _Pay(DuelStep[Duel]):
    name = "pay"
    rule = "SD-A4"
    forms = ("pay CARD",)

    def task(self, state: Duel) -> str:
        owed = counted(state.left, "laid card") if state.rules.damage == "count" else f"laid cards worth {state.left}"
        return f"pay for the win by discarding {owed}"

    def moves(self, state: Duel) -> Sequence[Move]:
        return [card.pay for card in state.actor.laid]

    def play(self, state: Duel, move: Move, log: Log) -> None:
        side, card = state.actor, state.cards[move[1]]
        facts = {"owed": state.left, "card": card.name, "power": card.power}
        log.append(Event("SD-A4", side.seat, "{who} owes {owed} and discards {card} ({power}).", facts, main="SD-16"))
        side.laid.remove(card)
        side.discards.append(card)
        state.left -= worth(state.rules, card)
        _go_on_paying(state, side, log)

    def describe(self, state: Duel, move: Move) -> str:
        card = state.cards[move[1]]
        return f"Pay with {card.name} ({card.power})"

    def why_not(self, state: Duel, move: Move) -> Refusal | None:
        if len(move) != 2:
            return None
        if move[1] == state.actor.leader.id:
            return Refusal("SD-5", "A leader is never discarded.")
        return state.unknown_card(move[1]) or Refusal(
            "SD-A5", "Damage is paid only with one's own cards laid this turn."
        )


_ROLL = _Roll()
_REROLL = _Reroll()
PAY = _Pay()
