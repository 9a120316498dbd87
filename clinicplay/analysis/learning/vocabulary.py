"""The actions of an environment: the words that moves are written in.

Clinic has far too many moves to number, so an agent plays a move word by word. An action always means the same word.
"""

from string import ascii_lowercase

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import figures_by_name
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.model.steps import Verb
from clinicplay.clinic.model.tiles import COMPONENTS
from clinicplay.clinic.rules.setup.opening import BONUS_TILES
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.moves import Move
from clinicplay.core.state import State
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy

END = "."
"""Ends a move that could have gone on."""
_LETTERS = ascii_lowercase + "-"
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
    grid = state.players[state.seats[0]].layout.grid
    queue = [f"{service}-{place + 1}" for service in SERVICES for place in range(state.rules.queue_length)]
    pieces = [*COMPONENTS, *sorted(figures_by_name()), "doctor", *COLOURS, *BONUS_TILES]
    return [
        *sorted(Verb.known),
        *ACTIONS,
        *SERVICES,
        *pieces,
        *grid.places,
        *grid.borders,
        *queue,
        *_NUMBERS,
        *_LETTERS,
    ]
