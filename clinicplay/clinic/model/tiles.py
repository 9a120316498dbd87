"""The components that can be built."""

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.core.words import with_article

TREATMENT_ROOM = "treatment-room"
SUPPLY_ROOM = "supply-room"
OPERATING_ROOM = "operating-room"
OUTPATIENT_SERVICES = "outpatient-services"
LABORATORY = "laboratory"
TRIAGE = "triage"
GARDEN = "garden"
HELIPAD = "helipad"
PARKING = "parking"
UPGRADED_PARKING = "upgraded-parking"
ENTRANCE = "entrance"
CONVEYOR = "conveyor"

HUB = "hub"
SPECIAL = "special"
HUB_OF = {service: f"{service}-hub" for service in SERVICES}
HUB_SERVICE = {hub: service for service, hub in HUB_OF.items()}
SPECIALS = (OPERATING_ROOM, OUTPATIENT_SERVICES, LABORATORY, TRIAGE)

MODULE_KIND = {
    **dict.fromkeys(HUB_SERVICE, HUB),
    TREATMENT_ROOM: TREATMENT_ROOM,
    SUPPLY_ROOM: SUPPLY_ROOM,
    **dict.fromkeys(SPECIALS, SPECIAL),
}
"""Every module, with the kind that it counts as for BUILD-4. Expansions add theirs."""
TILES = (*MODULE_KIND, GARDEN, HELIPAD, PARKING, UPGRADED_PARKING)
COMPONENTS = (*TILES, ENTRANCE, CONVEYOR)
"""Those of the base game."""
PATIENTS_ROOMS = (TREATMENT_ROOM, OPERATING_ROOM, OUTPATIENT_SERVICES)

TITLES = {
    **{hub: f"{service.title()} hub" for hub, service in HUB_SERVICE.items()},
    OUTPATIENT_SERVICES: "Outpatient Services",
    PARKING: "parking tile",
    UPGRADED_PARKING: "upgraded parking tile",
}


def tile_title(tile: str) -> str:
    return TITLES.get(tile) or tile.replace("-", " ")


def a_tile(tile: str) -> str:
    return tile_title(tile) if tile == OUTPATIENT_SERVICES else with_article(tile_title(tile))
