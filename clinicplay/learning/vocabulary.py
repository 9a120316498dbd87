"""The actions of an environment: the words that moves are written in.

Clinic has far too many moves to number, so an agent plays a move word by word. An action always means the same word.
"""

from string import ascii_lowercase

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import Figure, figures_by_name
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.model.steps import Verb
from clinicplay.clinic.model.tiles import COMPONENTS
from clinicplay.clinic.rules.setup.opening import BONUS_TILES
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.moves import Move
from clinicplay.core.state import State
from clinicplay.core.watched import is_ours
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy

END = "."
"""Ends a move that could have gone on."""
_LETTERS = ascii_lowercase + "-_+|"
_NUMBERS = tuple(map(str, range(21)))


class Vocabulary:
    def __init__(self, state: State) -> None:
        self.words = tuple(dict.fromkeys([END, *_words_of(state)]))
        self.numbers = {word: number for number, word in enumerate(self.words)}

    def spelling(self, move: Move) -> tuple[int, ...]:
        """A word with no action of its own, such as a large number, is spelt out."""
        parts = [part for word in (*move, END) for part in ([word] if word in self.numbers else word)]
        return tuple(self.numbers[part] for part in parts)


def _words_of(state: State) -> list[str]:
    if isinstance(state, Duel):
        squares = state.tardis.squares if isinstance(state, EyeSpy) else ()
        return [*state.untimely, "done", *state.cards, *squares]
    assert isinstance(state, ClinicState)
    grids = [player.layout.grid for player in state.players.values()]
    queue = [f"{service}-{place + 1}" for service in SERVICES for place in range(state.rules.queue_length)]
    pieces = [*COMPONENTS, *state.expansions.components, *sorted(figures_of(state)), "doctor", *COLOURS, *BONUS_TILES]
    return [
        *sorted(_own_verbs(Verb).union(verb.word for each in state.expansions for _, verb in each.verbs)),
        *ACTIONS,
        *SERVICES,
        *pieces,
        *(place for grid in grids for place in (*grid.places, *grid.borders)),
        *queue,
        *_NUMBERS,
        *_LETTERS,
    ]


def figures_of(state: ClinicState) -> dict[str, Figure]:
    """Without those of users' expansions that aren't in play, so that the cells run before make no difference."""
    roles = {role.name for expansion in state.expansions for role in expansion.roles}
    return {name: f for name, f in figures_by_name().items() if is_ours(type(f.role)) or f.role.name in roles}


def _own_verbs(kind: type[Verb]) -> set[str]:
    words = {kind.word} if is_ours(kind) and hasattr(kind, "word") else set()
    return words.union(*map(_own_verbs, kind.__subclasses__()))
