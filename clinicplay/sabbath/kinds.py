"""The two Doctor Who games, as the rest of the program knows them."""

from clinicplay.core.state import Kind
from clinicplay.sabbath.inspector import EyeSpyInspector, SabbathDaysInspector
from clinicplay.sabbath.settings import CardOptions, EyeSpyRules, SabbathDaysRules
from clinicplay.sabbath.tables.setup import start_eye_spy, start_sabbath_days

SABBATH_DAYS = Kind(
    name="sabbath-days",
    title="The Sabbath Days",
    phases=("draw", "challenge", "damage"),
    rule_set=SabbathDaysRules,
    options=CardOptions,
    start=start_sabbath_days,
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
    start=start_eye_spy,
    inspector=EyeSpyInspector(),
    address=f"{__name__}:EYE_SPY",
    file_options=("cards",),
    former_defaults={1: {"reaching": "end-of-turn", "guard_must_be_beaten": False}},
)
