"""The adapter from a game to PettingZoo's agent-environment cycle."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options
from clinicplay.core.words import quoted
from clinicplay.learning.features import features, padded
from clinicplay.learning.vocabulary import Vocabulary
from clinicplay.public.game import Game

_RENDER_MODES = ("human", "ansi")
_WORDS_OBSERVED = 6
_LARGEST_FEATURE = 1e6


class Environment(AECEnv):  # type: ignore[misc]
    """An action is the next word of a move, and `words` names them. A move is played once only it can be meant.

    Chance plays itself. At the end a sole winner gets 1, joint winners 0 and losers -1; with no winner all get 0.
    Solo Clinic pays its final Popularity.
    """

    _said: list[int]
    _moves: dict[tuple[int, ...], Move]
    """The legal moves that begin with what has been said, by their spelling."""

    def __init__(self, kind: Kind, rules: RuleSet, options: Options, render_mode: str | None) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise BadInput(f'render_mode must be "human", "ansi" or None, not {quoted(render_mode)}.')
        self.render_mode = render_mode
        self.metadata = {"name": f"{kind.name.replace('-', '_')}_v0", "render_modes": list(_RENDER_MODES)}
        self.game = Game(kind, rules, options, 0)
        self.possible_agents = list(self.game.seats)
        self._vocabulary = Vocabulary(self.game.state)
        self.words = self._vocabulary.words
        self._seeds = Random()
        self._printed = 0
        self._list_moves()
        size = len(self.observe(self.possible_agents[0])["observation"])
        self.action_spaces = {seat: spaces.Discrete(len(self.words)) for seat in self.possible_agents}
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(-_LARGEST_FEATURE, _LARGEST_FEATURE, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.words),), np.int8),
            )
            for seat in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """With a seed, the game is the one that `new_game` starts."""
        if seed is not None:
            self._seeds = Random(int(seed))
        game = self.game
        self.game = Game(
            game.kind, game.rules, game.options, self._seeds.getrandbits(48) if seed is None else int(seed)
        )
        self._printed = 0
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        mask, said = np.zeros(len(self.words), np.int8), []
        if agent == self.game.to_move:
            mask[[spelling[len(self._said)] for spelling in self._moves]] = 1
            said = self._said
        numbers = features(self.game.view(agent), self._vocabulary.numbers) + padded(said, _WORDS_OBSERVED)
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        moves = {spelling: move for spelling, move in self._moves.items() if spelling[len(self._said)] == action}
        if action is None or not moves:
            raise BadInput(f"The action {quoted(action)} is masked: no legal move goes on that way.")
        self._moves, self._said = moves, [*self._said, int(action)]
        if len(moves) == 1:
            self.game.play(*moves.values())
            self._go_on()

    def render(self) -> str | None:
        """`ansi` gives the public log as text. `human` prints what is new in it, and does so after each move too."""
        if self.render_mode == "human":
            log = self.game.log
            for event in log[self._printed :]:
                print(event)
            self._printed = len(log)
        return "\n".join(map(str, self.game.log)) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _list_moves(self) -> None:
        self._said = []
        self._moves = {self._vocabulary.spelling(move): move for move in self.game.legal_moves()}

    def _go_on(self) -> None:
        if self.render_mode == "human":
            self.render()
        self._list_moves()
        if self.game.to_move is not None:
            self.agent_selection = self.game.to_move
            return
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards = {seat: self._reward(seat) for seat in self.agents}
        self._accumulate_rewards()

    def _reward(self, seat: str) -> int:
        winners = self.game.winners
        if len(self.game.seats) == 1:
            return self.game.scores[seat]
        return -1 if winners and seat not in winners else int(winners == [seat])
