"""Business and Admin for every clinic of an entered table: the bills, and what the players may say otherwise."""

from functools import partial
from typing import cast

import htpy as h

from clinicplay.clinic.model.people import figures_by_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.described import MOST_NEIGHBOURS
from clinicplay.clinic.rules.expenses import popularity_cost
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.words import capitalised, listed, with_minus
from clinicplay.pictures.clinic import pieces
from clinicplay.pictures.clinic.ledger import Entry, dated, entries
from clinicplay.public.game import Game
from clinicplay_widgets.components import counters
from clinicplay_widgets.components.clinic_table.accounts import dollars, final_scores, ledger_table
from clinicplay_widgets.components.editor.business import (
    Played,
    before_business,
    play_round_out,
    questions,
    refusal_as_placed,
)
from clinicplay_widgets.components.editor.clinic_form import ClinicForm
from clinicplay_widgets.components.editor.entered import Business, Version
from clinicplay_widgets.components.editor.table_editor import TableEditor
from clinicplay_widgets.components.table.log import event_line
from clinicplay_widgets.runtime import Job, kit, on_change

_PARTS = ("Move", "Patient Care", "Expenses", "Popularity", "Admin")


class Bills:
    def __init__(self, editor: TableEditor, form: ClinicForm) -> None:
        self._editor, self._app, self._table, self._form = editor, editor.app, editor.table, form
        self._asked: Version | None = None
        self._played: Played | None = None
        self._job: Job | None = None

    def begin(self) -> None:
        with self._editor.checking():
            before_business(self._table.now)
            self._played = None
            self._table.change(business=Business())
            self._app.focus(".my-table")

    def _catch_up(self) -> bool:
        """Whether what is on show is of the table as it now is. The planner may take seconds, so it is a job."""
        if (version := self._table.now) != self._asked:
            if self._job:
                self._job.abandon()
            self._asked = version
            self._job = self._app.start(lambda _: play_round_out(version), partial(self._take, version))
        return not (self._job and self._job.running)

    def _take(self, version: Version, played: Played) -> None:
        if version == self._table.now:
            self._table.change(business=played.business, amends=True)
            self._asked, self._played = self._table.now, played

    def render(self) -> h.Node:
        is_current, played = self._catch_up(), self._played
        back = kit.button("Back to the clinics", self._leave)
        if played is None:
            wait = h.p(role="status")["The round can’t be played out." if is_current else "Working out the bills…"]
            return kit.panel(None, wait, h.div[back])
        view, names = played.game.view(), played.game.names
        lines = {seat: entries(view, played.round, seat) for seat in played.game.seats}
        common = [entry.event for entry in next(iter(lines.values())) if entry.event.seat is None]
        own = {seat: [entry for entry in each if entry.event.seat] for seat, each in lines.items()}
        return h.div(".stack.bills", aria_busy=str(not is_current).lower())[
            counters.stylesheets(),
            kit.panel(
                f"Business and Admin of round {played.round}",
                self._summary(played, own),
                h.p(".small.muted")["The treatments and purchases are proposed. Change any that were made otherwise."],
                self._question(played) if played.asking else played.game.is_over and final_scores(view, names),
                h.div(".row")[
                    not (played.asking or played.game.is_over)
                    and kit.button(
                        f"Go on to round {played.round + 1}", self._go_on, primary=True, disabled=not is_current
                    ),
                    back,
                    not is_current and h.span(".muted", role="status")["Working…"],
                ],
            ),
            h.div(".grid")[(self._bill(played, seat, each) for seat, each in own.items())],
            bool(common)
            and kit.panel("The main board", self._dealt(), h.div[(event_line(event, names) for event in common)]),
        ]

    def _dealt(self) -> h.Node:
        parts = {"university": "the university", "queues": "the Notepad"}
        dealt = [title for key, title in parts.items() if not self._table.content.get(key)]
        said = f"You haven’t entered {listed(dealt, 'or')}, so these lines tell of pieces dealt at random."
        return bool(dealt) and kit.notice(said, "warning")

    def _summary(self, played: Played, own: dict[str, list[Entry]]) -> h.Node:
        state = cast(ClinicState, played.game.state)

        def row(seat: str) -> list[h.Node]:
            earned, paid = (
                sum(entry.event.changes.get("money", 0) for entry in own[seat] if entry.phase in phases)
                for phases in (("Patient Care",), ("Expenses", "Admin"))
            )
            player, who = state.players[seat], seat_title(seat, played.game.names)
            tracks = f"${player.money}", with_minus(player.popularity)
            reached = {entry.phase for entry in own[seat]}
            sums = dollars(earned) if reached else "–", dollars(-paid) if reached - {"Patient Care"} else "–"
            return [h.b[who], *sums, self._purchase(played, seat), *tracks]

        headings = "", "Earns", "Pays", "Buys", "Has", h.abbr(title="Popularity")["Pop."]
        return kit.data_table("Each clinic’s round", headings, map(row, own), numbers=range(1, 6))

    def _purchase(self, played: Played, seat: str) -> h.Node:
        part = f"{seat} Popularity"
        made = [move for move in played.business.moves.get(part, ()) if move.startswith("buy-popularity")]
        if not made or (state := played.began[part]).legal_moves()[0].verb != "buy-popularity":
            return made[0].split()[1] if made else "–"
        amounts = {str(move): f"{move[1]} (${popularity_cost(state, int(move[1]))})" for move in state.legal_moves()}
        label = f"Popularity that {seat_title(seat, played.game.names)} buys"
        return h.select(on_change(self._buy, part), aria_label=label)[kit.options(amounts, made[0])]

    def _question(self, played: Played) -> h.Node:
        game, part = played.game, played.asking
        task, number = game.state.prompt().task, len(played.business.moves.get(part, ()))

        def answer(move: Move) -> h.Node:
            if game.to_move == CHANCE and move[-1] in figures_by_name():
                title = capitalised(figures_by_name()[move[-1]].title)
                return counters.piece_button(
                    pieces.piece(move[-1]), title, title, self._answer, part, number, str(move), repeat=True
                )
            return kit.button(game.state.describe(move), self._answer, part, number, str(move))

        who = "At your table" if game.to_move == CHANCE else seat_title(game.to_move or "", game.names)
        asked = f"{who}, {task}." + f" Which came out? (Draw {number + 1})" * (game.to_move == CHANCE)
        return [h.p(role="status")[h.b[asked]], h.div(".piece-buttons")[map(answer, game.legal_moves())]]

    def _bill(self, played: Played, seat: str, lines: list[Entry]) -> h.Node:
        game, business, care = played.game, played.business, f"{seat} Patient Care"
        player, who = cast(ClinicState, game.state).players[seat], seat_title(seat, game.names)
        money = player.money - sum(entry.event.changes.get("money", 0) for entry in lines)
        walks = [
            e.event for e in dated(game.view()) if (e.round, e.phase, e.event.seat) == (played.round, "Move", seat)
        ]
        is_planned = business.planned.get(seat) if f"{seat} Move" in played.began else None
        return h.section(".panel.stack", aria_label=f"The bill of {who}")[
            h.h2[who],
            _assumed(game, seat),
            is_planned is not None
            and kit.checkbox(
                "The planner makes this Move",
                is_planned,
                on_change(self._plan, seat),
                aria_label=f"Plan the Move of {who}",
            ),
            is_planned and h.details(data_key=seat)[h.summary["Its walks"], (event_line(e, game.names) for e in walks)],
            is_planned is False and self._as_placed(played.began[f"{seat} Move"], seat, business),
            played.asking == f"{seat} Move"
            and h.div[kit.button("Answer the question above", self._app.focus, ".bills > .panel", primary=True)],
            ledger_table(lines, money, game.names),
            care in played.began
            and len(played.began[care].legal_moves()) > 1
            and h.div(".row")[
                kit.button(
                    "Choose the treatments", self._treat, seat, True, aria_label=f"Choose the treatments of {who}"
                ),
                care in business.by_hand and kit.button("Use the best", self._treat, seat, False),
            ],
        ]

    def _as_placed(self, state: ClinicState, seat: str, business: Business) -> h.Node:
        def count(name: str, room: str, asked: str) -> h.Node:
            number, wiring = business.counts.get(seat, {}).get(name, []).count(room), (self._count, seat, name, room)
            label = f"{asked}: {room} of {seat_title(seat)}"
            return counters.stepper(label, number, *wiring, most=MOST_NEIGHBOURS, shown=f"{room}: {asked}")

        # Only an expansion makes Move cost Popularity.
        tracks = {"time": "Time after Move"} | ({"popularity": "Popularity after Move"} if state.expansions else {})
        return [
            h.p(".small")["Everyone stands where you put them."],
            h.div(".row.as-placed")[(self._form.track(seat, *each) for each in tracks.items())],
            [count(*each) for each in questions(state, seat)],
        ]

    def _count(self, seat: str, name: str, room: str, by: int) -> None:
        business = self._changed(seat, "Patient Care")
        rooms = business.counts.setdefault(seat, {}).setdefault(name, [])
        rooms[:] = [other for other in rooms if other != room] + [room] * (rooms.count(room) + by)
        self._table.change(business=business)

    def _changed(self, seat: str = "", since: str = _PARTS[0]) -> Business:
        """A copy to change. What a `seat` did from that part on is to be decided afresh."""
        business = (self._table.now.business or Business()).model_copy(deep=True)
        for phase in _PARTS[_PARTS.index(since) :]:
            business.moves.pop(f"{seat} {phase}", None)
        return business

    def _answer(self, part: str, number: int, move: str) -> None:
        business = self._changed()
        business.moves[part] = [*business.moves.get(part, [])[:number], move]
        self._table.change(business=business)

    def _buy(self, part: str, move: str) -> None:
        self._answer(part, 0, move)

    def _plan(self, seat: str, is_planned: bool) -> None:
        began = self._played and self._played.began.get(f"{seat} Move")
        if began and not is_planned and (refusal := refusal_as_placed(began)):
            raise refusal._replace(reason=f"{refusal.reason} Go back to the clinics to place everyone.").error()
        business = self._changed(seat)
        business.planned[seat] = is_planned
        self._table.change(business=business)

    def _treat(self, seat: str, is_by_hand: bool) -> None:
        business, part = self._changed(seat, "Patient Care"), f"{seat} Patient Care"
        business.by_hand = [other for other in business.by_hand if other != part] + [part] * is_by_hand
        self._table.change(business=business)
        self._app.focus(".bills > .panel")

    def _leave(self) -> None:
        self._table.change(business=None)

    def _go_on(self) -> None:
        if self._played and self._catch_up():
            game = self._played.game
            times = {seat: player.time for seat, player in cast(ClinicState, game.state).players.items()}
            self._table.change(game.table(), business=None, pays=True, receipts=[], times=times)
            self._editor.turn_to("p1")
            self._app.notify(f"Round {self._played.round + 1}: add only what is built, hired, admitted and drawn.")


def _assumed(game: Game, seat: str) -> h.Node:
    """What a bill rests on that nobody entered. The actions and the cars' places have no part in one."""
    said = [
        event.sentence(game.names)
        for event in game.view().log
        if event.seat == seat and event.facts.get("assumed") and not event.facts.keys() & {"actions", "places"}
    ]
    return bool(said) and kit.notice(h.div(".small")[(h.div[each] for each in said)], "warning")
