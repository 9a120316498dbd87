"""Each game as a PettingZoo environment. PettingZoo is an optional extra, so it is loaded only when one is made."""

from importlib.util import find_spec
from typing import Any

from clinicplay.games import Rules, kind_of, set_up


def aec_env(game: str, *, rules: Rules = None, render_mode: str | None = None, **options: Any) -> Any:
    """A PettingZoo AEC environment with action masks. It takes `new_game`'s options; `render_mode` is ansi or human."""
    if find_spec("pettingzoo") is None:
        raise ModuleNotFoundError('The environments need an extra. In the clone: pip install ".[pettingzoo]".')
    from pettingzoo.utils import OrderEnforcingWrapper

    from clinicplay.learning.environment import Environment

    kind = kind_of(game)
    return OrderEnforcingWrapper(Environment(kind, *set_up(kind, rules, options), render_mode))
