"""Eye Spy, the board game."""

from clinicplay.core.state import Kind
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.settings import CardOptions, EyeSpyRules

KIND = Kind(
    name="eye-spy",
    title="Eye Spy",
    phases=("setup", "draw", "movement", "conflict", "discard"),
    rule_set=EyeSpyRules,
    options=CardOptions,
    start=EyeSpy,
    file_options=("cards",),
    former_defaults={1: {"reaching": "end-of-turn", "guard_must_be_beaten": False}},
)
