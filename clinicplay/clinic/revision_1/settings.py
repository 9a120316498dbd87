"""The defaults of revision 1, and the names of its settings that others have replaced."""

from clinicplay.clinic.settings.base import ANY

DEFAULTS = {
    "psychiatry_hubs_for_sale": (0, 0, 0, 0),
    "doctor_bag_1p": (5, 3, 2, 1),
    "doctor_bag_2p": (7, 5, 3, 1),
    "doctor_bag_3p": (9, 6, 4, 2),
    "doctor_bag_4p": (11, 8, 5, 2),
    "patient_bag_1p": (14, 10, 4, 2),
    "patient_bag_2p": (20, 14, 7, 4),
    "patient_bag_3p": (26, 19, 10, 5),
    "patient_bag_4p": (31, 23, 13, 8),
    "hubs_per_round": 1,
    "conveyor_price_per_floor": 1,
    **dict.fromkeys(("entrance_tiles", "helipad_tiles", "parking_tiles", "garden_tiles", "conveyor_stops"), ANY),
    "rides_enter_stops": False,
    "outpatients_pay": "percentage",
    "exempt_at_destination": "one",
    "listener_stands": "with-the-patient",
    "massage_earns_addict_bonus": True,
}

FORMER_NAMES = {
    "psychiatry_hubs": ("psychiatry_hubs_for_sale",),
    "player_purchases": ("specials_per_round", "hubs_per_round"),
    "nurse_price": ("nurse_prices",),
}
