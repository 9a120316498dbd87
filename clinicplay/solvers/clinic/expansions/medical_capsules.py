"""Medical Capsules. The engine declares all that the solvers need."""

from clinicplay.solvers.clinic.adapters import Adapter

ADAPTER = Adapter()
