"""Expenses, and Gain Popularity (PAY-1 to PAY-7, POP-1)."""

from collections.abc import Iterable
from dataclasses import dataclass

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import ORDERLY, Figure, Line
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Verb, number
from clinicplay.clinic.model.tiles import GARDEN, OPERATING_ROOM, SUPPLY_ROOM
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
    return grouped((f, salary) for f in player.people if (salary := f.role.salary(state, player, f)))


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


def other_expenses(state: ClinicState, player: Player) -> list[Line]:
    asking = state.expansions.using[Expansion.other_expenses]
    return [line for expansion in asking for line in expansion.other_expenses(state, player)]


def bill(state: ClinicState, player: Player) -> list[Line]:
    """Everything that Expenses would ask of the clinic as it stands."""
    return [*salaries(state, player), *upkeep(state, player), *other_expenses(state, player)]


def total(lines: Iterable[Line]) -> int:
    return sum(line.amount for line in lines)


def pay(state: ClinicState, player: Player, rule: str, wording: str, due: int, what: str, ruling: str = "") -> int:
    """PAY-6: from this round's income first, then from savings. Returns what is still owed."""
    paid = min(due, player.money)
    player.income = max(0, player.income - paid)
    short = ", and is ${short} short." if paid < due else "."
    state.adjust(rule, player, wording + short, money=-paid, under=ruling, what=what, short=due - paid)
    return due - paid


def pay_salaries(state: ClinicState, player: Player) -> int:
    wages = salaries(state, player)
    return sum(pay(state, player, line.rule, "{who} pays ${money} to {what}", line.amount, line.what) for line in wages)


def pay_upkeep(state: ClinicState, player: Player) -> int:
    lines = upkeep(state, player)
    items = ", ".join(f"${line.amount} for {line.what}" for line in lines if line.rule == "PAY-4") or "nothing built"
    if lines and lines[-1].rule == "PAY-5":
        wording = "{who} saves ${saved} of upkeep with {what}."
        state.announce("PAY-5", player, wording, saved=-lines[-1].amount, what=lines[-1].what)
        items += f", less ${-lines[-1].amount}"
    return pay(state, player, "PAY-4", "{who} pays ${money} of upkeep ({what})", total(lines), items)


def pay_expenses(state: ClinicState, seat: str) -> None:
    settle_the_bill(state, state.players[seat])


@revisable
def settle_the_bill(state: ClinicState, player: Player) -> None:
    owed = pay_salaries(state, player) + pay_upkeep(state, player)
    for line in other_expenses(state, player):
        owed += pay(state, player, line.rule, "{who} pays ${money} for {what}", line.amount, line.what, line.ruling)
    if owed:
        # PAY-7: Popularity pays the rest, down to 0. Nobody is dismissed.
        penalty = owed * state.rules.unpaid_upkeep_penalty
        lost = min(penalty, max(0, player.popularity))
        wording = "{who} still owes ${unpaid}, and " + ("loses {popularity} Popularity." if lost else "loses nothing.")
        if lost < penalty:
            wording += " What Popularity above 0 can't cover is forgiven."
        state.adjust("PAY-7", player, wording, popularity=-lost, unpaid=owed)


def most_popularity(state: ClinicState, player: Player) -> int:
    """POP-1: only what is left of this round's income buys Popularity."""
    return player.income // state.rules.popularity_price


def popularity_cost(state: ClinicState, points: int) -> int:
    return points * state.rules.popularity_price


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
        cost = popularity_cost(state, int(points))
        wording = "{who} buys {popularity} Popularity for ${money}" if cost else "{who} buys no Popularity"
        wording += ", and saves the ${left} of income left." if player.income > cost else "."
        state.adjust("POP-1", player, wording, money=-cost, popularity=int(points), left=player.income - cost)
        player.income = 0

    def describe(self, state: ClinicState, player: Player, points: str) -> str:
        cost = popularity_cost(state, int(points))
        return f"Buy {points} Popularity (${cost})" if cost else "Buy no Popularity"


@dataclass(slots=True)
class BuyingPopularity(Decision):
    verbs = (BuyPopularity(),)

    def prompt(self, state: ClinicState) -> Prompt:
        income, each = state.players[self.seat].income, state.rules.popularity_price
        return Prompt("POP-1", f"buy Popularity at ${each} a point, from the ${income} left of this round's income")
