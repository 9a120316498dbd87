"""Revision 2 of the rules: all that it did differently from revision 3. Importing this puts its rules in place."""

from clinicplay.clinic.model.revisable import replaces
from clinicplay.clinic.rules import hire

DEFAULTS = {"university_3p": (4, 3, 2, 2, 1), "university_4p": (4, 3, 3, 2, 2, 1)}

# Whoever waited outside could come in by an entrance or a helipad that had been built since.
replaces(hire.newly_hired, 2)(lambda state, figure, doors: figure)
