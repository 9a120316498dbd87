"""The bar that says who is to do what, with the buttons for doing it."""

import re
from itertools import takewhile

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.words import listed, with_minus
from clinicplay.pictures.drawing import with_names
from clinicplay_widgets.components.table.autoplay import Until
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.runtime import kit, on_submit
from clinicplay_widgets.runtime.painting import stylesheets_of

_MOST_OUTCOME_BUTTONS = 12


def _as_index(outcomes: dict[Move, str]) -> dict[Move, str]:
    """In alphabetical order and without their common verb, so that typing a card's first letters finds it."""
    columns = zip(*(text.split()[:-1] for text in outcomes.values()), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, columns)))
    names = {move: text.split(maxsplit=shared)[-1] for move, text in outcomes.items()}
    return dict(sorted(names.items(), key=lambda item: _in_order(item[1])))


def _in_order(name: str) -> str:
    """So that a2 comes before a10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(4), name.casefold())


class Prompt:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._game = controller.game

    def render(self, ending: h.Node = None, *, has_controls: bool = True) -> h.Node:
        """`ending` goes beside the scores once the game is over."""
        game = self._game
        rule = not game.is_over and kit.citation(game.state.prompt().rule)
        return h.div(".prompt", style=f"--seat:var(--{game.to_move or 'gold'},var(--gold))")[
            stylesheets_of(self),
            h.p(aria_live="polite")[h.strong[self._controller.status], " ", rule],
            (has_controls or game.is_over) and self._controls(ending),
        ]

    def _controls(self, ending: h.Node) -> h.Node:
        controller, game, seat = self._controller, self._game, self._game.to_move
        controls: h.Node
        if seat is None:
            scores = (f"{with_minus(score)} for {seat_title(seat, game.names)}" for seat, score in game.scores.items())
            has_scores = any(score not in (0, 1) for score in game.scores.values())
            controls = [
                has_scores and h.span[f"{'Scores' if len(game.seats) > 1 else 'Score'}: {listed(scores)}."],
                ending,
            ]
        elif controller.bots_play_until:
            controls = h.span(".thinking")["The bot is playing…"]
        elif seat == CHANCE:
            controls = self._outcomes()
        elif seat in game.bots:
            until = Until.TURN_ENDS if controller.people else Until.STOPPED
            controls = kit.button("Continue", controller.let_bots_play, until, primary=True)
        elif controller.is_covered:
            who = seat_title(seat, game.names)
            controls = [
                f"Pass the device to {who}.",
                kit.button(f"I am {who}: show me", controller.uncover, primary=True),
            ]
        else:
            return controller.board.show_controls()
        return h.div(".row.controls")[controls]

    def _outcomes(self) -> h.Node:
        """The ways to say what was rolled or drawn at a real table."""
        game, hint = self._game, self._controller.board.outcome_hint()
        outcomes = {move: with_names(game.state.describe(move), game.names) for move in game.legal_moves()}
        entry: h.Node
        if len(outcomes) <= _MOST_OUTCOME_BUTTONS:
            entry = [kit.button(text, self._controller.play, [move]) for move, text in outcomes.items()]
        else:
            choice = h.select(name="outcome", aria_label="What came up")[
                h.option(value="", selected=True)["Choose…"], kit.options(_as_index(outcomes), None)
            ]
            entry = h.form(".row", on_submit(self._enter))[choice, kit.submit_button("Enter")]
        leave = kit.button("Leave it to the app", self._leave_to_app, quiet=True, repeat=True)
        return [hint and h.span(".small.hint")[hint], entry, leave]

    def _enter(self, fields: dict[str, str]) -> None:
        if not fields["outcome"]:
            raise BadInput("Choose from the list what came up, and then press Enter.")
        self._controller.play([Move.parse(fields["outcome"])])
        self._controller.app.reset_fields()

    def _leave_to_app(self) -> None:
        self._controller.play([self._game.state.chance().outcome(self._game.seed)])
