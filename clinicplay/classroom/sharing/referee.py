"""The whole of a shared game, secrets included, kept in step with the class's file. No page is given one."""

import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection

from clinicplay.classroom.database import Watch, reading, writing
from clinicplay.classroom.sharing import stored
from clinicplay.classroom.sharing.stored import Entry, Play
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.rounds import round_title
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State
from clinicplay.core.timeline import Node
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record


class Referee:
    """Each handle has its own. The game is replayed once, and after that only the new moves are played."""

    def __init__(self, folder: Path, key: str) -> None:
        self.folder, self.key = folder, key
        self.lock = threading.RLock()
        self._watch = Watch(folder)
        weakref.finalize(self, self._watch.close)
        self._is_behind = True
        with reading(folder) as database:
            self.role = stored.role_of(database, key)
            start = stored.start_of(database, key)
        self.game = from_record(start)
        self.line = [self.game.timeline.current]
        """The moment at which the game was shared, and that after each of the play's moves."""
        self.heading = stored.Heading(0, 0, 0)
        self.play = Play(names={}, bots={}, advice=False)
        self.catch_up()

    def catch_up(self) -> None:
        with self.lock:
            self._is_behind |= self._watch.has_changed()
            if self._is_behind:
                with reading(self.folder) as database:
                    self._read(database)
                self._is_behind = False

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Up to date, with all other writers kept out."""
        with self.lock:
            # The others needn't wait while moves are replayed.
            self.catch_up()
            with writing(self.folder) as database:
                self._read(database)
                yield database

    @contextmanager
    def changing(self) -> Iterator["Change"]:
        """What is done to the change is on the disk, and only then in the game, when the block ends."""
        with self.lock:
            with self.transaction() as database:
                change = Change(self.game, self.play)
                yield change
                if (play := change.finished()) != self.play:
                    stored.update(database, self.key, play)
            self.catch_up()

    def whole_game(self) -> Game:
        """A copy to keep, without the moves that were taken back."""
        with self.lock:
            game = self.game.copy()
            game.timeline.cut_to_line()
            game.names, game.bots, game.dice = self.play.names, self.play.bots, "auto"
        return game

    def _read(self, database: Connection) -> None:
        heading = stored.heading_of(database, self.key)
        if heading.version != self.heading.version:
            self._follow(stored.play_of(database, self.key))
        self.heading = heading

    def _follow(self, play: Play) -> None:
        timeline, known = self.game.timeline, self.play.moves
        same = min(len(known), len(play.moves))
        if known[:same] != play.moves[:same]:
            same = next(number for number in range(same) if known[number] != play.moves[number])
        line = self.line[: same + 1]
        timeline.go_to(line[-1])
        for notation, is_joined in play.moves[same:]:
            if timeline.state.refusal(move := Move.parse(notation)):
                timeline.go_to(self.line[-1])
                raise BadInput(f"This shared table is damaged: its move {len(line)} breaks the rules.")
            timeline.advance(move)
            timeline.current.is_joined = is_joined
            line.append(timeline.current)
        self.line, self.play = line, play


class Change:
    """A play and its position, to be changed together."""

    def __init__(self, game: Game, play: Play) -> None:
        self._game = game
        self.play = play.model_copy()
        self.state = game.state

    @property
    def awaited(self) -> tuple[str, ...]:
        return tuple(seat for seat in self._game.kind.inspector.deciders(self.state) if seat not in self.play.early)

    def state_for(self, seat: str) -> State:
        """The position as an awaited seat sees it, with that seat to move."""
        state: State = self._game.kind.inspector.with_first(self.state, seat)
        return state.masked(seat)

    def add(self, seat: str, entry: Entry) -> None:
        """A legal move of an awaited seat, and then the luck and the early moves that were waiting for it."""
        play, state, made = self.play, self.state.copy(), []
        early = play.early | {seat: entry}
        while (mover := state.to_move) == CHANCE or mover in early:
            made.append(
                Entry(str(state.chance().outcome(self._game.seed)), False) if mover == CHANCE else early.pop(mover)
            )
            state.apply(Move.parse(made[-1].move), list[Event]())
        self.state, play.moves, play.early = state, play.moves + made, early
        play.presses = play.presses | {seat: play.presses.get(seat, 0) + 1}

    def go_back(self, line: list[Node], keep: int) -> None:
        self.state = self._game.timeline.state_at(line[keep])
        self.play.moves, self.play.early = self.play.moves[:keep], {}

    def finished(self) -> Play:
        play, is_over = self.play, self.state.to_move is None
        play.progress = "Finished" if is_over else round_title(self._game, self.state.round)
        # A bot chooses when the engine asks it, which may be only after the people have.
        play.awaited = tuple(seat for seat in self.awaited if seat not in play.bots) or self.awaited
        if is_over:
            play.request = None
        return play
