"""Game review: the chances over time, the decisions that cost most, and luck set apart from choices."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import htpy as h

from clinicplay.core import files
from clinicplay.core.replay import BrokenRecord
from clinicplay.core.rounds import round_title
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, listed, with_minus
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record
from clinicplay.reviews.findings import Account, Mistake, Review
from clinicplay.reviews.reviewing import MOST_EFFORT, Stopped, review
from clinicplay.simulation.intervals import Estimate
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.review_store import keep, kept_review
from clinicplay_widgets.app.routes import ROUTES
from clinicplay_widgets.app.saved_games import SavedGame
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.estimates import with_interval
from clinicplay_widgets.components.table.offer import offer
from clinicplay_widgets.runtime import Job, Upload, figure, href, kit


class _Unit(NamedTuple):
    name: str
    scale: int
    style: str


_UNITS = {
    "sabbath-days": _Unit("artifacts", 1, ".1f"),
    "eye-spy": _Unit("points of winning chance", 100, ".0f"),
    "clinic": _Unit("Popularity", 1, ".1f"),
}
_CLOSER_LOOK = 4


class ReviewPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._saved: SavedGame | None = None
        self._game: Game | None = None
        self._review: Review | None = None
        self._early: list[Review] = []
        """The work under way keeps its latest findings here."""
        self._job: Job | None = None
        self._effort = 0
        self._people: Sequence[str] = ()
        self._seat: str | None = None
        self._measure: Literal["wins", "score"] = "wins"

    def open(self, query: dict[str, str]) -> None:
        saved = self.app.games.label(query.get("game", ""))
        if saved is not None and saved == self._saved:
            return
        if self._job:
            self._job.abandon()
        self._saved = self._game = self._review = None
        self._early = []
        if "game" in query:
            self._game = game = self._replayed(self.app.games.record(query["game"]))
            self._saved, self._effort = saved, 0
            self._people = people = [seat for seat in game.seats if not saved or seat not in saved.bots] or game.seats
            # While a game goes on, nobody's cards are shown unasked to someone else at the table.
            self._seat = people[0] if game.is_over or len(people) == 1 else None
            self._measure = "wins" if len(game.seats) > 1 else "score"
            if kept := saved and kept_review(self.app, saved, game):
                self._review, self._effort = kept
            else:
                self._start()

    def render(self) -> h.Node:
        if self._game is None:
            return self._lobby()
        game, saved, job = self._game, self._saved, self._job if self._job and self._job.running else None
        about = " · ".join([game.kind.title, *([saved.players, saved.progress] if saved else [])])
        actions = [saved and kit.link_button("Go to the table", href(saved.game, game=saved.id))]
        found = self._review or next(iter(self._early), None)
        return h.div(".stack.review")[
            kit.heading("Game review", about, *actions, kit.link_button("Another game", href("review"))),
            kit.panel(None, kit.progress(job, "Trying other moves…")) if job else None,
            not (job or self._review) and h.div[kit.button("Review this game", self._start, primary=True)],
            self._findings(found, job is None and found is self._review) if found else None,
        ]

    def _lobby(self) -> h.Node:
        entries = [
            h.li(".row.spread", data_key=saved.id)[
                h.div[h.strong[ROUTES[saved.game].title], f" · {saved.players}", h.div(".muted.small")[_about(saved)]],
                kit.link_button("Review", href("review", game=saved.id)),
            ]
            for saved in self.app.games.all()
        ]
        nothing = h.p(".muted")["None yet. ", h.a(href=href("home"))["Play a game"], ", or open a game’s record."]
        lead = "See how the chances swung, which decisions cost most, and how much was luck."
        return h.div(".stack.narrow")[
            kit.heading("Game review", lead, kit.upload_button("Open a game’s record…", self._open_record)),
            kit.panel("Saved in this browser", h.ul(".saved-games")[entries] if entries else nothing),
        ]

    def _findings(self, found: Review, is_idle: bool) -> h.Node:
        game, measures = found.game, {"wins": "Chances", "score": "Likely score"}
        plot = figure(
            "review",
            lambda: found.figure(self._measure),
            key=(self._saved, self._effort, self._measure),
            label="How the game stood as each round began",
            height=340,
        )
        can_look_closer = is_idle and self._effort * _CLOSER_LOOK <= MOST_EFFORT
        has_both = game.kind.name != "eye-spy" and len(game.seats) > 1
        return [
            self._proviso(found),
            h.div(".columns")[
                kit.panel("The decisions that cost most", self._advice(found)),
                h.div(".stack")[
                    kit.panel(
                        "The course of the game",
                        has_both and kit.tabs(measures, self._measure, self._set_measure, "Measure"),
                        plot,
                    ),
                    bool(found.accounts) and kit.panel("Luck and choices", self._accounts(found)),
                ],
            ],
            h.div(".row")[
                kit.button("Look closer", self._start, disabled=not can_look_closer),
                h.p(".small.muted.method")[
                    f"All figures are estimates from playouts, in which bots ({found.bots}; seed {found.seed}) play on "
                    "from that moment",
                    " until a forecast takes over" if found.is_forecast else "",
                    ". 95% intervals are in brackets. Advice uses only what that player could see. "
                    "A closer look takes about four times as long, and narrows the intervals",
                    " a little: most of the doubt is the forecast’s." if found.is_forecast else ".",
                ],
            ],
        ]

    def _proviso(self, found: Review) -> h.Node:
        game = found.game
        scores = [f"{self._name(seat)} scored {with_minus(str(score))}" for seat, score in game.scores.items()]
        on_the_table = f" On the table, {listed(scores)}." * game.is_over
        return bool(found.proviso) and kit.notice(f"{found.proviso}{on_the_table}")

    def _advice(self, found: Review) -> h.Node:
        seats = {seat: self._name(seat) for seat in self._people}
        mistakes = [mistake for mistake in found.errors if mistake.seat == self._seat]
        nothing = "The review found no move that did better than those played." if found.accounts else "None so far."
        nothing = nothing if self._seat else "Choose a player."
        return [
            len(seats) > 1 and kit.tabs(seats, self._seat, self._set_seat, "Players"),
            len(seats) > 1
            and not found.game.is_over
            and kit.notice("This game is not over, and advice may show a player’s secrets."),
            h.ol(".mistakes")[(self._mistake(found, mistake) for mistake in mistakes)] if mistakes else h.p[nothing],
        ]

    def _mistake(self, found: Review, mistake: Mistake) -> h.Node:
        game, (chance, low, high) = found.game, (100 * number for number in mistake.chance_lost)
        place = round_title(game, mistake.round) + (f" · {capitalised(mistake.phase)}" if mistake.round else "")
        also = game.kind.name != "eye-spy" and len(game.seats) > 1 and low > 0
        line = game.timeline.current.line()
        stand_in = line[game.timeline.nodes[mistake.moment].depth + 1].stand_in
        badges = [*[_doubt(mistake)] * (not mistake.is_clear), *[f"chosen by the {stand_in} bot"] * bool(stand_in)]
        return h.li[
            h.div(".row.spread")[
                h.h3[place, [[" ", kit.badge(badge)] for badge in badges]],
                kit.button("Try again", self._try_again, mistake),
            ],
            h.dl[
                h.dt["Played"],
                h.dd[_in_order(mistake.played, mistake.better)],
                h.dt["Better" if mistake.is_clear else "Perhaps"],
                h.dd[_in_order(mistake.better, mistake.played)],
                h.dt["Cost"],
                h.dd[
                    [self._amount(mistake.lost), " ", _UNITS[game.kind.name].name],
                    also and [" and ", with_interval(chance, low, high, "z.0f"), " points of winning chance"],
                    f", over {mistake.playouts:,} playouts of each." if mistake.playouts else ".",
                ],
                mistake.reason and [h.dt["Why"], h.dd[mistake.reason]],
            ],
        ]

    def _accounts(self, found: Review) -> h.Node:
        accounts, game = found.accounts, found.game
        parts = {"expected": "To be expected", "own_choices": "Own choices", "rivals_choices": "Rivals’ choices"}
        is_known = game.is_over or found.is_cut_short
        result = "Result, when decided" if found.is_cut_short else "Result" if is_known else "Likely result"
        parts |= {"luck": "Luck", "result": result}

        def cell(account: Account, part: str) -> h.Node:
            if part == "result" and is_known:
                return h.b[with_minus(f"{account.result.value * _UNITS[game.kind.name].scale:.0f}")]
            if part.endswith("choices") and not any(getattr(account, part)):
                return h.span(".muted")["As the bots play"]
            return self._amount(getattr(account, part), "" if part in ("expected", "result") else "+")

        rows = [
            [title, *(cell(account, part) for account in accounts)]
            for part, title in parts.items()
            if part != "rivals_choices" or len(accounts) > 1
        ]
        headings = [f"In {_UNITS[game.kind.name].name}", *(self._name(account.seat) for account in accounts)]
        basis = "by a forecast" if found.is_forecast else f"over {accounts[0].playouts:,} playouts"
        return [
            kit.data_table("Luck and choices", headings, rows, numbers=range(1, len(headings))),
            h.p(".small.muted")[
                f"Each choice is set against what the bots ({found.bots}) would have done, {basis}, so a plus means "
                "better play than theirs. ",
                "Each draw is set against others that might have come. What that leaves unexplained is shared "
                "between luck and the choices, by how uncertain each is."
                if found.is_forecast
                else "Luck is whatever the choices don’t explain.",
                game.kind.name == "sabbath-days"
                and " This split is rough: its playouts are short, and the intervals don’t allow for that.",
            ],
        ]

    def _amount(self, estimate: Estimate, sign: str = "") -> h.Node:
        assert self._game is not None
        unit = _UNITS[self._game.kind.name]
        value, low, high = (unit.scale * number for number in estimate)
        return with_interval(value, low, high, f"{sign}z{unit.style}")

    def _name(self, seat: str) -> str:
        return capitalised(seat_title(seat, self._game.names if self._game else None))

    def _start(self) -> None:
        game, people, effort = self._game, self._people, self._effort * _CLOSER_LOOK or 1
        assert game is not None

        self._early = early = list[Review]()

        def note(so_far: Review) -> None:
            early[:] = [so_far]

        def work(job: Job) -> Review | None:
            def report(done: int, steps: int) -> None:
                job.report(done / steps, f"Trying other moves: {done / steps:.0%}")

            try:
                return review(game, effort, seats=people, progress=report, stop=lambda: job.cancelled, found=note)
            except Stopped:
                return None

        def show(found: Review | None) -> None:
            if found:
                self._review, self._effort = found, effort
                if self._saved:
                    keep(self.app, self._saved, found, effort)

        self._job = self.app.start(work, show)

    def _open_record(self, upload: Upload) -> None:
        text = upload.text()
        with files.about(upload.name):
            self.app.open_game(self._replayed(text), "review")

    def _replayed(self, record: str) -> Game:
        try:
            return from_record(record)
        except BrokenRecord as broken:
            self.app.notify(f"{broken} The review is of the game up to there.", "warning")
            so_far: Game = broken.game
            return so_far

    def _try_again(self, mistake: Mistake) -> None:
        """In a copy, so that the game itself stays as it was played."""
        game = (self._review or self._early[0]).at(mistake.moment)
        bots = {seat: bot for seat, bot in (self._saved.bots if self._saved else {}).items() if seat != mistake.seat}
        offer(game, mistake.better_moves)
        origin = f"Try again: {mistake.better[0]}" + " …" * bool(mistake.better[1:])
        self.app.open_game(game, bots=bots, origin=origin)

    def _set_seat(self, seat: str) -> None:
        self._seat = seat

    def _set_measure(self, measure: Literal["wins", "score"]) -> None:
        self._measure = measure


def _about(saved: SavedGame) -> str:
    return " · ".join(filter(None, [saved.origin, saved.progress, saved.details]))


def _doubt(mistake: Mistake) -> str:
    return "may be chance" if mistake.playouts else "first look"


def _in_order(moves: Sequence[str], others: Sequence[str]) -> h.Node:
    """What the other play has too is in the background, and the rest is marked."""
    shared, lines = Counter(others), []
    for move in moves:
        shared[move] -= 1
        lines.append(h.span(".move.muted")[f"{move}."] if shared[move] >= 0 else h.span(".move")[h.mark[f"{move}."]])
    return lines
