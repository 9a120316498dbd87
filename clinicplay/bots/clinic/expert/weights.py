"""The expert's judgement, as numbers. `benchmarks/tune_expert.py` searches for them, and writes weights.json."""

import json
from pathlib import Path
from typing import NamedTuple

from clinicplay.clinic.model.state import ClinicState

FILE = Path(__file__).with_name("weights.json")


class Weights(NamedTuple):
    """Amounts are in dollars, unless they are shares or counts."""

    # Later rounds
    certainty: float
    """The share of a later round's fees that is counted on. Whole people never match as well as fractions do."""
    usual_share: float
    """Of a later round's actions, the least that each kind gets. Otherwise slivers of actions would do too much."""
    queue_flow: float
    """Patients from one queue, for each action of a round."""
    picking: float
    """The queue points spent on shifts, for each patient who isn't white."""
    unseen_patient: float
    """What a patient is worth less, for being not yet drawn."""
    garden_use: float
    """Treatments a round beside a new garden."""
    kerbs_of_a_building: float
    parking_margin: float
    """Places for cars that a later round can't count on, as cars keep spaces from being built on."""
    wing_walks: float
    """The Time that a new wing or laboratory adds to each round."""
    staff_walk: float
    hire_walk: float
    """The Time that a later hire takes to come in; and a doctor or nurse who is waiting now."""

    # Added to the worth of each, for each round that another follows
    nurse: float
    orderly: float
    doctor: float
    student: float
    bed: float
    short_dollar: float
    """Taken off, for each dollar too few to begin the next round with."""
    broke: float
    """Taken off besides, for each dollar too few for a wing and a doctor when this round ends."""
    debt: float
    """Taken off, for each dollar that can't be paid. It is high, or the program would borrow, which no player can."""
    white_waiting: float
    yellow_waiting: float
    orange_waiting: float

    # This round
    further_back: float
    """How much less a patient counts as in sight, for each space from the front of its queue."""
    no_ward: float
    """The share of a queue that is counted on while the clinic has no bed for it."""
    next_door: float
    """The share of such a queue that can be shifted to the one beside it."""
    no_bed: float
    """Of a patient's fee, what is at risk while the clinic has no bed for it."""
    effort: float
    """What each shift adds to the effort of an admission, which is 1."""
    build_first: float
    """For building before the round's other actions."""
    build: float
    """For taking the action at all: the program knows nothing of conveyors or triage."""
    savings: float
    last_savings: float
    """How many times the price of a wing, a doctor and a nurse to keep; and to keep for the last round."""

    # The layout
    treatments: float
    """In a round."""
    late_treatments: float
    """How many more in the last round."""
    walks: float
    """Into a room, for each treatment."""
    crossings: float
    """Walks of staff from one room to another, in a round."""
    kerb: float

    # Added to the worth of each that the clinic really has, for each round to come
    door: float
    ward: float
    service: float
    theatre: float
    laboratory: float
    triage: float
    conveyor: float
    garden: float
    garden_site: float
    """Those of an operating room, a laboratory, a triage and a garden are for each unit of what the rules give it."""

    # Added once, unless it is the last round
    plot: float
    place_to_park: float
    own_nurse: float
    own_orderly: float
    own_doctor: float
    own_patient: float
    own_illness: float
    """For each level of a patient above white."""

    # Rivals
    shared_queue: float
    other_queue: float
    """How much of a queue a rival takes, against 1 for this clinic, if it has beds for that service and if not."""
    before_rivals: float
    """The share of the patients in sight whom a rival with beds for them leaves."""
    doctors_left: float
    """The share of the university that rivals leave, in a round."""
    patience: float
    """What may be lost to rivals by putting an action off, before it is taken out of its usual order."""
    hire_early: float
    admit_early: float
    """What it is worth besides to come before a rival. Below 0, it makes up for the program's eagerness."""
    again: float
    """The chance that a rival takes an action for the second time in a round."""
    best_doctor: float
    """What counts against this clinic, for each level of the best doctor who is left to its rivals."""
    denial: float
    """The share of the fees in front of the rivals that counts against this clinic."""

    # The 6th Extension
    elder: float
    """Added to the worth of an Elder's treatment: his walks, and the room's bonuses."""
    later_elders: float
    """How many can be treated in a later round."""
    behind_elders: float
    """The share of the Psychiatry queue that can be had from behind one Elder."""
    each_elder: float
    """How much each further Elder in the queue lowers that share."""
    watched: float
    """Treatments a round in the Addict's room."""
    uncured: float
    """For each round that ends with him uncured."""
    assistant_walks: float
    """The crossings that the Nursing Assistant adds."""
    haste: float
    """What it costs to have a patient come back disgruntled."""
    capsule_beds: float
    """Beds that a capsule wastes, as no doctor may be in its room."""
    later_capsule: float
    """What a capsule is worth less if it is kept, as a patient of its colour may not be there."""
    close_enough: float
    """How near the best a round's last action must seem, to be played out."""


_STORED = json.loads(FILE.read_text(encoding="utf-8"))
SOLO = Weights(**_STORED["solo"])
WITH_RIVALS = SOLO._replace(**_STORED["rivals"])


def weights_of(state: ClinicState) -> Weights:
    """A search puts its own among the parts of the bot's copy of the state."""
    weights: Weights = state.parts.get(Weights) or (WITH_RIVALS if state.seats[1:] else SOLO)
    return weights
