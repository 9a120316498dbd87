"""Every number of the base game. Those ranked `check_first` are printed only on the boards, and not in the rulebook."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from clinicplay.clinic.settings.extensible import ExtensibleRules
from clinicplay.core.provenance import Provenance
from clinicplay.core.settings import setting

ANY = 99
COLOURS = ("white", "yellow", "orange", "red")
PLAYER_COUNTS = ("1 player", "2 players", "3 players", "4 players")
STAFF = ("doctors", "nurses", "orderlies")
TITLES = ("orderly", "nurse", "intern", "resident", "fellow", "surgeon", "attending physician", "CEO")
PEOPLE = ("patients", *STAFF)

Amount = Annotated[int, Field(ge=0, le=ANY)]
Positive = Annotated[int, Field(ge=1, le=ANY)]
Few = Annotated[int, Field(ge=0, le=9)]
OneOrMore = Annotated[int, Field(ge=1, le=9)]
Three = Annotated[tuple[Amount, ...], Field(min_length=3, max_length=3)]
Four = Annotated[tuple[Amount, ...], Field(min_length=4, max_length=4)]
Services = Annotated[tuple[Annotated[int, Field(ge=1, le=5)], ...], Field(min_length=4, max_length=4)]
Slots = Annotated[tuple[Amount, ...], Field(min_length=1, max_length=9)]

_LEAST_SURE_FIRST: tuple[Provenance, ...] = ("assumed", "reported", "ruling", "yours")
_ANY_NOTE = f"{ANY} means any number."


class BaseRules(ExtensibleRules):
    # fmt: off
    services_in_play: Services = setting((2, 3, 4, 5), "Services in play", "SET-1", parts=PLAYER_COUNTS)
    hubs_per_service: Few = setting(
        3, "Hubs for sale of each service but Psychiatry", "SET-2", "assumed", check_first=17
    )
    psychiatry_hubs_for_sale: Four = setting(
        (3, 2, 1, 0), "Psychiatry hubs for sale", "SET-2", "assumed", parts=PLAYER_COUNTS, check_first=18
    )
    supply_rooms: Four = setting((4, 8, 12, 16), "Supply rooms in the game", "SET-3", parts=PLAYER_COUNTS)
    treatment_rooms: Amount = setting(16, "Treatment rooms in the game", "SET-3")
    specials: Four = setting((1, 1, 2, 3), "Specials of each type", "SET-4", parts=PLAYER_COUNTS)
    solo_special_types: Annotated[int, Field(ge=0, le=4)] = setting(2, "Types of special in a solo game", "SET-4")
    orderlies: Four = setting((2, 4, 6, 8), "Orderlies for the whole game", "SET-5", parts=PLAYER_COUNTS)
    nurses_on_offer: Four = setting((1, 2, 3, 4), "Nurses on offer each round", "SET-6", parts=PLAYER_COUNTS)
    university_1p: Slots = setting((4, 3, 2), "University prices, 1 player", "SET-7", check_first=2)
    university_2p: Slots = setting((4, 3, 2, 1), "University prices, 2 players", "SET-7", check_first=3)
    university_3p: Slots = setting((4, 3, 2, 1, 1), "University prices, 3 players", "SET-7", check_first=4)
    university_4p: Slots = setting((4, 3, 2, 1, 1, 1), "University prices, 4 players", "SET-7", check_first=5)
    doctor_bag_1p: Four = setting((3, 2, 1, 0), "Doctor bag, 1 player", "SET-8", parts=COLOURS)
    doctor_bag_2p: Four = setting((5, 3, 2, 0), "Doctor bag, 2 players", "SET-8", parts=COLOURS)
    doctor_bag_3p: Four = setting((8, 4, 3, 0), "Doctor bag, 3 players", "SET-8", parts=COLOURS)
    doctor_bag_4p: Four = setting((10, 6, 4, 0), "Doctor bag, 4 players", "SET-8", parts=COLOURS)
    patient_bag_1p: Four = setting((9, 6, 3, 1), "Patient bag, 1 player", "SET-9", parts=COLOURS)
    patient_bag_2p: Four = setting((18, 12, 8, 2), "Patient bag, 2 players", "SET-9", parts=COLOURS)
    patient_bag_3p: Four = setting((26, 18, 12, 4), "Patient bag, 3 players", "SET-9", parts=COLOURS)
    patient_bag_4p: Four = setting((34, 24, 16, 6), "Patient bag, 4 players", "SET-9", parts=COLOURS)
    queue_length: OneOrMore = setting(4, "Spaces in each Notepad queue", "SET-10")
    starting_patients: Few = setting(1, "Patients in each queue at the start", "SET-10")
    starting_money: Amount = setting(15, "Starting money", "SET-12")
    starting_room_must_work: bool = setting(True, "The starting treatment room must work", "SET-13", "ruling")
    spare_bonus_tiles: Annotated[int, Field(ge=0, le=6)] = setting(1, "Bonus tiles beyond one a player", "SET-16")
    bonus_money: Amount = setting(5, "Money on the bonus tile", "SET-16", "reported", check_first=19)

    rounds: Annotated[int, Field(ge=1, le=12)] = setting(6, "Rounds", "TURN-1")
    actions_per_round: Annotated[int, Field(ge=1, le=6)] = setting(3, "Actions in a round", "TURN-2")
    same_action_limit: Annotated[int, Field(ge=2, le=6)] = setting(2, "Times a round for one action", "TURN-3")
    admin_in_last_round: bool = setting(False, "The last round has an Admin phase", "TURN-7")

    builds_per_action: OneOrMore = setting(2, "Components in a Build action", "BUILD-1")
    bonus_supply_rooms: Literal["each", "one"] = setting(
        "each", "Bonus supply rooms in a Build action", "BUILD-2",
        choices={"each": "One after each treatment room", "one": "One in the whole action"},
    )
    module_price: Amount = setting(2, "Price of a module on the ground", "BUILD-3", check_first=14)
    module_price_per_floor: Few = setting(1, "Added to a module's price for each floor", "BUILD-3", check_first=15)
    stack_sales: OneOrMore = setting(1, "Tiles that a stack of hubs or specials sells in a round", "BUILD-9")
    specials_per_round: OneOrMore = setting(1, "Specials that a player may build in a round", "BUILD-9")
    hubs_per_round: Positive = setting(ANY, "Hubs that a player may build in a round", "BUILD-9", note=_ANY_NOTE)
    entrance_price: Amount = setting(1, "Price of an entrance", "BUILD-13", "assumed", check_first=6)
    helipad_price: Amount = setting(5, "Price of a helipad", "BUILD-14", "assumed", check_first=7)
    garden_price: Amount = setting(1, "Price of a garden on the ground", "BUILD-15", "assumed", check_first=8)
    garden_price_per_floor: Few = setting(
        1, "Added to a garden's price for each floor", "BUILD-15", "assumed", check_first=9
    )
    parking_price: Amount = setting(1, "Price of a parking tile", "BUILD-16", "assumed", check_first=10)
    parking_upgrade_price: Amount = setting(
        1, "Price of upgrading a parking tile", "BUILD-16", "assumed", check_first=11
    )
    parking_slots: Few = setting(2, "Cars on a parking tile", "BUILD-16")
    parking_upgrade_slots: Few = setting(1, "Cars that an upgrade adds", "BUILD-16")
    conveyor_price: Amount = setting(2, "Price of a conveyor build on the ground", "BUILD-18")
    conveyor_price_per_floor: Few = setting(
        0, "Added to a conveyor's price for each floor", "BUILD-18", "ruling", check_first=13
    )
    entrance_tiles: Amount = setting(16, "Entrances in the game", "BUILD-19", note=_ANY_NOTE)
    helipad_tiles: Amount = setting(8, "Helipads in the game", "BUILD-19", note=_ANY_NOTE)
    parking_tiles: Amount = setting(24, "Parking tiles in the game", "BUILD-19", note=_ANY_NOTE)
    garden_tiles: Amount = setting(12, "Gardens in the game", "BUILD-19", note=_ANY_NOTE)
    conveyor_stops: Amount = setting(20, "Conveyor stops in the game", "BUILD-19", note=_ANY_NOTE)
    rim_parking: bool = setting(
        True, "Cars may park on the outer rim", "CAR-3", check_first=1, note="Without it, parking is far tighter."
    )

    doctors_per_hire: OneOrMore = setting(1, "Doctors in a Hire action", "HIRE-1")
    helpers_per_hire: OneOrMore = setting(1, "Nurses or orderlies in a Hire action", "HIRE-1")
    nurse_prices: Four = setting(
        (2, 2, 2, 2), "Price of each nurse hired in a round", "HIRE-3", "assumed",
        parts=("first", "second", "third", "fourth"), check_first=12,
    )
    orderly_price: Amount = setting(1, "Price of hiring an orderly", "HIRE-3")
    queue_points: Few = setting(1, "Queue points of an Admit action", "ADMIT-1")
    queue_points_per_entrance: Few = setting(1, "Queue points for each entrance and helipad", "ADMIT-1")
    pre_admissions_size: OneOrMore = setting(4, "Pre-admissions spaces for each service", "ADMIT-5")
    admitting_needs_hub: bool = setting(False, "A patient is admitted only for a service whose hub you have", "ADMIT-6")

    time_per_step: OneOrMore = setting(1, "Time for a step", "MOVE-2")
    triage_discount: Amount = setting(3, "Time that each triage takes off a Move", "MOVE-10")
    rides_enter_stops: bool = setting(True, "A ride enters each conveyor stop on its way", "MOVE-6")
    moves_per_person: Annotated[int, Field(ge=2, le=ANY)] = setting(2, "Times that one person may move", "MOVE-11")
    treatment_room_capacity: Four = setting(
        (2, 2, ANY, 0), "A treatment room holds", "ROOM-1", parts=PEOPLE, note=_ANY_NOTE
    )
    psychiatry_room_capacity: Four = setting(
        (2, 2, ANY, 0), "A Psychiatry treatment room holds", "ROOM-1", parts=PEOPLE, note=_ANY_NOTE
    )
    operating_room_capacity: Four = setting(
        (1, 1, ANY, 0), "An operating room holds", "ROOM-2", parts=PEOPLE, note=_ANY_NOTE
    )
    outpatient_capacity: Four = setting((1, 1, 0, 0), "Outpatient Services hold", "ROOM-3", parts=PEOPLE)
    laboratory_capacity: Three = setting((1, 0, 0), "A laboratory holds", "ROOM-4", parts=STAFF)
    supply_room_capacity: Three = setting((0, 0, 1), "A supply room holds", "ROOM-6", parts=STAFF)
    triage_capacity: Three = setting((0, 0, 0), "A triage holds", "ROOM-7", parts=STAFF)

    nurses_per_level: Few = setting(1, "Nurses for each level between doctor and patient", "CARE-2")
    patient_fees: Four = setting((8, 12, 20, 32), "A treated patient pays", "CARE-3", parts=COLOURS)
    garden_bonus: Amount = setting(2, "Bonus for each adjacent garden", "CARE-4")
    operating_room_help: Few = setting(1, "Nurses that an operating room stands in for", "CARE-5")
    outpatient_fee: Amount = setting(6, "A patient treated in Outpatient Services pays", "CARE-6")
    outpatients_pay: Literal["flat", "percentage"] = setting(
        "flat", "How the fee in Outpatient Services is set", "CARE-6",
        choices={"flat": "The same for every patient", "percentage": "A percentage of the usual fee"},
    )
    outpatient_fee_percent: Annotated[int, Field(ge=0, le=100)] = setting(
        50, "Percentage of the usual fee, if Outpatient Services charge one", "CARE-6",
        note="A house rule. Entering a percentage switches to it. It is rounded down.",
    )
    doctor_salaries: Four = setting((1, 2, 3, 4), "A doctor's salary", "PAY-1", parts=COLOURS)
    nurse_salary: Amount = setting(1, "A nurse's salary", "PAY-2")
    orderly_salary: Amount = setting(1, "An orderly's salary", "PAY-3")
    module_upkeep: Amount = setting(1, "Upkeep of a module", "PAY-4")
    garden_upkeep: Amount = setting(1, "Upkeep of a garden", "PAY-4")
    operating_room_upkeep: Amount = setting(2, "Upkeep for using an operating room", "PAY-4")
    orderly_discount: Amount = setting(3, "Upkeep saved by an orderly in a supply room", "PAY-5")
    unpaid_upkeep_penalty: Few = setting(1, "Popularity lost for each $1 of expenses unpaid", "PAY-7")
    popularity_price: Positive = setting(3, "Price of 1 Popularity", "POP-1")
    popularity_below_zero: bool = setting(True, "Losses can take Popularity below 0 before final scoring", "POP-2")

    university_gain: Few = setting(1, "Levels that a doctor gains in the university", "ADMIN-2")
    laboratory_gain: Few = setting(2, "Levels that a doctor gains in a laboratory", "ADMIN-4")
    laboratory_popularity: Amount = setting(1, "Popularity for a doctor in a laboratory", "ADMIN-4")
    doctor_decline: Few = setting(1, "Levels that other doctors drop", "ADMIN-5")
    death_penalty: Amount = setting(5, "Popularity lost when a patient dies", "ADMIN-6")

    doctor_scores: Four = setting((2, 3, 4, 5), "A doctor scores", "SCORE-1", parts=COLOURS)
    nurse_score: Amount = setting(1, "A nurse scores", "SCORE-2")
    orderly_score: Amount = setting(0, "An orderly scores", "SCORE-2")
    room_score_per_floor: Amount = setting(
        2, "A working treatment room scores, for each floor", "SCORE-3", "reported", check_first=16
    )
    building_score: Amount = setting(8, "Each working building beyond the first scores", "SCORE-4")
    patient_penalties: Four = setting((2, 4, 6, 8), "A patient left at the end costs", "SCORE-5", parts=COLOURS)
    time_per_penalty: Positive = setting(3, "Time that costs 1 Popularity", "SCORE-6")
    solo_time_goal: Amount = setting(12, "Solo goal: the most Time", "SCORE-8")
    solo_doctors_goal: Amount = setting(7, "Solo goal: doctors", "SCORE-8")
    solo_buildings_goal: Amount = setting(3, "Solo goal: buildings", "SCORE-8")
    solo_illnesses_goal: Annotated[int, Field(ge=0, le=4)] = setting(3, "Solo goal: colours of patient", "SCORE-8")
    solo_rush_goal: Four = setting((0, 2, 2, 2), "Solo goal: treated in the last round", "SCORE-8", parts=COLOURS)
    solo_nurses_goal: Amount = setting(4, "Solo goal: nurses", "SCORE-8")
    solo_money_goal: Annotated[int, Field(ge=0, le=999)] = setting(200, "Solo goal: money", "SCORE-8")
    title_scores: Annotated[tuple[Annotated[int, Field(ge=0, le=999)], ...], Field(min_length=8, max_length=8)] = (
        setting((0, 21, 31, 41, 51, 61, 71, 81), "Least score for each solo title", "SCORE-9", parts=TITLES)
    )
    # fmt: on

    def mark(self, *keys: str) -> Provenance | None:
        """For an amount that these settings decide: how sure we are of it, if it isn't the rulebook's."""
        if keys not in self._marks:
            marks = [self.provenance_of(key) for key in keys]
            self._marks[keys] = next((mark for mark in _LEAST_SURE_FIRST if mark in marks), None)
        return self._marks[keys]

    def mark_of_rule(self, rule: str) -> Provenance | None:
        """For a rule's whole text: how sure we are of the least sure number in it, if that isn't the rulebook's."""
        keys = (key for key, about in self.settings().items() if about.rule == rule)
        # The planner's weights are no part of any rule.
        return self.mark(*(key for key in keys if not key.startswith("plan_")))

    @cached_property
    def _marks(self) -> dict[tuple[str, ...], Provenance | None]:
        return {}

    @cached_property
    def kept_budgets(self) -> dict[object, dict[str, tuple[int, ...]]]:
        """What `market` has found that each sum of money can build."""
        return {}

    def module_cost(self, floor: int) -> int:
        """BUILD-3."""
        return self.module_price + self.module_price_per_floor * floor

    def university_prices(self, players: int) -> tuple[int, ...]:
        return (self.university_1p, self.university_2p, self.university_3p, self.university_4p)[players - 1]

    def doctor_bag(self, players: int) -> tuple[int, ...]:
        return (self.doctor_bag_1p, self.doctor_bag_2p, self.doctor_bag_3p, self.doctor_bag_4p)[players - 1]

    def patient_bag(self, players: int) -> tuple[int, ...]:
        return (self.patient_bag_1p, self.patient_bag_2p, self.patient_bag_3p, self.patient_bag_4p)[players - 1]
