"""The Sabbath Days, the card game."""

from clinicplay.core.state import Kind
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.settings import CardOptions, SabbathDaysRules

KIND = Kind(
    name="sabbath-days",
    title="The Sabbath Days",
    phases=("draw", "challenge", "damage"),
    rule_set=SabbathDaysRules,
    options=CardOptions,
    start=SabbathDays,
    file_options=("cards",),
)
