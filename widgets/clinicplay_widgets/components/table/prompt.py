"""The bar that says who is to do what, with the buttons for doing it, and the buttons that move through the game."""

from itertools import takewhile

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.words import capitalised, listed
from clinicplay.pictures.drawing import status
from clinicplay_widgets.components.table.autoplay import Goal
from clinicplay_widgets.components.table.sitting import Sitting
from clinicplay_widgets.shell import Shell, href, kit, on_submit

_MOST_OUTCOME_BUTTONS = 12


def _as_index(outcomes: dict[Move, str]) -> dict[Move, str]:
    """In alphabetical order and without their common verb, so that typing a card's first letters finds it."""
    columns = zip(*(text.split()[:-1] for text in outcomes.values()), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, columns)))
    names = {move: text.split(maxsplit=shared)[-1] for move, text in outcomes.items()}
    return dict(sorted(names.items(), key=lambda item: item[1].zfill(4) if item[1].isdecimal() else item[1].casefold()))


class Prompt:
    def __init__(self, app: Shell, sitting: Sitting) -> None:
        self._app = app
        self._sitting = sitting
        self._game = sitting.game

    def render(self) -> h.Node:
        game = self._game
        sentence = status(game.view(), game.names)
        rule = not game.is_over and kit.citation(game.state.prompt().rule)
        return h.div(".prompt", style=f"--seat:var(--{game.to_move or 'gold'},var(--gold))")[
            h.p(aria_live="polite")[h.strong[sentence], " ", rule], self._controls()
        ]

    def transport(self) -> h.Node:
        sitting, game = self._sitting, self._game
        if sitting.goal in (Goal.WATCH, Goal.END):
            play = [
                kit.button("Stop", sitting.stop, primary=True),
                kit.button("Skip to the end", sitting.let_bots_play, Goal.END, disabled=sitting.goal is Goal.END),
            ]
        else:
            about = "Bots play every seat until you stop them"
            play = [
                kit.button("Let the bot play", sitting.let_bots_play, Goal.WATCH, disabled=game.is_over, title=about)
            ]
        buttons = (
            ("Undo", sitting.undo, game.can_undo, "Back to the last choice"),
            ("Redo", sitting.redo, game.can_redo, "Forward to the next choice"),
            ("Step", sitting.step, not game.is_over, "One decision: the one already played, or else the bot’s"),
            ("Next phase", sitting.next_phase, not game.is_over, "Steps to the end of this phase"),
        )
        return h.div(".transport", role="group", aria_label="Move through the game")[
            (kit.button(label, act, disabled=not can, repeat=True, title=about) for label, act, can, about in buttons),
            h.div[play],
        ]

    def _controls(self) -> h.Node:
        sitting, game, seat = self._sitting, self._game, self._game.to_move
        controls: h.Node
        if seat is None:
            scores = (f"{seat_title(seat, game.names)} {score}" for seat, score in game.scores.items())
            controls = [
                any(score not in (0, 1) for score in game.scores.values()) and h.span[f"Scores: {listed(scores)}."],
                kit.link_button("See what decided it", href("review", game=sitting.saved.id)),
                kit.link_button("Play again", href(game.kind.name, new="yes"), primary=True),
            ]
        elif sitting.goal:
            controls = h.span(".thinking")["The bot is playing…"]
        elif seat == CHANCE:
            controls = self._outcomes()
        elif seat in sitting.bots:
            goal = Goal.TURN if sitting.people else Goal.WATCH
            controls = kit.button("Continue", sitting.let_bots_play, goal, primary=True)
        elif sitting.is_covered:
            who = seat_title(seat, game.names)
            controls = [f"Pass the device to {who}.", kit.button(f"I am {who}: show me", sitting.uncover, primary=True)]
        else:
            return sitting.board.show_controls()
        return h.div(".row.controls")[controls]

    def _outcomes(self) -> h.Node:
        """The ways to say what was rolled or drawn at a real table."""
        outcomes = {move: capitalised(self._game.state.describe(move)) for move in self._game.legal_moves()}
        entry: h.Node
        if len(outcomes) <= _MOST_OUTCOME_BUTTONS:
            entry = [kit.button(text, self._sitting.play, [move]) for move, text in outcomes.items()]
        else:
            choice = h.select(name="outcome", aria_label="What came up")[
                h.option(value="", selected=True)["Choose…"], kit.options(_as_index(outcomes), None)
            ]
            entry = h.form(".row", on_submit(self._enter))[choice, kit.submit_button("Enter")]
        return [entry, kit.button("Leave it to the app", self._leave_to_app, quiet=True, repeat=True)]

    def _enter(self, fields: dict[str, str]) -> None:
        if not fields["outcome"]:
            raise BadInput("Choose from the list what came up, and then press Enter.")
        self._sitting.play([Move.parse(fields["outcome"])])
        self._app.reset_fields()

    def _leave_to_app(self) -> None:
        self._sitting.play([self._game.state.chance().outcome(self._game.seed)])
