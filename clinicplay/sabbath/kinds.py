"""The two Doctor Who games, as the rest of the program knows them."""

from clinicplay.core.state import Kind
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.inspector import EyeSpyInspector, SabbathDaysInspector
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.settings import CardOptions, EyeSpyRules, SabbathDaysRules

SABBATH_DAYS = Kind(
    name="sabbath-days",
    title="The Sabbath Days",
    phases=("draw", "challenge", "damage"),
    rule_set=SabbathDaysRules,
    options=CardOptions,
    start=SabbathDays,
    inspector=SabbathDaysInspector(),
    address=f"{__name__}:SABBATH_DAYS",
    file_options=("cards",),
)

EYE_SPY = Kind(
    name="eye-spy",
    title="Eye Spy",
    phases=("setup", "draw", "movement", "conflict", "discard"),
    rule_set=EyeSpyRules,
    options=CardOptions,
    start=EyeSpy,
    inspector=EyeSpyInspector(),
    address=f"{__name__}:EYE_SPY",
    file_options=("cards",),
    former_defaults={1: {"reaching": "end-of-turn", "guard_must_be_beaten": False}},
)
