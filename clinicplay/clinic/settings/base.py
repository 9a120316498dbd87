"""Every number of the base game. We don't have its rulebook, so each says how sure we are of it."""

from typing import Annotated

from pydantic import Field

from clinicplay.core.settings import RuleSet, setting

ANY = 99
COLOURS = ("white", "yellow", "orange", "red")
PLAYER_COUNTS = ("1 player", "2 players", "3 players", "4 players")
STAFF = ("doctors", "nurses", "orderlies")
PEOPLE = ("patients", *STAFF)

Amount = Annotated[int, Field(ge=0, le=ANY)]
Positive = Annotated[int, Field(ge=1, le=ANY)]
Few = Annotated[int, Field(ge=0, le=9)]
OneOrMore = Annotated[int, Field(ge=1, le=9)]
Three = Annotated[tuple[Amount, ...], Field(min_length=3, max_length=3)]
Four = Annotated[tuple[Amount, ...], Field(min_length=4, max_length=4)]
Services = Annotated[tuple[Annotated[int, Field(ge=1, le=5)], ...], Field(min_length=4, max_length=4)]
Slots = Annotated[tuple[Amount, ...], Field(min_length=1, max_length=9)]

_ANY_NOTE = f"{ANY} means any number."


class BaseRules(RuleSet):
    # fmt: off
    services_in_play: Services = setting((2, 3, 4, 5), "Services in play", "SET-1", parts=PLAYER_COUNTS)
    hubs_per_service: Few = setting(3, "Hubs for sale of each service but Psychiatry", "SET-2")
    psychiatry_hubs: Few = setting(0, "Psychiatry hubs for sale", "SET-2")
    supply_rooms: Four = setting((4, 8, 12, 16), "Supply rooms in the game", "SET-3", parts=PLAYER_COUNTS)
    treatment_rooms: Amount = setting(16, "Treatment rooms in the game", "SET-3")
    specials: Four = setting((1, 1, 2, 3), "Specials of each type", "SET-4", parts=PLAYER_COUNTS)
    solo_special_types: Annotated[int, Field(ge=0, le=4)] = setting(2, "Types of special in a solo game", "SET-4")
    orderlies: Four = setting((2, 4, 6, 8), "Orderlies for the whole game", "SET-5", parts=PLAYER_COUNTS)
    nurses_on_offer: Four = setting((1, 2, 3, 4), "Nurses on offer each round", "SET-6", parts=PLAYER_COUNTS)
    university_1p: Slots = setting((4, 3, 2), "University prices, 1 player", "SET-7", check_first=11)
    university_2p: Slots = setting((4, 3, 2, 1), "University prices, 2 players", "SET-7", check_first=12)
    university_3p: Slots = setting((4, 3, 2, 2, 1), "University prices, 3 players", "SET-7", check_first=13)
    university_4p: Slots = setting((4, 3, 3, 2, 2, 1), "University prices, 4 players", "SET-7", check_first=14)
    doctor_bag_1p: Four = setting((5, 3, 2, 1), "Doctor bag, 1 player", "SET-8", parts=COLOURS, check_first=15)
    doctor_bag_2p: Four = setting((7, 5, 3, 1), "Doctor bag, 2 players", "SET-8", parts=COLOURS, check_first=16)
    doctor_bag_3p: Four = setting((9, 6, 4, 2), "Doctor bag, 3 players", "SET-8", parts=COLOURS, check_first=17)
    doctor_bag_4p: Four = setting((11, 8, 5, 2), "Doctor bag, 4 players", "SET-8", parts=COLOURS, check_first=18)
    patient_bag_1p: Four = setting((14, 10, 4, 2), "Patient bag, 1 player", "SET-9", parts=COLOURS, check_first=19)
    patient_bag_2p: Four = setting((20, 14, 7, 4), "Patient bag, 2 players", "SET-9", parts=COLOURS, check_first=20)
    patient_bag_3p: Four = setting((26, 19, 10, 5), "Patient bag, 3 players", "SET-9", parts=COLOURS, check_first=21)
    patient_bag_4p: Four = setting((31, 23, 13, 8), "Patient bag, 4 players", "SET-9", parts=COLOURS, check_first=22)
    queue_length: OneOrMore = setting(4, "Spaces in each Notepad queue", "SET-10")
    starting_patients: Few = setting(1, "Patients in each queue at the start", "SET-10")
    starting_money: Amount = setting(15, "Starting money", "SET-12")
    spare_bonus_tiles: Annotated[int, Field(ge=0, le=6)] = setting(1, "Bonus tiles beyond one a player", "SET-16")
    bonus_money: Amount = setting(5, "Money on the bonus tile", "SET-16")

    rounds: Annotated[int, Field(ge=1, le=12)] = setting(6, "Rounds", "TURN-1")
    actions_per_round: Annotated[int, Field(ge=1, le=6)] = setting(3, "Actions in a round", "TURN-2")
    same_action_limit: Annotated[int, Field(ge=2, le=6)] = setting(2, "Times a round for one action", "TURN-3")
    admin_in_last_round: bool = setting(False, "The last round has an Admin phase", "TURN-7")

    builds_per_action: OneOrMore = setting(2, "Components in a Build action", "BUILD-1")
    module_price: Amount = setting(2, "Price of a module on the ground", "BUILD-3")
    module_price_per_floor: Few = setting(1, "Added to a module's price for each floor", "BUILD-3")
    stack_sales: OneOrMore = setting(1, "Tiles that a stack of hubs or specials sells in a round", "BUILD-9")
    player_purchases: OneOrMore = setting(1, "Hubs, and specials, that a player may buy in a round", "BUILD-9")
    entrance_price: Amount = setting(1, "Price of an entrance", "BUILD-13", check_first=4)
    helipad_price: Amount = setting(5, "Price of a helipad", "BUILD-14", "assumed", check_first=5)
    garden_price: Amount = setting(1, "Price of a garden on the ground", "BUILD-15", "assumed", check_first=6)
    garden_price_per_floor: Few = setting(1, "Added to a garden's price for each floor", "BUILD-15", "assumed")
    parking_price: Amount = setting(1, "Price of a parking tile", "BUILD-16", check_first=7)
    parking_upgrade_price: Amount = setting(1, "Price of upgrading a parking tile", "BUILD-16")
    parking_slots: Few = setting(2, "Cars on a parking tile", "BUILD-16")
    parking_upgrade_slots: Few = setting(1, "Cars that an upgrade adds", "BUILD-16")
    conveyor_price: Amount = setting(2, "Price of a conveyor build on the ground", "BUILD-18", check_first=8)
    conveyor_price_per_floor: Few = setting(1, "Added to a conveyor's price for each floor", "BUILD-18")
    rim_parking: bool = setting(
        True, "Cars may park on the outer rim", "CAR-3", check_first=3, note="Without it, parking is far tighter."
    )

    doctors_per_hire: OneOrMore = setting(1, "Doctors in a Hire action", "HIRE-1")
    helpers_per_hire: OneOrMore = setting(1, "Nurses or orderlies in a Hire action", "HIRE-1")
    nurse_price: Amount = setting(2, "Price of hiring a nurse", "HIRE-3", check_first=9)
    orderly_price: Amount = setting(1, "Price of hiring an orderly", "HIRE-3", check_first=10)
    queue_points: Few = setting(1, "Queue points of an Admit action", "ADMIT-1")
    queue_points_per_entrance: Few = setting(1, "Queue points for each entrance and helipad", "ADMIT-1")
    pre_admissions_size: OneOrMore = setting(4, "Pre-admissions spaces for each service", "ADMIT-5")

    time_per_step: OneOrMore = setting(1, "Time for a step", "MOVE-2")
    triage_discount: Amount = setting(3, "Time that each triage takes off a Move", "MOVE-10")
    moves_per_person: Annotated[int, Field(ge=2, le=9)] = setting(2, "Times that one person may move", "MOVE-11")
    treatment_room_capacity: Four = setting(
        (2, 2, ANY, 0), "A treatment room holds", "ROOM-1", "assumed", parts=PEOPLE,
        note=f"Only the number of orderlies is assumed. {_ANY_NOTE}",
    )
    psychiatry_room_capacity: Four = setting(
        (2, 2, ANY, 0), "A Psychiatry treatment room holds", "ROOM-1", "assumed", parts=PEOPLE, note=_ANY_NOTE
    )
    operating_room_capacity: Four = setting(
        (1, 1, ANY, 0), "An operating room holds", "ROOM-2", parts=PEOPLE, note=_ANY_NOTE
    )
    outpatient_capacity: Four = setting((1, 1, 0, 0), "Outpatient Services hold", "ROOM-3", parts=PEOPLE)
    laboratory_capacity: Three = setting((1, 0, 0), "A laboratory holds", "ROOM-4", parts=STAFF)
    supply_room_capacity: Three = setting((0, 0, 1), "A supply room holds", "ROOM-6", parts=STAFF)
    triage_capacity: Three = setting((0, 0, 0), "A triage holds", "ROOM-7", parts=STAFF)

    nurses_per_level: Few = setting(1, "Nurses for each level between doctor and patient", "CARE-2")
    patient_fees: Four = setting((8, 12, 20, 32), "A treated patient pays", "CARE-3", parts=COLOURS, check_first=2)
    garden_bonus: Amount = setting(2, "Bonus for each adjacent garden", "CARE-4")
    operating_room_help: Few = setting(1, "Nurses that an operating room stands in for", "CARE-5", check_first=23)
    outpatient_fee_percent: Annotated[int, Field(ge=0, le=100)] = setting(
        50, "Percentage of the fee paid in Outpatient Services", "CARE-6", check_first=24, note="It is rounded down."
    )
    doctor_salaries: Four = setting((1, 2, 3, 4), "A doctor's salary", "PAY-1", parts=COLOURS)
    nurse_salary: Amount = setting(1, "A nurse's salary", "PAY-2")
    orderly_salary: Amount = setting(1, "An orderly's salary", "PAY-3")
    module_upkeep: Amount = setting(1, "Upkeep of a module", "PAY-4", "reported")
    garden_upkeep: Amount = setting(1, "Upkeep of a garden", "PAY-4", "assumed")
    operating_room_upkeep: Amount = setting(2, "Upkeep for using an operating room", "PAY-4", "reported")
    orderly_discount: Amount = setting(3, "Upkeep saved by an orderly in a supply room", "PAY-5")
    unpaid_upkeep_penalty: Few = setting(1, "Popularity lost for each $1 of upkeep unpaid", "PAY-7", check_first=27)
    popularity_price: Positive = setting(3, "Price of 1 Popularity", "POP-1")

    university_gain: Few = setting(1, "Levels that a doctor gains in the university", "ADMIN-2")
    laboratory_gain: Few = setting(2, "Levels that a doctor gains in a laboratory", "ADMIN-4")
    laboratory_popularity: Amount = setting(1, "Popularity for a doctor who rose in a laboratory", "ADMIN-4")
    doctor_decline: Few = setting(1, "Levels that other doctors drop", "ADMIN-5")
    death_penalty: Amount = setting(5, "Popularity lost when a patient dies", "ADMIN-6")

    doctor_scores: Four = setting((2, 3, 4, 5), "A doctor scores", "SCORE-1", parts=COLOURS, check_first=25)
    nurse_score: Amount = setting(1, "A nurse scores", "SCORE-2", check_first=26)
    orderly_score: Amount = setting(0, "An orderly scores", "SCORE-2")
    room_score_per_floor: Amount = setting(2, "A working treatment room scores, for each floor", "SCORE-3")
    building_score: Amount = setting(8, "Each working building beyond the first scores", "SCORE-4")
    patient_penalties: Four = setting((2, 4, 6, 8), "A patient left at the end costs", "SCORE-5", parts=COLOURS)
    time_per_penalty: Positive = setting(3, "Time that costs 1 Popularity", "SCORE-6", check_first=1)
    solo_time_goal: Amount = setting(12, "Solo goal: the most Time", "SCORE-8")
    solo_doctors_goal: Amount = setting(7, "Solo goal: doctors", "SCORE-8")
    # fmt: on

    def university_prices(self, players: int) -> tuple[int, ...]:
        return (self.university_1p, self.university_2p, self.university_3p, self.university_4p)[players - 1]

    def doctor_bag(self, players: int) -> tuple[int, ...]:
        return (self.doctor_bag_1p, self.doctor_bag_2p, self.doctor_bag_3p, self.doctor_bag_4p)[players - 1]

    def patient_bag(self, players: int) -> tuple[int, ...]:
        return (self.patient_bag_1p, self.patient_bag_2p, self.patient_bag_3p, self.patient_bag_4p)[players - 1]
