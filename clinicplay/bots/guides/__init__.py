"""What search, advice and review know of each game."""

from clinicplay.bots.guides.clinic import ClinicGuide
from clinicplay.bots.guides.eye_spy import EyeSpyGuide
from clinicplay.bots.guides.guide import Guide
from clinicplay.bots.guides.sabbath_days import SabbathDaysGuide

GUIDES: dict[str, Guide] = {"sabbath-days": SabbathDaysGuide(), "eye-spy": EyeSpyGuide(), "clinic": ClinicGuide()}
