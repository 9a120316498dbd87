"""Medical Capsules. The engine declares all that the solvers need."""

from clinicplay.solvers.clinic.tailoring import Tailoring

TAILORING = Tailoring()
