"""Plays an entered table of Clinic to the end of its round, and stops at whatever only the players can say."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, cast

from clinicplay.advice.proposals import proposal
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.positions.sketching import within_move
from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.clinic.tables.entering import at_moment
from clinicplay.clinic.tables.placed import take_as_made
from clinicplay.core.moves import DONE, Move, Refusal
from clinicplay.core.seats import CHANCE
from clinicplay.public.game import Game
from clinicplay.solvers.clinic.forms import answer, form_of
from clinicplay_widgets.components.editor.entered import Business, Version


class Played(NamedTuple):
    game: Game
    business: Business
    """With the proposals that were played, and without the moves that no longer fit."""
    round: int
    asking: str
    """The part that waits for an answer. It is empty once the round is over."""
    began: dict[str, ClinicState]
    """The state as each part began."""
    moved: dict[str, ClinicState]
    """For each seat, the state just after its Move."""


def before_business(version: Version) -> Game:
    """Whatever actions were still to come are taken to be over."""
    content = version.content
    return version.game(at_moment(content, "move") if content.get("phase", "actions") == "actions" else content)


def play_round_out(version: Version) -> Played:
    game, business = before_business(version), (version.business or Business()).model_copy(deep=True)
    game.dice = "manual"
    left, business.moves = business.moves, {}
    played = Played(game, business, game.state.round, "", {}, {})
    while not game.is_over and (game.state.round == played.round or game.to_move == CHANCE):
        state = cast(ClinicState, game.state)
        if parking := car_move(state):
            game.play(parking)
            continue
        part = f"{game.to_move} {state.phase}"
        if part not in played.began:
            played.began[part] = state.copy()
            if state.phase == "Move" and game.to_move in game.seats:
                _open_move(state, str(game.to_move), business, version.times, left.setdefault(part, []))
        legal = {str(move): move for move in game.legal_moves()}
        if next(iter(left.get(part, ())), None) not in legal:
            left[part] = [str(move) for move in _proposed(game, part, business)]
        if not left[part] or left[part][0] not in legal:
            return played._replace(asking=part)
        business.moves.setdefault(part, []).append(move := left[part].pop(0))
        if state.phase == "Move" and game.to_move in game.seats:
            played.moved[str(game.to_move)] = within_move(state, legal[move])
        game.play(legal[move])
    return played


def refusal_as_placed(state: ClinicState) -> Refusal | None:
    """Why the Move that is beginning can't have ended with everyone where they stand."""
    take_as_made(trial := state.copy(), str(state.to_move), 0)
    return trial.refusal(DONE)


def questions(state: ClinicState, seat: str) -> Iterator[tuple[str, str, str]]:
    """What the expansions can't tell of a Move from where everyone stands: each one's name, a room and its words."""
    player = state.players[seat]
    for expansion, room in product(state.expansions, player.layout.modules):
        if asked := form_of(expansion).question(state, [figure.name for figure in player.people_in(room)]):
            yield expansion.name, room, asked


def _open_move(state: ClinicState, seat: str, business: Business, times: dict[str, int], left: list[str]) -> None:
    """A Move that is as placed changes the state in place. The game is never replayed, so nothing misses that."""
    is_planned = business.planned.get(seat, _has_yet_to_move(state, seat)) or bool(refusal_as_placed(state))
    business.planned[seat] = is_planned
    if is_planned:
        return
    take_as_made(state, seat, times.get(seat, 0))
    left[:1] = [str(DONE)]
    asked = {(name, room) for name, room, _ in questions(state, seat)}
    for expansion in state.expansions:
        rooms = business.counts.get(seat, {}).get(expansion.name, ())
        answer(expansion, state.players[seat], (room for room in rooms if (expansion.name, room) in asked))


def _proposed(game: Game, part: str, business: Business) -> list[Move]:
    legal = list(game.legal_moves())
    if len(legal) == 1:
        return legal
    is_as_placed = game.state.phase == "Move" and not business.planned.get(str(game.to_move))
    if game.to_move == CHANCE or part in business.by_hand or is_as_placed:
        return []
    line = [move for move in proposal(game.view(game.to_move)) if move.verb not in CAR_VERBS]
    return line[: line.index(DONE) + 1] if DONE in line else line


def _has_yet_to_move(state: ClinicState, seat: str) -> bool:
    """A guess, which the players can overrule: patients wait, and none is in a room."""
    player = state.players[seat]
    inside = [player.is_inside(figure) for figure in player.people if figure.role.is_patient]
    return bool(inside) and not any(inside)
