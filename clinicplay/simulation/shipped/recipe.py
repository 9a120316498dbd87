"""How a shipped study is made."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from clinicplay.bots import Bot
from clinicplay.simulation.results import Results
from clinicplay.simulation.study import Measure, Study

SEED = 20


class Recipe(NamedTuple):
    ask: Callable[..., Results]
    """`compare` or `sweep` with its question, which still takes their other arguments."""
    games: int
    """Of each variant."""
    measures: Mapping[str, Measure] = {}
    bots: Sequence[Bot] = ()
    """Those that are functions."""

    def question(self) -> Study:
        """The study, with no games yet."""
        return self.ask(seed=SEED, measures=self.measures, jobs=1, stop=lambda: True).study
