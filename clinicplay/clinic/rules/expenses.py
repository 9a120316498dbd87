"""Expenses, and Gain Popularity (PAY-1 to PAY-7, POP-1)."""

from collections.abc import Iterable
from dataclasses import dataclass

from clinicplay.clinic.model.people import ORDERLY, Figure, Line, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Do, Verb, Words, number
from clinicplay.clinic.model.tiles import GARDEN, OPERATING_ROOM, SUPPLY_ROOM
from clinicplay.clinic.rules.move import absence
from clinicplay.clinic.rules.parking import leave_the_game
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.state import Prompt
from clinicplay.core.words import counted


def grouped(items: Iterable[tuple[Figure, tuple[str, int]]]) -> list[Line]:
    """One line for each sort of figure, from each figure's rule and amount."""
    groups: dict[tuple[str, str], list[int]] = {}
    for figure, (rule, amount) in items:
        groups.setdefault((rule, figure.title), []).append(amount)
    return [
        Line(rule, counted(len(amounts), title, "orderlies" if title == "orderly" else ""), sum(amounts))
        for (rule, title), amounts in groups.items()
    ]


def salaries(state: ClinicState, player: Player) -> list[Line]:
    staff = [figure for figure in player.people if figure.role.is_staff]
    return grouped((figure, figure.role.salary(state, player, figure)) for figure in staff)


def upkeep(state: ClinicState, player: Player) -> list[Line]:
    """PAY-4, with the orderlies' discount (PAY-5) as a last, negative line."""
    rules, layout = state.rules, player.layout
    used = {room for room in player.treated_in if layout.tiles[room] == OPERATING_ROOM}
    lines = [
        Line("PAY-4", counted(count, noun, plural), count * each)
        for count, noun, plural, each in [
            (len(layout.modules), "module", "", rules.module_upkeep),
            (len(layout.spaces_with(GARDEN)), "garden", "", rules.garden_upkeep),
            (len(used), "operating room used", "operating rooms used", rules.operating_room_upkeep),
        ]
        if count
    ]
    if orderlies := sum(layout.tiles.get(orderly.place) == SUPPLY_ROOM for orderly in player.every(ORDERLY)):
        what = counted(orderlies, "orderly in a supply room", "orderlies in supply rooms")
        lines.append(Line("PAY-5", what, -min(total(lines), orderlies * rules.orderly_discount)))
    return lines


def bill(state: ClinicState, player: Player) -> list[Line]:
    """Everything that Expenses would ask of the clinic as it stands."""
    others = [line for plug in state.expansions for line in plug.other_expenses(state, player)]
    return [*salaries(state, player), *upkeep(state, player), *others]


def total(lines: Iterable[Line]) -> int:
    return sum(line.amount for line in lines)


def pay(state: ClinicState, player: Player, rule: str, wording: str, amount: int, what: str = "") -> None:
    """PAY-6: from this round's income first, then from savings."""
    player.income = max(0, player.income - amount)
    state.tell(rule, player, wording, money=-amount, what=what)


def pay_expenses(state: ClinicState, seat: str) -> None:
    player = state.players[seat]
    if total(wages := salaries(state, player)) > player.money:
        state.then(Dismissing(seat), Do(pay_expenses, seat))
        return
    for line in wages:
        pay(state, player, line.rule, "{who} pays ${money} to {what}.", line.amount, line.what)
    lines = upkeep(state, player)
    if lines and lines[-1].rule == "PAY-5":
        wording = "{who} saves ${saved} of upkeep with {what}."
        state.tell("PAY-5", player, wording, saved=-lines[-1].amount, what=lines[-1].what)
    due = total(lines)
    paid = min(due, player.money)
    items = ", ".join(f"${line.amount} for {line.what}" for line in lines if line.rule == "PAY-4") or "nothing built"
    saved = f", less ${-lines[-1].amount}" if lines and lines[-1].rule == "PAY-5" else ""
    pay(state, player, "PAY-4", "{who} pays ${money} of upkeep ({what}).", paid, items + saved)
    if paid < due:
        wording = "{who} leaves ${unpaid} of upkeep unpaid, and loses {popularity} Popularity."
        state.tell(
            "PAY-7", player, wording, popularity=(paid - due) * state.rules.unpaid_upkeep_penalty, unpaid=due - paid
        )
    for plug in state.expansions:
        plug.expenses_paid(state, player)


class Dismiss(Verb):
    usage = "dismiss WHO PLACE"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return dict.fromkeys((figure.name, figure.place) for figure in player.people if figure.role.is_staff)

    def refusal(self, state: ClinicState, player: Player, name: str, place: str) -> Refusal | None:
        figure = next(player.named(name, place), None)
        if figure is None:
            return absence(player, name, place, "PAY-7")
        return None if figure.role.is_staff else Refusal("PAY-7", "Only employees can be dismissed.")

    def play(self, state: ClinicState, player: Player, name: str, place: str) -> None:
        state.finish_step()
        figure = next(player.named(name, place))
        state.tell("PAY-7", player, "{who} can't pay the salaries, and dismisses the {name}.", name=figure.title)
        leave_the_game(state, player, figure)

    def describe(self, state: ClinicState, player: Player, name: str, place: str) -> str:
        return f"Dismiss the {next(player.named(name, place)).title} {at(place)}"


@dataclass(slots=True)
class Dismissing(Decision):
    verbs = (Dismiss(),)

    def prompt(self, state: ClinicState) -> Prompt:
        player = state.players[self.seat]
        return Prompt(
            "PAY-7", f"dismiss someone: salaries are ${total(salaries(state, player))}, with ${player.money} to pay"
        )


def most_popularity(state: ClinicState, player: Player) -> int:
    """POP-1: only what is left of this round's income buys Popularity."""
    return player.income // state.rules.popularity_price


class BuyPopularity(Verb):
    usage = "buy-popularity POINTS"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        return [Move((self.word, str(points))) for points in range(most_popularity(state, player) + 1)]

    def refusal(self, state: ClinicState, player: Player, points: str) -> Refusal | None:
        if number(points) <= (most := most_popularity(state, player)):
            return None
        return Refusal(
            "POP-1", f"Savings can't buy Popularity. The ${player.income} left of this round's income buys {most}."
        )

    def play(self, state: ClinicState, player: Player, points: str) -> None:
        state.finish_step()
        cost = int(points) * state.rules.popularity_price
        wording = "{who} buys {popularity} Popularity for ${money}" if cost else "{who} buys no Popularity"
        wording += ", and saves the ${left} of income left." if player.income > cost else "."
        state.tell("POP-1", player, wording, money=-cost, popularity=int(points), left=player.income - cost)
        player.income = 0

    def describe(self, state: ClinicState, player: Player, points: str) -> str:
        cost = int(points) * state.rules.popularity_price
        return f"Buy {points} Popularity (${cost})" if cost else "Buy no Popularity"


@dataclass(slots=True)
class BuyingPopularity(Decision):
    verbs = (BuyPopularity(),)

    def prompt(self, state: ClinicState) -> Prompt:
        income, each = state.players[self.seat].income, state.rules.popularity_price
        return Prompt("POP-1", f"buy Popularity at ${each} a point, from the ${income} left of this round's income")
