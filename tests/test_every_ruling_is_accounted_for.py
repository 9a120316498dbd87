"""Every ruling and assumed number of the catalogues is cited where it decides a line, or never decides one."""

import re

import pytest

import clinicplay
from clinic_script import (
    CARDIOLOGY_UPSTAIRS,
    OPERATING_ROOM,
    SECOND_ROOM,
    WAITING,
    Script,
    at_care,
    at_move,
    new,
    setting_up,
)
from clinicplay.core.catalogue import all_rules
from clinicplay.games import NAMES, kind_of
from duels import board_game, card_game, deal, meeting, play, played_out
from ruling_scenes import (
    ADDICT,
    ANGRY,
    ASSISTANT,
    HURRY,
    PHYSIO,
    PILLS,
    TWO_WHITES,
    WORKAHOLIC,
    ZOMBIES,
    at_popularity,
    building,
    cited,
    clinic,
    duel,
    eye_spy,
    outcome,
)

BLOOD, CAPSULES, FIRE = ["blood-transfusion"], ["medical-capsules"], ["extinguishers"]
CURABLE, TREATABLE = {"expansions": ADDICT, "pink_capsule": "carried"}, {"expansions": PILLS, "blue_capsule": True}
GARDEN = {"b2": "garden"}
NURSED, ELDER_AND_TEAM = {"b1": "nurse, white patient"}, {"b1": "lively elder, nurse, orderly"}
PAIR = {"a1 south": "nursing assistant", "outside": "nurse"}
HASTE, BACK_TO_THE_HUB = "haste b1 white-patient", "hurry disgruntled-patient a1-south a1 0"


def hiring(script):
    return script.choose("hire")


def after_a_rivals_haste(rules):
    """The reserve holds two figures, and p1, who treats first, takes both."""
    game = new(2, expansions=ANGRY, rules={"disgruntled_in_reserve": 1}).game
    for seat in game.seats:
        game = game.edited(seat, add={"b1": ["nurse", "nurse", "white patient", "white patient"]})
    return Script(game).until("Patient Care").play(*[f"{HASTE}; come-back a1-south"] * 2, "done").game


def before_an_elder_pushes(last, expansions, **rules):
    """The second action is ending, and the Psychiatry queue is full, with this patient at its back."""

    def scene(_):
        script = new(draws=f"draw {last}", expansions=PILLS + expansions, rules=rules | {"queue_length": 1})
        return script.choose("build").play("done").choose("build").game

    return scene


def standing_still(view, rng):
    return view.legal_moves()[-1 if view.phase == "movement" else 0]


def with_fitz_discarded(card):
    """Turn 2 begins with this card in the Doctor's hand. He laid Fitz in turn 1, and lost."""
    turn = "ready, roll 1, roll 9, lay fitz-kreiner, done, pass, pass"
    return lambda rules: deal(play(card_game("fitz-kreiner"), turn), card)


THREE_WHITES = {"b1": TWO_WHITES, WAITING: "white patient", "a1": "workaholic doctor"}
SCENES = {
    "a bedded patient can't flee": (
        "ZMB-A3",
        clinic(at_move, {"b1": "white patient", "b2": "zombie"}, expansions=ZOMBIES, moves="move zombie b2 b1"),
        "pause white-patient b1 a1",
    ),
    "a zombie bars the only way in": (
        "ZMB-A3",
        clinic(at_move, {"outside": "nurse", "a2": "zombie"}, expansions=ZOMBIES, moves="move zombie a2 a1"),
        "done",
    ),
    "a third patient waits for the workaholic": (
        "MOVE-11",
        clinic(at_move, THREE_WHITES, expansions=WORKAHOLIC),
        f"move white-patient {WAITING} b1",
    ),
    "a workaholic's beds are for one colour": (
        "WRK-A2",
        clinic(at_move, {"b1": f"{TWO_WHITES}, workaholic doctor", WAITING: "yellow patient"}, expansions=WORKAHOLIC),
        f"move yellow-patient {WAITING} b1",
    ),
    "a workaholic operates": (
        "WRK-A4",
        clinic(at_care, {"a2": "red patient, workaholic doctor"}, OPERATING_ROOM, expansions=WORKAHOLIC),
        "treat a2 red-patient workaholic-doctor",
    ),
    "a matched patient goes untreated": ("CARE-1", clinic(at_care, {"b1": "white doctor, white patient"}), "done"),
    "an Elder has no bed": (
        "LBP-A6",
        clinic(at_move, {"b1": TWO_WHITES, WAITING: "lively elder"}, expansions=PILLS),
        "done",
    ),
    "the patient behind an Elder goes back to the bag": (
        "LBP-A5",
        clinic(new, expansions=PILLS, then=at_popularity),
        "buy-popularity 0",
    ),
    "the Addict scores nothing": (
        "FIG-6",
        clinic(at_care, {"b1": "addict"}, expansions=ADDICT, round=6, moves="done"),
        "buy-popularity 0",
    ),
    "the Addict fetches his capsule in passing": (
        "ADD-A7",
        clinic(at_move, {"a1 south": "addict"}, expansions=ADDICT, pink_capsule="a1"),
        "move addict a1-south b1",
    ),
    "an orderly gives blood": (
        "BLD-A1",
        clinic(at_move, {"c1": "orderly"}, expansions=["blood-transfusion"]),
        "give-blood orderly c1 a1",
    ),
    "one step on a 10": ("ES-A11", duel(board_game, moves="ready, roll 10, roll 1"), "move e2"),
    "no step on a 10": ("ES-A11", duel(board_game, moves="ready, roll 10, roll 1"), "stay"),
    "a fight across a room of two squares": (
        "ES-A5",
        duel(board_game, steps=10, moves="ready, roll 1, roll 1, stay"),
        "move f1",
    ),
    "the extra roll is added to a 10": ("SD-A8", duel(card_game, moves="ready, roll 10"), "roll 3"),
    # Blood Transfusion
    "triage saves a donor's Time": (
        "BLD-A2",
        clinic(at_move, {"a1": "nurse"}, {"a2": "triage"}, expansions=BLOOD, moves="give-blood nurse a1 a1"),
        "done",
    ),
    "a transfusion earns for a garden": (
        "BLD-A3",
        clinic(at_care, {"b1": "nurse, white patient"}, GARDEN, expansions=BLOOD, blood=["b1"]),
        "transfuse b1 white-patient",
    ),
    "blood is carried to a supply room": (
        "BLD-A4",
        clinic(at_move, {"a1": "nurse"}, expansions=BLOOD, blood=["a1"]),
        "carry-blood nurse a1 c1 a1",
    ),
    "a second transfusion": (
        "BLD-A5",
        clinic(
            at_care,
            {"b1": "nurse, nurse, yellow patient"},
            expansions=BLOOD,
            blood=["b1", "b1"],
            moves="transfuse b1 yellow-patient",
        ),
        "transfuse b1 white-patient",
    ),
    "the Physiotherapist gives blood": (
        "BLD-A6",
        clinic(at_move, {"a1": "physiotherapist"}, expansions=BLOOD + PHYSIO),
        "give-blood physiotherapist a1 a1",
    ),
    # Clinic Addict
    "nobody has cured their Addict": (
        "ADD-A3",
        clinic(at_care, {"b1": "addict"}, expansions=ADDICT, round=6, moves="done"),
        "buy-popularity 0",
    ),
    "a cure in an operating room": (
        "ADD-A4",
        clinic(at_care, {"a2": "addict, white doctor"}, OPERATING_ROOM, **CURABLE),
        "cure-addict white-doctor",
    ),
    "a cure after a roommate's": (
        "ADD-A5",
        clinic(
            at_care,
            {"b1": "addict, white doctor, white doctor, white patient"},
            moves="treat b1 white-patient white-doctor",
            **CURABLE,
        ),
        "cure-addict white-doctor",
    ),
    "a doctor for each cube": (
        "ADD-A6",
        clinic(at_care, {"b1": "addict, white doctor, red doctor"}, addiction=["red", "white"], **CURABLE),
        "cure-addict red-doctor white-doctor",
    ),
    "the Addict stays outside": ("ADD-A8", clinic(at_move, {"a1 south": "addict"}, expansions=ADDICT), "done"),
    "the Addict changes rooms": ("ADD-A8", clinic(at_move, {"b1": "addict"}, expansions=ADDICT), "move addict b1 a1"),
    # Disgruntled Patients
    "a hasty yellow pays as a yellow": (
        "DIS-A2",
        clinic(at_care, {"b1": "white doctor, yellow patient"}, expansions=ANGRY),
        "haste b1 yellow-patient white-doctor",
    ),
    "the further of two hubs": (
        "DIS-A5",
        clinic(at_move, {"a1 south": "disgruntled patient"}, CARDIOLOGY_UPSTAIRS, expansions=ANGRY),
        "hurry disgruntled-patient a1-south b1+1 1",
    ),
    "the nearer of two hubs": (
        "DIS-A5",
        clinic(at_move, {"a1 south": "disgruntled patient"}, CARDIOLOGY_UPSTAIRS, expansions=ANGRY),
        BACK_TO_THE_HUB,
    ),
    "haste in the last round": (
        "DIS-A8",
        clinic(at_care, NURSED, expansions=ANGRY, round=6, moves=HASTE),
        "come-back a1-south",
    ),
    "a senior doctor's haste": (
        "DIS-A9",
        clinic(at_care, {"b1": "yellow doctor, nurse, yellow patient"}, expansions=ANGRY),
        "haste b1 yellow-patient yellow-doctor",
    ),
    "two odd trips are rounded apart": (
        "DIS-A10",
        clinic(
            at_move, {"a1 south": "disgruntled patient, disgruntled patient"}, expansions=ANGRY, moves=BACK_TO_THE_HUB
        ),
        BACK_TO_THE_HUB,
    ),
    "a complaint beside a garden": (
        "DIS-A11",
        clinic(at_care, {"b1": "disgruntled patient, nurse"}, GARDEN, expansions=ANGRY),
        "hear b1 nurse",
    ),
    "a rival has emptied the reserve": ("DIS-A12", after_a_rivals_haste, HASTE),
    "haste with nowhere else to park": (
        "DIS-A13",
        clinic(at_care, NURSED | {"a1": ", ".join(["nurse"] * 9)}, expansions=ANGRY, rules={"rim_parking": False}),
        HASTE,
    ),
    "a Disgruntled Patient needs a bed": (
        "DIS-A14",
        clinic(at_move, {WAITING: "disgruntled patient", "b1": TWO_WHITES}, expansions=ANGRY),
        HURRY,
    ),
    # Extinguishers
    "a ride past a stop with an extinguisher": (
        "EXT-A1",
        clinic(
            at_move,
            {"a1": "nurse"},
            {"d1": "treatment room"},
            expansions=FIRE,
            extinguishers=["c1"],
            conveyors=["a1", "c1", "d1"],
        ),
        "move nurse a1 d1",
    ),
    "an extinguisher's Time is halved": (
        "EXT-A2",
        clinic(at_move, {"a1 south": "disgruntled patient"}, extinguishers=["a1"], expansions=FIRE + ANGRY),
        "hurry disgruntled-patient a1-south a1 1",
    ),
    "a pair looks at an extinguisher once": (
        "EXT-A3",
        clinic(at_move, PAIR, extinguishers=["a1"], expansions=FIRE + ASSISTANT),
        "pair nursing-assistant a1-south b1",
    ),
    "the Assistant's rounds pass an extinguisher": (
        "EXT-A4",
        clinic(at_care, {"b1": "nursing assistant, nurse"}, extinguishers=["a1"], expansions=FIRE + ASSISTANT),
        "move nursing-assistant b1 a1",
    ),
    "an Elder walks out past an extinguisher": (
        "EXT-A4",
        clinic(
            at_care,
            ELDER_AND_TEAM,
            extinguishers=["a1"],
            expansions=FIRE + PILLS,
            blue_capsule=True,
            moves="treat-elder b1",
        ),
        "walk-out a1-south",
    ),
    # Where the 6th Extension's figures may stay
    "an Elder in a hub": (
        "FIG-1",
        clinic(at_move, {WAITING: "lively elder"}, expansions=PILLS),
        f"move lively-elder {WAITING} a1",
    ),
    "the Addict on bare ground": ("FIG-2", clinic(at_move, {"b1": "addict"}, expansions=ADDICT), "move addict b1 b2"),
    "a bedded Disgruntled Patient": (
        "FIG-3",
        clinic(at_move, {"b1": "disgruntled patient"}, SECOND_ROOM, expansions=ANGRY),
        "hurry disgruntled-patient b1 a2 1",
    ),
    "one who came back leaves its hub": (
        "FIG-4",
        clinic(at_move, {"a1": "disgruntled patient"}, expansions=ANGRY),
        "hurry disgruntled-patient a1 b1 0",
    ),
    "the Physiotherapist on bare ground": (
        "FIG-5",
        clinic(at_move, {"b1": "physiotherapist"}, expansions=PHYSIO),
        "move physiotherapist b1 b2",
    ),
    # Expansions together
    "the Addict is met": (
        "INT-4",
        clinic(at_move, {WAITING: "disgruntled patient", "a1": "addict"}, expansions=ANGRY + ADDICT),
        HURRY,
    ),
    "the Assistant helps with a hasty red": (
        "INT-6",
        clinic(at_care, {"b1": "white doctor, nurse, nursing assistant, red patient"}, expansions=ANGRY + ASSISTANT),
        "haste b1 red-patient white-doctor",
    ),
    "the Assistant helps to cure the Addict": (
        "INT-7",
        clinic(
            at_care,
            {"b1": "addict, orange doctor, nurse, nursing assistant"},
            **CURABLE | {"expansions": ADDICT + ASSISTANT},
        ),
        "cure-addict orange-doctor",
    ),
    "the Physiotherapist listens": (
        "INT-9",
        clinic(at_care, {"b1": "disgruntled patient, physiotherapist"}, expansions=ANGRY + PHYSIO),
        "hear b1 physiotherapist",
    ),
    "haste after a massage": (
        "INT-10",
        clinic(at_care, {"b1": "physiotherapist, nurse, white patient"}, expansions=ANGRY + PHYSIO, moves="massage"),
        HASTE,
    ),
    "the Addict is massaged": (
        "INT-11",
        clinic(at_care, {"b1": "physiotherapist, addict"}, expansions=ADDICT + PHYSIO),
        "massage",
    ),
    "an Elder is treated hastily": (
        "INT-12",
        clinic(at_care, ELDER_AND_TEAM, expansions=ANGRY + PILLS),
        "haste b1 lively-elder",
    ),
    "the Assistant's rounds reach a capsule": (
        "INT-13",
        clinic(
            at_care,
            {"b1": "nursing assistant, nurse"},
            expansions=ASSISTANT + PILLS,
            time=9,
            moves="move nursing-assistant b1 a1",
        ),
        "take-capsule 10",
    ),
    "an Elder pushes out a Disgruntled Patient": (
        "INT-14",
        before_an_elder_pushes("disgruntled-patient", ANGRY),
        "done",
    ),
    "an Elder pushes out a white patient": ("INT-15", before_an_elder_pushes("white-patient", PHYSIO), "done"),
    "an Elder is massaged": (
        "INT-15",
        clinic(at_care, {"b1": "physiotherapist, lively elder"}, expansions=PILLS + PHYSIO),
        "massage",
    ),
    "an Elder finds no parking": (
        "INT-19",
        clinic(
            at_care,
            {"a1": ", ".join(["nurse"] * 20), "a2": "white doctor"},
            {"a2": "laboratory"},
            expansions=PILLS,
            popularity=9,
            money=99,
            then=lambda script: script.next_round().until("Popularity"),
        ),
        None,
    ),
    # Little Blue Pills
    "the first Elder": ("LBP-A1", before_an_elder_pushes("white-patient", []), "done"),
    "the Elder of 10 Popularity": (
        "LBP-A4",
        clinic(
            at_care,
            {"b1": "red doctor, red patient"},
            expansions=PILLS,
            popularity=9,
            moves="treat b1 red-patient red-doctor; done",
        ),
        "buy-popularity 1",
    ),
    "a doctor looks on at an Elder's treatment": (
        "LBP-A7",
        clinic(at_care, {"b1": "lively elder, nurse, orderly, red doctor"}, **TREATABLE),
        "treat-elder b1",
    ),
    "an Elder's roommate was cured first": (
        "LBP-A8",
        clinic(
            at_care,
            {"b1": "lively elder, nurse, orderly, red doctor, red patient"},
            moves="treat b1 red-patient red-doctor",
            **TREATABLE,
        ),
        "treat-elder b1",
    ),
    "an Elder with no ward": (
        "LBP-A9",
        clinic(at_care, {"b1": TWO_WHITES, WAITING: "lively elder"}, **TREATABLE),
        f"treat-elder {WAITING}",
    ),
    "the last step of an Elder's walk": (
        "LBP-A10",
        clinic(at_care, ELDER_AND_TEAM, moves="treat-elder b1", **TREATABLE),
        "walk-out a1-south",
    ),
    "a capsule's upkeep can't be paid": ("LBP-A11", clinic(at_care, money=3, **TREATABLE), "done"),
    "a capsule's upkeep in the last round": ("LBP-A11", clinic(at_care, round=6, **TREATABLE), "done"),
    "no Elder is left": ("LBP-A12", before_an_elder_pushes("white-patient", [], lively_elders=2), "done"),
    "an Elder is shifted": (
        "LBP-A13",
        lambda rules: Script(before_an_elder_pushes("white-patient", [])(rules)).play("done").choose("admit").game,
        "shift psychiatry-1 cardiology-1",
    ),
    "an Elder at the end": (
        "LBP-A15",
        clinic(at_care, {"b1": "lively elder"}, expansions=PILLS, round=6, moves="done"),
        "buy-popularity 0",
    ),
    "a blue capsule from the Pharmacy": ("CAP-10", clinic(new, expansions=CAPSULES, then=hiring), "buy-capsule blue"),
    # Nursing Assistant
    "the Assistant bridges a level alone": (
        "NA-A2",
        clinic(at_care, {"b1": "white doctor, yellow patient, nursing assistant", "a1": "nurse"}, expansions=ASSISTANT),
        "treat b1 yellow-patient white-doctor",
    ),
    "the Assistant's salary with no nurse": (
        "NA-A3",
        clinic(at_care, {"b1": "nursing assistant"}, expansions=ASSISTANT),
        "done",
    ),
    "a pair meets first": (
        "NA-A4",
        clinic(at_move, {"a1": "nursing assistant", "b1": "nurse"}, expansions=ASSISTANT, moves="move nurse b1 a1"),
        "pair nursing-assistant a1 b1",
    ),
    "a pair parts": (
        "NA-A4",
        clinic(at_move, PAIR, expansions=ASSISTANT, moves="pair nursing-assistant a1-south a1"),
        "move nurse a1 b1",
    ),
    "the Assistant stays on the entrance": (
        "NA-A5",
        clinic(at_move, {"a1 south": "nursing assistant"}, expansions=ASSISTANT),
        "done",
    ),
    # The Physiotherapist
    "the entitled player can't pay": (
        "PHY-A1",
        clinic(at_care, expansions=PHYSIO, money=3, moves="done"),
        "buy-popularity 0",
    ),
    "white patients at setup": ("PHY-A4", clinic(new, expansions=PHYSIO), None),
    "severity after the patients worsen": ("PHY-A5", lambda rules: new(2, expansions=PHYSIO).until("Admin").game, None),
    "a new Physiotherapist waits": (
        "PHY-A6",
        clinic(at_care, expansions=PHYSIO, moves="done; buy-popularity 0"),
        "hire-physiotherapist",
    ),
    "a second massage": (
        "PHY-A7",
        clinic(at_care, {"b1": f"physiotherapist, {TWO_WHITES}"}, expansions=PHYSIO, moves="massage"),
        "massage",
    ),
    "a Psychiatry patient is massaged": (
        "PHY-A8",
        clinic(at_care, {"b1": "physiotherapist, white patient"}, expansions=PHYSIO),
        "massage",
    ),
    "a solo player's right to hire": ("PHY-A9", clinic(at_care, expansions=PHYSIO, moves="done"), "buy-popularity 0"),
    "a yellow Orthopedics patient": (
        "PHY-A10",
        clinic(at_move, {"orthopedics pre-admissions": "yellow patient"}, expansions=PHYSIO),
        "move yellow-patient orthopedics-pre-admissions b1",
    ),
    # Workaholic Doctors, and Zombies
    "a workaholic studies": (
        "ADMIN-4",
        clinic(at_care, {"a2": "workaholic doctor"}, {"a2": "laboratory"}, expansions=WORKAHOLIC, moves="done"),
        "buy-popularity 0",
    ),
    "a room left overfull": (
        "WRK-A5",
        clinic(at_move, {"b1": f"{TWO_WHITES}, white patient"}, expansions=WORKAHOLIC),
        "done",
    ),
    "a workaholic's haste": (
        "WRK-A6",
        clinic(at_care, {"b1": "workaholic doctor, red patient"}, expansions=WORKAHOLIC + ANGRY),
        "haste b1 red-patient workaholic-doctor",
    ),
    "two zombies share a space": (
        "ZMB-A4",
        clinic(at_move, {"b2": "zombie", "b3": "zombie"}, expansions=ZOMBIES),
        "move zombie b2 b3",
    ),
    "a ride past a zombie": (
        "ZMB-A4",
        clinic(
            at_move,
            {"a1": "nurse", "b2": "zombie"},
            {"d1": "treatment room"},
            expansions=ZOMBIES,
            conveyors=["a1", "d1"],
            moves="move zombie b2 b1",
        ),
        "move nurse a1 d1",
    ),
    "a zombie enters a full room": (
        "ZMB-A5",
        clinic(at_move, {"b1": TWO_WHITES, "b2": "zombie"}, expansions=ZOMBIES),
        "move zombie b2 b1",
    ),
    "a zombie kills the Addict": (
        "ZMB-A6",
        clinic(at_move, {"b1": "addict", "b2": "zombie"}, expansions=ZOMBIES + ADDICT, moves="move zombie b2 b1"),
        "done",
    ),
    "a Physiotherapist doesn't stop a zombie": (
        "ZMB-A6",
        clinic(at_move, {"b1": "yellow patient, yellow patient, physiotherapist"}, expansions=ZOMBIES + PHYSIO),
        "done",
    ),
    "a doctor has cured a zombie": (
        "ZMB-A7",
        clinic(
            at_move,
            {"a2": "red doctor", "b2": "zombie"},
            {"a2": "laboratory"},
            expansions=ZOMBIES,
            moves="move zombie b2 a2; done; cure-zombie a2 red-doctor; done",
        ),
        "buy-popularity 0",
    ),
    # Rules of the rulebook that hold a ruling of ours
    "the first doctor takes a later entrance": (
        "HIRE-4",
        lambda rules: new().choose("build").play("build entrance b1-south").until("Move").game,
        "move white-doctor outside b1",
    ),
    "an outpatient moves on": (
        "MOVE-7",
        clinic(
            at_move, {WAITING: "white patient"}, {"a2": "outpatient services"}, moves=f"move white-patient {WAITING} a2"
        ),
        "move white-psychiatry-patient a2 b1",
    ),
    "a second triage": (
        "MOVE-10",
        clinic(
            at_move,
            {"outside": "nurse, nurse"},
            {"a2": "triage", "c2": "triage"},
            moves="move nurse outside b1; move nurse outside b1",
        ),
        "done",
    ),
    "a building with only an operating room": (
        "SCORE-4",
        clinic(at_care, None, {"c3": "cardiology hub", "d3": "operating room"}, round=6, moves="done"),
        "buy-popularity 0",
    ),
    "a solo game with no goal": ("SCORE-8", clinic(at_care, round=6, moves="done"), "buy-popularity 0"),
    # The Sabbath Days
    "the rest of the damage is forgiven": (
        "SD-A5",
        duel(card_game, "fitz-kreiner", moves="ready, roll 9, roll 1, pass, lay fitz-kreiner, done, pass"),
        "pass",
    ),
    "the size of Sabbath's deck": ("SD-A7", duel(card_game), None),
    "an ability after the dice": (
        "SD-A10",
        duel(card_game, "tardis-stellarium", moves="ready, roll 1, roll 9"),
        "use tardis-stellarium",
    ),
    "a card takes itself back": ("SD-A11", duel(card_game, "temporal-vortex"), "use temporal-vortex temporal-vortex"),
    "a card from the rival's discards": (
        "SD-A12",
        with_fitz_discarded("temporal-vortex"),
        "use temporal-vortex vortex-wraiths",
    ),
    "the Sickbay": ("SD-A13", with_fitz_discarded("tardis-sickbay"), "use tardis-sickbay fitz-kreiner"),
    "the Stellarium": (
        "SD-A14",
        duel(card_game, "tardis-stellarium", moves="use tardis-stellarium, roll 1"),
        "draw fitz-kreiner",
    ),
    "Fitz is a creature": ("SD-A15", with_fitz_discarded("tardis-galley"), "use tardis-galley fitz-kreiner"),
    "a deck runs out": ("SD-A16", lambda rules: played_out(clinicplay.new_game("sabbath-days", seed=1)), None),
    "a hand is cut down": ("SD-A17", duel(card_game, "fitz-kreiner", hand_limit=2), "discard fitz-kreiner"),
    "a second copy of a card": (
        "SD-A19",
        lambda rules: play(clinicplay.new_game("sabbath-days", dice="manual"), "draw fitz-kreiner"),
        "draw fitz-kreiner",
    ),
    "the only artifact is lost": (
        "SD-A21",
        duel(card_game, cards_drawn=0, artifacts_left_out=22, tie="lost", moves="roll 4"),
        "roll 4",
    ),
    "nothing to take back": ("SD-A22", duel(card_game, "temporal-vortex"), "use temporal-vortex"),
    # Eye Spy
    "the cards left for Sabbath": ("ES-A4", duel(eye_spy), None),
    "a tied fight": ("ES-A7", duel(meeting, "e6", moves="roll 4"), "roll 4"),
    "a card is held back": ("ES-A8", duel(meeting, "e6"), "pass"),
    "the loser of a fight discards": ("ES-A9", duel(meeting, "e6", moves="roll 1"), "roll 9"),
    "Sabbath steps away": (
        "ES-A10",
        duel(board_game, steps=9, moves="ready, roll 1, roll 1, move e10"),
        "move e1",
    ),
    "the Doctor steps before Sabbath rolls": ("ES-A12", duel(board_game, moves="ready, roll 1"), "move e2"),
    "a starting square": ("ES-A14", duel(eye_spy), "start f1"),
    "a refuge": (
        "ES-A15",
        duel(meeting, "e6", "tardis-sickbay", damage="cards", hand_limit=1, cards_drawn=1, moves="roll 1"),
        "roll 9",
    ),
    "a card that leads to no room": (
        "ES-A16",
        duel(board_game, "fitz-kreiner", teleports=True, moves="ready, roll 1, roll 1"),
        "teleport fitz-kreiner f2",
    ),
    "a refuge in the same room": (
        "ES-A17",
        duel(meeting, "f2", "tardis-sickbay", damage="cards", hand_limit=1, cards_drawn=1, moves="roll 1"),
        "roll 9",
    ),
    "an ability in Eye Spy": ("ES-A18", duel(board_game, "tardis-stellarium"), "use tardis-stellarium"),
    "an Eye Spy deck runs out": (
        "ES-A19",
        lambda rules: played_out(clinicplay.new_game("eye-spy", seed=1), *[standing_still] * 2),
        None,
    ),
    "a teleport": (
        "ES-A21",
        duel(board_game, "tardis-sickbay", teleports=True, moves="ready, roll 1, roll 1"),
        "teleport tardis-sickbay f2",
    ),
    "a jettisoned room": (
        "ES-A22",
        duel(
            board_game,
            "desperate-action",
            jettison=True,
            jettisoned_rooms=1,
            moves="ready, roll 1, roll 1, use desperate-action",
        ),
        "jettison a5",
    ),
    "jettisoning is off": (
        "ES-A23",
        duel(board_game, "desperate-action", teleports=True, moves="ready, roll 1, roll 1"),
        "use desperate-action",
    ),
}

UNDER_ANOTHER_ID = {
    "INT-8": ("PHY-A11", "the Addict and the Elders are among the patients whom the severity list doesn't name"),
    "NA-A7": ("LBP-A10", "an Elder's walk out always cites the ruling on its Time"),
    "ES-A20": ("SD-A1", "the leaders' power is told once, as in the card game"),
    "WRK-A3": ("ADMIN-4", "the laboratory's own line is marked as a ruling"),
    "ZMB-5": ("ZMB-A3", "that is the ruling on the patient who can't flee"),
}
"""The line that one of these decides reads as a ruling, under the id of a neighbour."""

NEVER_DECIDES = {
    "ADD-A9": "no refund is paid, so there is no line",
    "ADD-A10": "it explains the box's cubes, and no game reaches a second red one",
    "ADD-A11": "it says what a name in the list of components means",
    "ADD-A12": "no bonus is paid, so there is no line; that the cure pays nothing is the rulebook's",
    "INT-16": "each of the two lines is its own expansion's setup, to the letter",
    "INT-17": "nobody is met and nothing is lost, so there is no line",
    "NA-A1": "it reads one of the rulebook's examples, and no move depends on it",
    "NA-A8": "the rulebook counts each nurse, and the ruling only adds no exception",
    "PHY-A3": "no patient is drawn, so there is no line; with three or four players the draw is the base game's",
    "ZMB-A2": "the rulebook offers no choice, and the ruling only adds none",
    "SD-A6": "the Damage phase has the laid cards discarded, and the ruling only adds no exception",
    "SD-A20": "the rulebook counts artifacts, and the ruling only gives them nothing else to do",
    "BUILD-19": "cars never run out, so nothing is refused",
    "MOVE-4": "the short cut that we don't grant has no move to refuse",
} | dict.fromkeys(
    [f"RND-A{number}" for number in range(1, 7)], "the Randomizer deals cards before a game, and logs nothing"
)


def buying(component, tiles=None, **keys):
    return clinic(at_move, None, tiles, then=building, **keys), f"build {component}"


NUMBERS = {
    "hubs_per_service": buying(
        "cardiology-hub c3",
        {"b1+1": "cardiology hub", "a3": "cardiology hub", "a3+1": "supply room", "a3+2": "cardiology hub"},
    ),
    "psychiatry_hubs_for_sale": (clinic(new, 4, then=building), "build psychiatry-hub c3"),
    "module_price": buying("treatment-room a2"),
    "module_price_per_floor": buying("treatment-room a1+1"),
    "entrance_price": buying("entrance b1-south"),
    "helipad_price": buying("helipad a1+1"),
    "garden_price": buying("garden b2"),
    "garden_price_per_floor": buying("garden b2+1", GARDEN),
    "parking_price": buying("parking b2"),
    "parking_upgrade_price": buying("upgraded-parking b2", {"b2": "parking"}),
    "nurse_prices": (clinic(new, then=hiring), "hire nurse"),
    "bonus_money": (clinic(setting_up, moves="draw money; ready-made"), "take-bonus money"),
    "room_score_per_floor": (clinic(at_care, None, CARDIOLOGY_UPSTAIRS, round=6, moves="done"), "buy-popularity 0"),
    "satellite_tv_bonus": (
        clinic(at_care, {"b1": "red doctor, red patient"}, expansions=PILLS, satellite_tv=["b1"]),
        "treat b1 red-patient red-doctor",
    ),
    "capsule_prices": (clinic(new, expansions=CAPSULES, then=hiring), "buy-capsule white"),
    "spare_capsules_on_display": (clinic(new, expansions=CAPSULES), None),
    **{f"capsule_bag_{n}p": (clinic(new, n, expansions=CAPSULES), None) for n in range(1, 5)},
    **{f"university_{n}p": (clinic(new, n, then=hiring), "hire doctor 2") for n in range(1, 5)},
}
"""For each number that is assumed or reported, a line that it decides."""
LINE_OF = {"SET-7": "HIRE-2", "CAP-4": "CAP-5"}
"""The rule that such a line cites, where it isn't the number's own."""
UNSURE_RULES = {
    "SET-14": (clinic(setting_up), "ready-made"),
    "CAP-6": (
        clinic(new, expansions=CAPSULES, then=lambda script: hiring(script).play("hire doctor 1")),
        "buy-capsule white",
    ),
    "CAP-8": (clinic(at_care, NURSED, expansions=CAPSULES, capsules=["white"]), "give-capsule b1 white-patient"),
    "CAP-9": (clinic(at_care, NURSED, expansions=CAPSULES, capsules=["red"]), "give-capsule b1 white-patient"),
}
"""The rules that are assumed or reported, and have no number."""
SETTINGS = {key: about for name in NAMES for key, about in kind_of(name).rule_set.settings().items()}
UNSURE = ("assumed", "reported")


def test_every_ruling_is_shown_to_be_cited_or_can_never_decide_a_line():
    rules = [rule for rule in all_rules().values() if rule.provenance != "yours"]
    ours = {rule.id for rule in rules if rule.provenance == "ruling" or re.search("our ruling|we rule", rule.why)}
    # Each ruling with a setting has its moment in test_rulings_are_cited.py.
    shown = {about.rule for about in SETTINGS.values() if about.provenance == "ruling"}
    shown |= {rule for rule, _, _ in SCENES.values()}
    shown |= {SETTINGS[key].rule for key in NUMBERS} & {rule.id for rule in rules if rule.provenance == "ruling"}
    assert {other for other, _ in UNDER_ANOTHER_ID.values()} <= shown
    assert ours - shown == {*UNDER_ANOTHER_ID, *NEVER_DECIDES}


def test_every_assumed_or_reported_number_and_rule_has_its_scene():
    # The planner's weights are no part of any rule.
    numbers = {
        key: about.rule for key, about in SETTINGS.items() if about.provenance in UNSURE and not key.startswith("plan_")
    }
    assert NUMBERS.keys() == numbers.keys()
    unsure = {rule.id for rule in all_rules().values() if rule.provenance in UNSURE}
    assert UNSURE_RULES.keys() == unsure - set(numbers.values())


@pytest.mark.parametrize("case", SCENES)
def test_a_ruling_without_a_setting_is_cited(case):
    rule, scene, move = SCENES[case]
    assert (rule, "ruling") in cited(scene({}), move)


@pytest.mark.parametrize("key", NUMBERS)
def test_a_line_is_only_as_sure_as_the_number_that_decides_it(key):
    (scene, move), about = NUMBERS[key], SETTINGS[key]
    assert (LINE_OF.get(about.rule, about.rule), about.provenance) in cited(scene({}), move)


@pytest.mark.parametrize("rule", UNSURE_RULES)
def test_a_rule_that_is_assumed_or_reported_says_so(rule):
    scene, move = UNSURE_RULES[rule]
    assert (rule, all_rules()[rule].provenance) in cited(scene({}), move)


@pytest.mark.parametrize(
    "case",
    [
        "a ride past a stop with an extinguisher",
        "a pair parts",
        "a ride past a zombie",
        "the first doctor takes a later entrance",
    ],
)
def test_the_walk_itself_reads_as_the_ruling_and_keeps_its_main_rule(case):
    _, scene, move = SCENES[case]
    walk = outcome(scene({}), move)[1][0]
    assert (walk.provenance, walk.rules[-1][:5], "path" in walk.facts) == ("ruling", "MOVE-", True)
