"""How often each card, component and expansion move was used, and how its user fared with and without it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Verb
from clinicplay.clinic.model.tiles import COMPONENTS
from clinicplay.core.events import Event
from clinicplay.core.history import piece_of
from clinicplay.core.moves import Move
from clinicplay.core.state import State
from clinicplay.sabbath.duel import Duel

CARD, COMPONENT, MOVE = KINDS = ("card", "component", "move")
Use = tuple[str, str, str]
"""A seat, the kind of thing that it used, and its name."""
Tally = dict[Use, tuple[int, int, int, int, int]]
"""The times that it was used; and of the games in which it was: their number, the wins, scores and squared scores."""

# Laying one card, laying a hand in Eye Spy, using an ability, and teleporting.
_CARD_PLAYS = frozenset(("SD-13", "ES-19", "SD-20", "ES-28"))
_BASE_GAME = ("clinicplay.clinic.rules.", "clinicplay.clinic.model.", "clinicplay.clinic.revision_")
_NEVER = (0, 0, 0, 0, 0)


def uses_in(state: State, events: Sequence[Event], decisions: Sequence[tuple[str, Move]]) -> Counter[Use]:
    """What was used in one game."""
    if isinstance(state, ClinicState):
        built = [(str(each.seat), COMPONENT, piece_of(each)) for each in events if "component" in each.facts]
        usual, roles = _base_verbs(), {role.name for expansion in state.expansions for role in expansion.roles}
        moves = [(seat, MOVE, move[0]) for seat, move in decisions if move[0] not in usual]
        hires = [(seat, MOVE, f"hire {move[1]}") for seat, move in decisions if move[0] == "hire" and move[1] in roles]
        return Counter(built + moves + hires)
    return Counter(
        [
            (str(each.seat), CARD, name)
            for each in events
            if (each.main or each.rule) in _CARD_PLAYS
            for name in ((each.facts["card"],) if "card" in each.facts else each.facts.get("cards", ()))
        ]
    )


def usable(start: State) -> Iterator[Use]:
    """What could be used in a game, so that what nobody used has its row too."""
    if isinstance(start, Duel):
        cards = (card for card in start.cards.values() if card.deck in start.seats and card.kind != "leader")
        is_whole = start.rules.settings().keys().isdisjoint({"board_size"})
        yield from ((card.deck, CARD, card.name) for card in cards if is_whole or card.eye_spy)
    elif isinstance(start, ClinicState):
        components = [*COMPONENTS, *(each.name for expansion in start.expansions for each in expansion.components)]
        homes = {type(each).__module__ for each in start.expansions if type(each).__module__.startswith("clinicplay.")}
        words = {verb.word for expansion in start.expansions for _, verb in expansion.verbs}
        words |= {verb.word for verb in _verbs(Verb) if verb.__module__ in homes}
        for seat in start.seats:
            yield from ((seat, COMPONENT, name.replace("-", " ")) for name in components)
            yield from ((seat, MOVE, word) for word in words - _base_verbs())


def add_game(tally: Tally, uses: Counter[Use], winner: str | None, scores: dict[str, int]) -> None:
    for use, times in uses.items():
        (so_far, games, wins, points, squares), score = tally.get(use, _NEVER), scores[use[0]]
        tally[use] = (so_far + times, games + 1, wins + (use[0] == winner), points + score, squares + score * score)


@lru_cache(maxsize=1)
def _base_verbs() -> frozenset[str]:
    return frozenset(verb.word for verb in _verbs(Verb) if verb.__module__.startswith(_BASE_GAME))


def _verbs(kind: type[Verb]) -> Iterator[type[Verb]]:
    for each in kind.__subclasses__():
        yield from [each] * hasattr(each, "word")
        yield from _verbs(each)
