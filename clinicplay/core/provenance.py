"""How sure we are of a rule."""

from typing import Literal

Provenance = Literal["rulebook", "ruling", "reported", "assumed", "yours"]

MEANINGS: dict[Provenance, str] = {
    "rulebook": "Stated or implied by a rulebook.",
    "ruling": "Our reading of something that the rulebook leaves open.",
    "reported": "Found in a public review, summary or designer's answer.",
    "assumed": "No source was found: this is our best value.",
    "yours": "A value that you entered, or a rule that you wrote.",
}
