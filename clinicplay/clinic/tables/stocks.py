"""The keys for what the built-in expansions keep on and beside the main board, and what stands if they are left out."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from clinicplay.clinic.expansions.disgruntled_patients import DisgruntledPatients, Reserve
from clinicplay.clinic.expansions.little_blue_pills import ELDER, Cabinet, LittleBluePills, Pills
from clinicplay.clinic.expansions.medical_capsules import Capsules, MedicalCapsules, Pharmacy
from clinicplay.clinic.expansions.zombies import Horde, Zombies
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.file import Names
from clinicplay.clinic.positions.words import one_by_one, word_for
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.errors import BadInput
from clinicplay.core.files import validated
from clinicplay.core.tables import Content, Count, Entry, assumption
from clinicplay.core.words import counted, fold, listed, understood


class Stock(Entry):
    """One expansion's keys. They are read once every clinic stands and the queues are set."""

    expansion: ClassVar[str]

    def set_out(self, state: ClinicState) -> None:
        raise NotImplementedError

    @classmethod
    def written(cls, state: ClinicState) -> Content:
        raise NotImplementedError

    @classmethod
    def after_an_edit(cls, before: ClinicState, state: ClinicState, given: Mapping[str, Any]) -> Content:
        """Its keys, once the rest of the main board has been edited."""
        return cls.written(state) | dict(given)


class _Disgruntled(Stock):
    expansion = DisgruntledPatients.name
    disgruntled_reserve: Annotated[Count, Field(le=99)] | None = None

    def set_out(self, state: ClinicState) -> None:
        if (left := self.disgruntled_reserve) is None:
            people = (figure for player in state.players.values() for figure in player.people)
            came_back = sum(figure.name == "disgruntled-patient" and not figure.service for figure in people)
            left = max(0, state.part(Reserve).figures - came_back)
            state.log.append(assumption(None, "the reserve has {left}.", left=counted(left, "Disgruntled Patient")))
        state.put(Reserve(left))

    @classmethod
    def written(cls, state: ClinicState) -> Content:
        return {"disgruntled_reserve": state.part(Reserve).figures}


class _Pills(Stock):
    expansion = LittleBluePills.name
    elder_reserve: Count | None = None
    time_capsules: Annotated[list[Annotated[Count, Field(ge=1)]], Field(max_length=4)] | None = None
    popularity_elders: Annotated[dict[Count, Names], Field(max_length=2)] | None = None
    """Each space that still has its Elder, with the seats that have got there, in order."""

    def set_out(self, state: ClinicState) -> None:
        waiting = self._on_the_popularity_track(state)
        state.put(Pills(self._in_reserve(state, len(waiting)), self._on_the_time_track(state), waiting))

    def _on_the_popularity_track(self, state: ClinicState) -> tuple[tuple[int, tuple[str, ...]], ...]:
        rules: Any = state.rules
        spaces = rules.elder_popularity_spaces[: rules.lively_elders]
        if self.popularity_elders is not None:
            if not self.popularity_elders.keys() <= set(spaces):
                raise BadInput(f"popularity_elders: the Elders wait on {listed(spaces)} (LBP-3).")
            return tuple(
                (space, tuple(dict.fromkeys(understood("seat", s, state.seats, "popularity_elders") for s in seats)))
                for space, seats in self.popularity_elders.items()
            )
        ahead = sorted(state.in_turn_order(), key=lambda player: -player.popularity)
        spaces = [space for space in spaces if ahead[-1].popularity < space]
        wording = (
            "a Lively Elder waits on Popularity {spaces}." if spaces else "no Elder waits on the Popularity track."
        )
        state.log.append(assumption(None, wording, spaces=spaces))
        return tuple((space, tuple(each.seat for each in ahead if each.popularity >= space)) for space in spaces)

    def _on_the_time_track(self, state: ClinicState) -> tuple[int, ...]:
        rules: Any = state.rules
        left = state.table_size - sum(player.part(Cabinet).has_capsule for player in state.players.values())
        if self.time_capsules is None:
            wording = "Time {space} has {capsules}."
            capsules = counted(left, "blue capsule")
            state.log.append(assumption(None, wording, space=rules.blue_capsule_start, capsules=capsules))
            return (rules.blue_capsule_start,) * left
        if len(self.time_capsules) > state.table_size:
            raise BadInput("time_capsules: the game has one blue capsule for each player (LBP-4).")
        return tuple(sorted(self.time_capsules))

    def _in_reserve(self, state: ClinicState, on_the_track: int) -> int:
        if self.elder_reserve is not None:
            return self.elder_reserve
        rules: Any = state.rules
        queueing = _queueing_elders(state)
        admitted = sum(len(player.every(ELDER)) for player in state.players.values())
        if queueing + admitted > rules.lively_elders:
            raise BadInput(f"people: the game has only {counted(rules.lively_elders, ELDER.title)} (LBP-1).")
        left = max(0, rules.lively_elders - queueing - max(len(rules.elder_popularity_spaces), on_the_track + admitted))
        state.log.append(assumption(None, "the reserve has {left}.", left=counted(left, ELDER.title)))
        return int(left)

    @classmethod
    def written(cls, state: ClinicState) -> Content:
        elders, capsules, waiting = state.part(Pills)
        on_the_track = {str(space): list(seats) for space, seats in waiting}
        return {"elder_reserve": elders, "time_capsules": list(capsules), "popularity_elders": on_the_track}

    @classmethod
    def after_an_edit(cls, before: ClinicState, state: ClinicState, given: Mapping[str, Any]) -> Content:
        left = max(0, state.part(Pills).elders + _queueing_elders(before) - _queueing_elders(state))
        return cls.written(state) | {"elder_reserve": left} | dict(given)


def _queueing_elders(state: ClinicState) -> int:
    return sum(queue.count(ELDER.name) for queue in state.queues.values())


class _Capsules(Stock):
    expansion = MedicalCapsules.name
    capsule_display: Names | None = None
    capsule_bag: Annotated[dict[str, Count], Field(max_length=4)] | None = None

    def set_out(self, state: ClinicState) -> None:
        rules: Any = state.rules
        display = self._display()
        if len(display) > (most := state.table_size + rules.spare_capsules_on_display):
            raise BadInput(f"capsule_display: it holds {counted(most, 'capsule')} at most (CAP-5).")
        out = [*display, *(colour for player in state.players.values() for colour in player.part(Capsules).colours)]
        whole = dict(zip(COLOURS, rules.capsule_bag(state.table_size), strict=True))
        if self.capsule_bag is not None:
            bag = dict.fromkeys(whole, 0) | {_colour(each, "capsule_bag"): n for each, n in self.capsule_bag.items()}
        else:
            bag = {colour: number - out.count(colour) for colour, number in whole.items()}
            for colour in (colour for colour, left in bag.items() if left < 0):
                key = "capsule_display" if colour in display else "capsules"
                raise BadInput(f"{key}: this game has only {counted(whole[colour], f'{colour} capsule')} (CAP-4).")
            state.log.append(assumption(None, "the capsule bag holds every capsule that isn't on the table."))
        state.put(Pharmacy(bag, tuple(sorted(display, key=COLOURS.index))))
        if self.capsule_display is None:
            state.log.append(assumption(None, "the capsules on display are dealt."))
            state.then(*MedicalCapsules().first_draws(state) or ())

    @classmethod
    def written(cls, state: ClinicState) -> Content:
        bag, display = state.part(Pharmacy)
        return {"capsule_display": list(display), "capsule_bag": dict(bag)}

    @classmethod
    def after_an_edit(cls, before: ClinicState, state: ClinicState, given: Mapping[str, Any]) -> Content:
        bag, old = state.part(Pharmacy)
        keys = {"capsule_display": given.get("capsule_display", list(old))}
        new = validated(cls, keys)._display()
        bag = {colour: max(0, left + old.count(colour) - new.count(colour)) for colour, left in bag.items()}
        return keys | {"capsule_bag": given.get("capsule_bag", bag)}

    def _display(self) -> list[str]:
        return [_colour(each, "capsule_display") for each in one_by_one(self.capsule_display or [])]


class _Zombies(Stock):
    expansion = Zombies.name
    zombie_reserve: Count | None = None

    def set_out(self, state: ClinicState) -> None:
        if self.zombie_reserve is not None:
            state.put(Horde(self.zombie_reserve))
        else:
            state.log.append(
                assumption(None, "the reserve has {left}.", left=counted(state.part(Horde).left, "zombie"))
            )

    @classmethod
    def written(cls, state: ClinicState) -> Content:
        return {"zombie_reserve": state.part(Horde).left}


def _colour(typed: str, key: str) -> str:
    return word_for(fold(typed).removesuffix("s").removesuffix("capsule"), "colour", COLOURS, key)


STOCKS: tuple[type[Stock], ...] = (_Pills, _Disgruntled, _Capsules, _Zombies)


def stocks_in(state: ClinicState) -> list[type[Stock]]:
    return [stock for stock in STOCKS if state.plays(stock.expansion)]


def keys_of_stocks(stocks: Iterable[type[Stock]]) -> dict[str, str]:
    """Each with its expansion."""
    return {key: stock.expansion for stock in stocks for key in stock.model_fields}


def read_stock(state: ClinicState, stock: type[Stock], given: Mapping[str, Any]) -> None:
    validated(stock, {key: given[key] for key in stock.model_fields if key in given}).set_out(state)


def written_stocks(state: ClinicState) -> Content:
    return {key: value for stock in stocks_in(state) for key, value in stock.written(state).items()}
