"""What if I built this? Each site where a component could stand, ranked by what it adds to the best plan."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations, zip_longest
from time import monotonic
from typing import NamedTuple

from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, GARDEN, HUB_SERVICE, MODULE_KIND, SPECIAL
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.build import place, site_refusal
from clinicplay.clinic.rules.market import components_of, cost_of, left_for_sale
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.scoring import final_score
from clinicplay.core.errors import BadInput
from clinicplay.core.files import is_file
from clinicplay.core.words import quoted, slug, understood
from clinicplay.games import read_position
from clinicplay.solvers.clinic.planner.goals import WORTH, Goal
from clinicplay.solvers.clinic.planner.planning import Plan, Source, checked_seconds, plan, state_of
from clinicplay.solvers.clinic.planner.replay import Replay

COMPONENTS = (CONVEYOR, ENTRANCE, GARDEN)
ALL = "all"
ROUND, GAME = HORIZONS = ("round", "game")
_SHARES_OF_TIME = 5
"""One plan may take this many times its even share of the time that is left."""


class Improvement(NamedTuple):
    component: str
    places: tuple[str, ...]
    title: str
    cost: int
    """Its price, which the gain leaves out for the horizon `round`."""
    gain: Fraction
    """Over the horizon: in Popularity for the goal `worth`, and in dollars for `income`."""
    plan: Plan
    obstacle: str = ""
    """Why it can't be bought now, if it can't: its price, or an empty stack."""


@dataclass(frozen=True)
class Ranking:
    baseline: Plan
    improvements: tuple[Improvement, ...]
    """Best first, of those that can be bought now; then the others, likewise."""
    is_complete: bool
    """Every site was tried. Each plan says for itself whether it is proven best."""
    horizon: str = ROUND

    def heat(self, component: str) -> dict[str, float]:
        """The best gain at each place: spaces, or outer sides for entrances."""
        worst_first = sorted((e for e in self.improvements if e.component == slug(component)), key=lambda e: e.gain)
        return {where: float(entry.gain) for entry in worst_first for where in entry.places}

    def __repr__(self) -> str:
        best = "".join(f", best {entry.title}" for entry in self.improvements[:1] if not entry.obstacle)
        return f"<What if: {len(self.improvements)} sites tried{best}>"


def rank_builds(
    source: Source,
    components: Iterable[str] = COMPONENTS,
    goal: str = WORTH,
    seconds: float = 30,
    progress: Callable[[int, int], object] | None = None,
    stop: Callable[[], bool] | None = None,
    *,
    horizon: str = ROUND,
    value: Callable[[ClinicState, str], float] | None = None,
) -> Ranking:
    """Plan the round again with one more component on each site. It ends early after `seconds`, or if `stop()`.

    `components` are any that can be built, or `"all"`. With `horizon="game"`, a gain is for the rest of the game,
    price included: this round's gain in each round that is left, and what the component adds to the final score.
    Or give `value(state, seat)`, a seat's expected final score, and the gain is the change in that.
    """
    deadline = monotonic() + checked_seconds(seconds)
    if value is not None and not callable(value):
        raise BadInput(f"value should be a function of a state and a seat, not {quoted(value)}.")
    if slug(str(goal)) == GAME:
        raise BadInput("To rank builds for the whole game, give value=clinicplay.likely_score in place of the goal.")
    horizon = GAME if value else understood("horizon", str(horizon), HORIZONS)
    source = read_position(source) if is_file(source) else source
    state = state_of(source)
    (opening := Replay(state, Goal(WORTH, state))).settle()
    if not opening.is_moving:
        raise BadInput("Builds are ranked as Move begins or during it, and this Move is over.")
    player = state.players[opening.player.seat].copy()
    if isinstance(source, Position) and source.file.cars is None:
        player.cars = ()
    # The components take turns, so that each has had some tries if time runs out.
    sites = [
        site for site in chain(*zip_longest(*(_sites(player, name) for name in _named(state, components)))) if site
    ]
    baseline, found = plan(state, goal, seconds / _SHARES_OF_TIME), list[Improvement]()
    expected = value(state, player.seat) if value else 0
    for component, *places in sites:
        if (left := deadline - monotonic()) <= 0 or (stop and stop()):
            break
        built, cost = state.copy(), cost_of(state, player, component, *places)
        title = place(built.players[player.seat], component, *places)
        # What the Move has learnt of the rooms is for the old layout.
        built.agenda = [Moving(s.seat, s.walked) if isinstance(s, Moving) else s for s in built.agenda]
        better = plan(built, goal, left * min(1, _SHARES_OF_TIME / (len(sites) - len(found))))
        gain = better.worth - baseline.worth if baseline.goal == WORTH else Fraction(better.income - baseline.income)
        if value:
            built.players[player.seat].money -= cost
            gain = Fraction(value(built, player.seat) - expected).limit_denominator(100)
        elif horizon == GAME:
            gain = _for_the_game(state, built, baseline, better, cost)
        found.append(
            Improvement(component, tuple(places), title, cost, gain, better, _obstacle(state, player, component, cost))
        )
        if progress:
            progress(len(found), len(sites))
    found.sort(key=lambda entry: (bool(entry.obstacle), -entry.gain, entry.plan.time, entry.cost))
    return Ranking(baseline, tuple(found), len(found) == len(sites), horizon)


def buildable(state: ClinicState) -> list[str]:
    """Every component of the game, but for the hubs of services that are not in play."""
    return [name for name in components_of(state) if name not in HUB_SERVICE or HUB_SERVICE[name] in state.services]


def _obstacle(state: ClinicState, player: Player, component: str, cost: int) -> str:
    # A solo position doesn't say which specials were drawn for its game.
    is_undrawn = MODULE_KIND.get(component) == SPECIAL and all(MODULE_KIND.get(t) != SPECIAL for t in state.stacks)
    if left_for_sale(state, component) == 0 and not is_undrawn:
        return "None is left."
    return f"It costs ${cost}, and you have ${player.money}." * (cost > player.money)


def _named(state: ClinicState, components: Iterable[str]) -> list[str]:
    typed = [slug(str(name)) for name in ([components] if isinstance(components, str) else components)]
    if ALL in typed:
        return buildable(state)
    return list(dict.fromkeys(understood("component", name, components_of(state)) for name in typed))


def _for_the_game(state: ClinicState, built: ClinicState, baseline: Plan, better: Plan, cost: int) -> Fraction:
    """As if every round that is left went like this one. Money is worth the Popularity that it buys."""
    seat, price = state.to_move or "", state.rules.popularity_price
    rounds = state.rules.rounds - state.round + 1
    scores = final_score(built, built.players[seat]) - final_score(state, state.players[seat])
    if baseline.goal == WORTH:
        return rounds * (better.worth - baseline.worth) + scores - Fraction(cost, price)
    return Fraction(
        rounds * (better.income - better.upkeep - baseline.income + baseline.upkeep) + scores * price - cost
    )


def _sites(player: Player, component: str) -> Iterator[tuple[str, ...]]:
    """Where the Build rules allow it, whatever it costs."""
    layout = player.layout
    at_once = 2 if component == CONVEYOR and not layout.conveyors else 1
    for places in combinations(layout.grid.rim if component == ENTRANCE else layout.grid.spaces, at_once):
        if site_refusal(player, component, *places) is None:
            yield component, *places
