"""Sharing a game, and opening its links."""

import secrets
from pathlib import Path

from clinicplay.bots import known_bot
from clinicplay.classroom.database import reading, scrub, writing
from clinicplay.classroom.room import current_room, room_of
from clinicplay.classroom.roster import named_folder
from clinicplay.classroom.sharing import moving, stored
from clinicplay.classroom.sharing.referee import Change, Referee
from clinicplay.classroom.sharing.seat import Seat
from clinicplay.classroom.sharing.stored import HOST, SPECTATORS, Play
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FilePath
from clinicplay.core.seats import CHANCE
from clinicplay.core.words import listed, quoted, unknown
from clinicplay.public.game import Game

SEED_BITS = 128
PAGE = "#shared?key="


class SharedTable:
    """What the host of a shared game holds: its links, and the say over advice and bots. It shows no secret."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        with reading(referee.folder) as database:
            keys = stored.keys_of(database, referee.key)
        self.keys = {role: keys[role] for role in (*referee.game.seats, SPECTATORS, HOST)}
        """The secret part of each link, by seat, and for `spectators` and `host`."""
        self.spectators = Seat(referee, None)
        """The game as the public sees it."""

    @property
    def links(self) -> dict[str, str]:
        """For each seat that a person plays, for `spectators`, and for `host`, who gets a page of them all."""
        self.spectators.refresh()
        folder, bots = self._referee.folder, self.spectators.bots
        return {role: link_to(folder, key) for role, key in self.keys.items() if role not in bots}

    def seat(self, seat: str) -> Seat:
        """A seat's handle, as its link opens it."""
        return Seat(Referee(self._referee.folder, self.keys[self._known(seat)]), seat)

    @property
    def advice(self) -> bool:
        """Whether the players' pages give advice. It can be set."""
        self.spectators.refresh()
        return self.spectators.allows_advice

    @advice.setter
    def advice(self, is_allowed: bool) -> None:
        with self._referee.changing() as change:
            change.play.advice = _checked_advice(is_allowed)

    def set_bot(self, seat: str, bot: str | None) -> None:
        """Have a bot play a seat from now on, say for someone who has left; or with None a person."""
        referee, seat = self._referee, self._known(seat)
        seated = {} if bot is None else {seat: _named_bot(bot, referee.game, seat)}
        with referee.changing() as change:
            change.play.bots = {each: name for each, name in change.play.bots.items() if each != seat} | seated
            moving.settle_undo(referee, change)

    def delete(self) -> None:
        """Remove the game from the class's file. Its links no longer open."""
        with writing(self._referee.folder) as database:
            stored.delete(database, self._referee.key)
        scrub(self._referee.folder)

    def _known(self, seat: str) -> str:
        if seat not in self.spectators.seats:
            raise unknown("seat", seat, self.spectators.seats)
        return seat

    def __repr__(self) -> str:
        return f"<{self.spectators.kind.title}, shared: links for {listed(self.links)}>"


def share(game: Game, folder: FilePath | None = None, *, advice: bool = False) -> SharedTable:
    """Put a copy of a game in a class's file, to be played from several devices. Its `bots` play their seats.

    The luck to come is drawn from a new secret seed. On a page of `clinicplay serve --classroom`, leave out `folder`.
    """
    if not isinstance(game, Game) or isinstance(game, Seat):
        raise BadInput(f"share needs a game of your own, not {quoted(game)}.")
    if game.is_over:
        raise BadInput("This game is over, so there is nothing left to play. Go back to a move of it, and share that.")
    place, bots = _folder(folder), {seat: _named_bot(bot, game, seat) for seat, bot in game.bots.items()}
    start, is_known = _with_new_luck(game)
    play = Play(names=dict(game.names), bots=bots, advice=_checked_advice(advice), host_knows_secrets=is_known)
    with writing(place) as database:
        key = stored.add(database, game.name, start.record().text(), Change(start, play).finished(), game.seats)
    return SharedTable(Referee(place, key))


def open_shared(link: str, folder: FilePath | None = None) -> Seat | SharedTable:
    """What a shared table's link opens: the handle of a seat or of the spectators, or the host's `SharedTable`."""
    if not isinstance(link, str):
        raise BadInput(f"A link is text, not {quoted(link)}.")
    key = link.strip().rpartition("key=")[2]
    if not key.isascii():
        raise stored.NoSuchTable
    referee = Referee(_folder(folder), key)
    if referee.role == HOST:
        return SharedTable(referee)
    return Seat(referee, None if referee.role == SPECTATORS else referee.role)


def link_to(folder: Path, key: str) -> str:
    """If the folder has never been served, this is only the end of the link."""
    room = room_of(folder)
    return room.link(PAGE + key) if room else PAGE + key


def _folder(folder: FilePath | None) -> Path:
    if folder is not None:
        return named_folder(folder)
    if room := current_room():
        return room.folder
    raise BadInput("Shared tables need a classroom. Run `clinicplay serve --classroom`, or give a class's folder.")


def _with_new_luck(game: Game) -> tuple[Game, bool]:
    """The game's line up to now, with a seed that nobody knows; and whether its own record gives away a secret."""
    start = game.copy()
    timeline, is_dealt = start.timeline, start.dice == "auto"
    start.dice = "manual"
    has_secrets = start.state.snapshot() != start.view().state.snapshot()
    if has_secrets and is_dealt and all(node.seat == CHANCE for node in timeline.current.line()[1:]):
        # Nobody has decided anything yet, so the hands can be dealt again.
        timeline.go_to(timeline.nodes[0])
        has_secrets = start.state.snapshot() != start.view().state.snapshot()
    timeline.cut_to_line()
    start.seed = secrets.randbits(SEED_BITS)
    start.names = {}
    start.dice = "auto"
    start.dice = "manual"
    return start, has_secrets


def _named_bot(bot: object, game: Game, seat: str) -> str:
    if not isinstance(bot, str):
        raise BadInput(f"The class's file holds no code, so {seat} needs a bot that has a name, or a person.")
    return known_bot(bot, game.name, seat)


def _checked_advice(advice: object) -> bool:
    if not isinstance(advice, bool):
        raise BadInput(f"advice must be True or False, not {quoted(advice)}.")
    return advice
