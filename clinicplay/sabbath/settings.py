"""The rule sets and the options of both games. The settings of the combat are common to the two (ES-1, ES-A20)."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, field_serializer, field_validator, model_validator

from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet, setting
from clinicplay.core.state import REVISION, Options
from clinicplay.core.watched import is_ours
from clinicplay.sabbath.ability import ABILITIES, register_ability
from clinicplay.sabbath.cards import LARGEST_DECK, MOST_POWER, Card, read_cards

Power = Annotated[int, Field(ge=0, le=MOST_POWER)]
Steps = Annotated[int, Field(ge=1, le=10)]


class CombatRules(RuleSet):
    doctor_power: Power = setting(
        5,
        "The Doctor's power",
        "SD-A1",
        note="Expert bots find The Sabbath Days even at 6, if a card used for its ability also adds its power.",
    )
    sabbath_power: Power = setting(5, "Sabbath's power", "SD-27")
    die_sides: Annotated[int, Field(ge=2, le=20)] = setting(
        10, "Sides of the die", "SD-11", note="Its top face does what the rules say of a 10."
    )
    cards_drawn: Annotated[int, Field(ge=0, le=20)] = setting(3, "Cards drawn each turn", "SD-7")
    hand_limit: Annotated[int, Field(ge=0, le=20)] = setting(9, "Hand limit", "SD-8")
    tie: Literal["reroll", "doctor", "sabbath", "lost", "carried"] = setting(
        "reroll",
        "When the scores are tied",
        "SD-A3",
        choices={
            "reroll": "Both roll again",
            "doctor": "The Doctor wins",
            "sabbath": "Sabbath wins",
            "lost": "Nobody wins; the artifact is lost",
            "carried": "Nobody wins; the artifact is carried over",
        },
        note="If nobody wins, nobody takes damage, and in Eye Spy nobody retreats.",
    )
    damage: Literal["score", "count", "no-die", "cards"] = setting(
        "score",
        "What the winner discards",
        "SD-A4",
        choices={
            "score": "Power to match the loser's whole score",
            "count": "As many cards as the loser's score",
            "no-die": "Power to match the loser's score less the die",
            "cards": "Power to match the loser's cards",
        },
    )
    ability_adds_power: bool = setting(False, "A card used for its ability also adds its power", "SD-A9")

    def leader_power(self, leader: Card) -> int:
        """The leader card's, unless the setting was entered."""
        key = f"{leader.deck}_power"
        power: int = getattr(self, key)
        default = CombatRules.model_fields[key].default
        if default not in (power, leader.power) and power != leader.power:
            raise BadInput(f"{key} is {power}, but the card list gives that leader {leader.power}. Change only one.")
        return power if self.was_entered(key) else leader.power


class SabbathDaysRules(CombatRules):
    laying: Literal["open", "secret", "doctor-first", "sabbath-first"] = setting(
        "open",
        "How cards are laid",
        "SD-A2",
        choices={
            "open": "Openly and in turns, the trailing side first",
            "secret": "In secret, and shown together",
            "doctor-first": "Once each, the Doctor first",
            "sabbath-first": "Once each, Sabbath first",
        },
    )
    artifacts_left_out: Annotated[int, Field(ge=0, le=LARGEST_DECK)] = setting(
        0, "Artifacts left out", "SD-28", note="For a shorter game. One is always played for."
    )
    stop_at_clinch: bool = setting(False, "Stop once a side can't be caught", "SD-A18")


class EyeSpyRules(CombatRules):
    reaching: Literal["end-of-turn", "unguarded-entry", "entry"] = setting(
        "unguarded-entry",
        "The Doctor has reached the Cloister Room",
        "ES-A1",
        choices={
            "unguarded-entry": "As he enters, unless Sabbath is there",
            "end-of-turn": "If he is in it after Sabbath's move and any fight",
            "entry": "As he enters, whoever is there",
        },
    )
    guard_must_be_beaten: bool = setting(
        True,
        "A fight in the Cloister Room must be won, not merely outlasted",
        "ES-A1",
        note="Part of the first reading above. It matters only after a tie that nobody wins, or a blocked retreat.",
    )
    retreat: Literal["straight", "edge", "home"] = setting(
        "straight",
        "A retreat goes",
        "ES-A2",
        choices={
            "straight": "Along the column, and maybe off the board",
            "edge": "Along the column, but stops at the edge",
            "home": "Towards the home room, and stops there",
        },
    )
    tardis_cards: Literal["rooms-stay", "vehicles-go", "all-go"] = setting(
        "rooms-stay",
        "TARDIS cards left out",
        "ES-A3",
        choices={
            "rooms-stay": "The two vehicles and the Force Fields",
            "vehicles-go": "Only the two vehicles",
            "all-go": "All with TARDIS in their name",
        },
    )
    turn_limit: Annotated[int, Field(ge=1, le=2000)] = setting(200, "Turn limit (a house rule)", "ES-A6")
    out_of_time: Literal["draw", "sabbath"] = setting(
        "draw", "At the turn limit", "ES-A6", choices={"draw": "The game is a draw", "sabbath": "Sabbath wins"}
    )
    forced_moves: bool = setting(False, "A pawn must move if it can", "ES-A6")
    room_placing: Literal["fixed", "chosen"] = setting(
        "fixed",
        "The six named rooms",
        "ES-A13",
        choices={"fixed": "Stand in their usual pattern", "chosen": "Are placed by the players"},
    )
    room_row: Annotated[int, Field(ge=2, le=15)] = setting(
        2, "Row of the usual pattern of rooms", "ES-A13", note="Four rooms are on this row, and two on the one below."
    )
    board_size: Annotated[int, Field(ge=4, le=16)] = setting(10, "Squares along each side of the board", "ES-3")
    steps: Steps = setting(1, "Steps on a roll of 1 to 9", "ES-14")
    steps_on_ten: Steps = setting(2, "Steps on a roll of 10", "ES-15")
    teleports: bool = setting(False, "Optional rule: room cards teleport the Doctor", "ES-28")
    jettison: bool = setting(False, "Optional rule: Desperate Action jettisons rooms", "ES-29")
    jettisoned_rooms: Annotated[int, Field(ge=1, le=100)] = setting(25, "Rooms jettisoned", "ES-29")

    @property
    def must_beat_the_guard(self) -> bool:
        return self.guard_must_be_beaten and self.reaching == "unguarded-entry"

    @model_validator(mode="after")
    def _rooms_fit(self) -> Self:
        if self.room_row >= self.board_size:
            raise ValueError(f"room_row must be below the Cloister Room's row, {self.board_size}.")
        return self


class CardOptions(Options):
    abilities: tuple[str, ...] = ()
    """The names of the user's own. Classes may be given, and each name carries its class (`AbilityName`)."""
    cards: str | None = None
    """The text of a card list, in place of the rulebook's."""

    @field_validator("abilities", mode="plain")
    @classmethod
    def _known(cls, given: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(register_ability, given if isinstance(given, list | tuple) else [given])))

    @model_validator(mode="after")
    def _with_every_ability_used(self) -> Self:
        """A card list may name one that was registered earlier. A record and a worker need it all the same."""
        used = (card.ability for card in read_cards(self.cards, self.revision).cards.values() if card.ability)
        if more := [
            name for name in dict.fromkeys(used) if name not in self.abilities and not is_ours(type(ABILITIES[name]))
        ]:
            self.__dict__["abilities"] = (*self.abilities, *map(register_ability, more))
        return self

    @field_serializer("abilities")
    def _plain_names(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(str, names))

    @field_validator("cards")
    @classmethod
    def _readable(cls, text: str | None, given: ValidationInfo) -> str | None:
        read_cards(text, given.data.get("revision", REVISION))
        return text

    def with_leaders(self, rules: CombatRules, keys: Collection[str]) -> Self:
        """With the cards of the leaders whose settings are among `keys` at the power that the settings give."""
        cards = read_cards(self.cards, self.revision)
        powers = {
            card.id: getattr(rules, key) for deck, card in cards.leaders.items() if (key := f"{deck}_power") in keys
        }
        return self.model_copy(update={"cards": cards.text(powers)}) if self.cards and powers else self
