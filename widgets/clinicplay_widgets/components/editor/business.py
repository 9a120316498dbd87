"""Plays an entered table of Clinic to the end of its round, and stops at whatever only the players can say."""

from typing import NamedTuple, cast

from clinicplay.advice.proposals import proposal
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.positions.sketching import within_move
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.clinic.tables.entering import at_moment
from clinicplay.core.moves import DONE, Move
from clinicplay.core.seats import CHANCE
from clinicplay.public.game import Game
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
        part, legal = f"{game.to_move} {state.phase}", {str(move): move for move in game.legal_moves()}
        if part not in played.began:
            played.began[part] = state.copy()
        if next(iter(left.get(part, ())), None) not in legal:
            left[part] = [str(move) for move in _proposed(game, part, business)]
        if not left[part] or left[part][0] not in legal:
            return played._replace(asking=part)
        business.moves.setdefault(part, []).append(move := left[part].pop(0))
        if state.phase == "Move" and game.to_move in game.seats:
            played.moved[str(game.to_move)] = within_move(state, legal[move])
        game.play(legal[move])
    return played


def _proposed(game: Game, part: str, business: Business) -> list[Move]:
    state, legal = cast(ClinicState, game.state), list(game.legal_moves())
    if isinstance(state.step, Moving):
        seat = state.step.seat
        business.planned[seat] = DONE not in legal or business.planned.get(seat, _has_yet_to_move(state, seat))
        if not business.planned[seat]:
            return [DONE]
    if len(legal) == 1:
        return legal
    if game.to_move == CHANCE or part in business.by_hand:
        return []
    line = [move for move in proposal(game.view(game.to_move)) if move.verb not in CAR_VERBS]
    return line[: line.index(DONE) + 1] if DONE in line else line


def _has_yet_to_move(state: ClinicState, seat: str) -> bool:
    """A guess, which the players can overrule: patients wait, and none is in a room."""
    player = state.players[seat]
    inside = [player.is_inside(figure) for figure in player.people if figure.role.is_patient]
    return bool(inside) and not any(inside)
