"""The keys of a Doctor Who table file. Cards are given by their names or ids."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.tables import Count, Entry, PlayerName, Whole, body_of, located, section
from clinicplay.core.words import understood
from clinicplay.sabbath.cards import DOCTOR, HIDDEN, LARGEST_DECK, SABBATH

SEATS = (DOCTOR, SABBATH)
_BY_SEAT = {"hands": "hand", "discards": "discards", "artifacts": "artifacts", "pawns": "pawn", "names": "name"}
"""As views and edits have them."""


def _as_unknown_cards(value: object) -> object:
    if type(number := files.as_amount(value)) is not int:
        return files.as_list(value)
    if not 0 <= number <= LARGEST_DECK:
        raise ValueError(f"a number of cards is from 0 to {LARGEST_DECK}, not {number}.")
    return [HIDDEN.id] * number


Words = Annotated[list[str], Field(fail_fast=True, max_length=LARGEST_DECK), BeforeValidator(files.as_list)]
Pile = Annotated[list[str], Field(fail_fast=True, max_length=LARGEST_DECK), BeforeValidator(_as_unknown_cards)]
"""A card that isn't known is "?". A number is so many of those."""
Faces = Annotated[
    list[Annotated[Whole, Field(ge=1)]],
    Field(fail_fast=True, max_length=99),
    BeforeValidator(lambda faces: faces if isinstance(faces, list) else [faces]),
]


class SideEntry(Entry):
    name: PlayerName = ""
    hand: Pile | None = Field(None, description="Its cards, or how many.")
    discards: Pile | None = Field(None, description="Its cards, or how many.")
    dice: Faces = Field([], description="This turn's roll in the challenge or fight.")
    laid: Words = Field([], description="The cards laid in this turn.")
    used: Words = Field([], description="The cards whose ability was used in this turn.")
    added: Annotated[Whole, Field(ge=-9999, le=9999)] | None = Field(None, description="Left out, what is laid.")
    shown: Words = Field([], description="The cards that both sides saw go into the hand.")
    top: Words = Field([], description="The next cards of the deck, if the side has looked at them.")
    drawn: Count | None = Field(None, description="How many cards have left the deck, which keys the luck to come.")


class DaysSide(SideEntry):
    artifacts: Pile | None = Field(None, description="Those won, or how many.")
    chosen: Words = Field([], description="The cards of the hand that are picked in secret.")


class EyeSpySide(SideEntry):
    pawn: str | None = Field(None, description="Its square.")
    movement: Annotated[Whole, Field(ge=1)] | None = Field(None, description="This turn's movement roll.")


class TallyEntry(Entry):
    score: Whole = 0
    dice: Faces = Field(default=[])
    laid: Words = Field(default=[])


class LastEntry(Entry):
    turn: Count
    winner: str | None = None
    doctor: TallyEntry = TallyEntry()
    sabbath: TallyEntry = TallyEntry()


class DuelTable(Entry):
    turn: Annotated[Count, Field(ge=1)] | None = None
    phase: str = Field("draw", description="The part of the turn that is about to be played.")
    to_move: str | None = Field(None, description="Left out, whoever the rules ask first.")
    owed: Count = Field(0, description="The damage that the winner has still to pay.")
    last: LastEntry | None = Field(None, description="The latest challenge or fight that was settled.")
    cards: str | None = Field(None, description="The text of a card list, in place of the rulebook's.")
    abilities: Words = Field([], description="The names of those of one's own that the card list uses.")
    doctor: SideEntry
    sabbath: SideEntry

    def side(self, seat: str) -> Any:
        return self.doctor if seat == DOCTOR else self.sabbath

    @property
    def names(self) -> dict[str, str]:
        return {seat: self.side(seat).name for seat in SEATS if self.side(seat).name}


class DaysTable(DuelTable):
    prize: Pile | None = Field(None, description="What this turn is played for, with any that was carried over.")
    lost: Pile = Field([], description="The artifacts that ties lost to both sides.")
    to_come: Count | None = Field(None, description="How many face-down artifacts will still be played for.")
    clinched: str | None = Field(None, description="The side that can no longer be caught.")
    passes: Annotated[Whole, Field(ge=-1, le=1)] = Field(0, description="In a row; -1 in the middle of laying.")
    doctor: DaysSide
    sabbath: DaysSide


class EyeSpyTable(DuelTable):
    rooms: Annotated[dict[str, str], Field(max_length=9)] = Field({}, description="The square of each named room.")
    jettisoned: Words = Field([], description="The squares that are gone.")
    teleported: bool = Field(False, description="The Doctor has teleported in this turn.")
    jettison_sets: Count = Field(0, description="How many sets of rooms have been rolled for in this turn.")
    doctor: EyeSpySide
    sabbath: EyeSpySide


def parsed(model: type[DuelTable], text: str) -> DuelTable:
    with located():
        side_model: Any = model.model_fields[DOCTOR].annotation
        body = body_of(text)
        if "round" in body and "turn" not in body:
            body["turn"] = body.pop("round")
        by_seat = {
            key: body.pop(key) for key, own in _BY_SEAT.items() if key in body and own in side_model.model_fields
        }
        for key in body.keys() & side_model.model_fields.keys():
            raise BadInput(f"{key} is one side's key: put it under a line that reads [doctor] or [sabbath].")
        for seat in SEATS:
            with located(seat, seat):
                body[seat] = section(body.get(seat, {}), [*side_model.model_fields, *model.model_fields])
                for key in body[seat].keys() - side_model.model_fields.keys():
                    raise BadInput(f"{key} belongs at the top of the file, before [doctor] and [sabbath].")
        for key, given in by_seat.items():
            if not isinstance(given, dict):
                raise BadInput(f"{key} should be given by side, as in {key} = {{ doctor = …, sabbath = … }}.")
            for seat, value in given.items():
                if body[understood("side", seat, SEATS, key)].setdefault(_BY_SEAT[key], value) != value:
                    raise BadInput(f"{key}: that of {seat} is given twice.")
        for seat in SEATS:
            with located(seat, seat):
                body[seat] = files.validated(side_model, body[seat])
        return files.validated(model, body)
