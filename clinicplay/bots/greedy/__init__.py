"""The Clinic bot `greedy`. It takes what adds most to a rule-of-thumb outlook, and remembers nothing."""

from random import Random

from clinicplay.bots.greedy.actions import RANKINGS, choices
from clinicplay.bots.greedy.shift import next_care, next_walk
from clinicplay.clinic.expansions.clinic_addict import UNBOUGHT, Addiction, pink_capsule_price
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import GARDEN
from clinicplay.clinic.positions.valet import car_move
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.clinic.rules.expenses import BuyingPopularity, Dismissing, most_popularity
from clinicplay.clinic.rules.move import Moving, route_of
from clinicplay.clinic.rules.setup.opening import Founding, Placing, TakingBonusTile
from clinicplay.core.moves import DONE, Move
from clinicplay.core.view import View

_BONUS_TILES = ("nurse", "money", "orderly", "patient", "yellow-doctor", GARDEN, "parking")
_DISMISSED_FIRST = ("nursing-assistant", "orderly", "nurse", "physiotherapist")
_SAVINGS = 12
"""What it keeps for the next round's actions."""
_SHORTLIST = 4


def greedy(view: View, rng: Random) -> Move:
    return shortlist(view)[0]


def shortlist(view: View) -> list[Move]:
    """The few moves worth trying, the bot's own choice first."""
    state = view.state
    assert isinstance(state, ClinicState) and view.seat is not None
    step, player = state.step, state.players[view.seat]
    if isinstance(step, Moving):
        return [next_walk(state, player)]
    if isinstance(step, Caring):
        return [next_care(state, player)]
    if isinstance(step, Choosing):
        return [move for _, move in choices(state, player)]
    for kind, ranking in RANKINGS.items():
        if isinstance(step, kind):
            gains = sorted([(0.0, DONE), *ranking(state, player)], key=lambda entry: -entry[0])
            return [move for _, move in gains[:_SHORTLIST]]
    if isinstance(step, BuyingPopularity):
        return _purchases(state, player)
    if move := car_move(state):
        return [move]
    moves = sorted(state.legal_moves(), key=lambda move: _reluctance(state, player, move))
    return moves[: _SHORTLIST if isinstance(step, TakingBonusTile) else 1]


def _purchases(state: ClinicState, player: Player) -> list[Move]:
    most, price, savings = most_popularity(state, player), state.rules.popularity_price, _SAVINGS
    if player.parts.get(Addiction, Addiction(capsule="")).capsule == UNBOUGHT:
        savings += 2 * pink_capsule_price(state)
    points = most if state.round >= state.rules.rounds else min(most, max(0, player.money - savings) // price)
    return [Move(("buy-popularity", str(count))) for count in dict.fromkeys((points, most, max(0, points - 2)))]


def _reluctance(state: ClinicState, player: Player, move: Move) -> int:
    """For the small decisions. Otherwise the first move will do: it takes a blue capsule, or the Physiotherapist."""
    step, layout = state.step, player.layout
    if isinstance(step, Founding):
        return move.verb != "ready-made"
    if isinstance(step, TakingBonusTile):
        return _BONUS_TILES.index(move[1])
    if isinstance(step, Placing):
        neighbours = layout.grid.adjacent.get(move[2], ())
        if move[1] == GARDEN:
            return -sum(space in layout.working_rooms for space in neighbours)
        return sum(space in layout.modules for space in neighbours)
    if isinstance(step, Dismissing):
        return (*_DISMISSED_FIRST, move[1]).index(move[1])
    route = route_of(state, move)
    return route.time if route else 0
