"""Random positions full of people, since a random player's own clinic seldom reaches the later rules."""

import tomli_w

from clinicplay.games import kind_of, set_up

TILES = {
    "a1": "psychiatry hub",
    "b1": "treatment room",
    "c1": "supply room",
    "a2": "treatment room",
    "b2": "supply room",
    "c2": "laboratory",
    "b1+1": "cardiology hub",
    "c1+1": "treatment room",
    "a1+1": "operating room",
    "d1": "outpatient services",
}
WAITING = "psychiatry pre-admissions"
STAFF = ["white doctor", "orange doctor", "nurse", "nurse"]
FIGURES = {
    "little-blue-pills": [(WAITING, "lively elder"), ("a1 south", "lively elder")],
    "clinic-addict": [("a1 south", "addict")],
    "disgruntled-patients": [(WAITING, "disgruntled patient"), ("a1 south", "disgruntled patient")],
    "nursing-assistant": [("a1 south", "nursing assistant")],
    "physiotherapist": [("outside", "physiotherapist")],
    "workaholic-doctors": [("b1", "workaholic doctor"), ("outside", "workaholic doctor")],
    "zombies": [("b2", "zombie"), ("a2", "zombie"), ("c3", "zombie")],
}
KEYS = {
    "little-blue-pills": {"blue_capsule": True},
    "clinic-addict": {"pink_capsule": "a1"},
    "medical-capsules": {"capsules": ["white", "yellow"]},
    "blood-transfusion": {"blood": ["a1", "b1", "a2"]},
    "extinguishers": {"extinguishers": ["a1", "b2"]},
}


def crowded_position(rng, expansions):
    """The text of a position in round 5. Its patients are mostly of one colour, as the workaholic and zombies need."""
    colour = rng.choice(["white", "yellow"])
    people = [(rng.choice(["outside", "a1", "b1+1"]), rng.choice(STAFF)) for _ in range(rng.randint(1, 4))]
    people += [(place, "orderly") for place in ("c1", "outside", "outside") if rng.random() < 0.4]
    people += [("c2", "red doctor")] * rng.randint(0, 1)
    for place in ("b1", "b1", "a2", "a2", WAITING, WAITING):
        people += [(place, f"{rng.choice([colour] * 5 + ['red'])} patient")] * (rng.random() < 0.6)
    people += [figure for name in expansions for figure in FIGURES.get(name, ()) if rng.random() < 0.6]
    file = {"expansions": expansions, "players": 2, "round": 5, "money": 60, "time": 8, "popularity": 8}
    file |= {"entrances": rng.choice([["a1 south"], ["a1 south", "c1 south"]])}
    file |= {"conveyors": rng.choice([[], ["a1", "b1", "d1"]])}
    file |= {key: value for name in expansions for key, value in KEYS.get(name, {}).items()}
    file["tiles"] = {space: tile for space, tile in TILES.items() if space != "a1+1" or rng.random() < 0.5}
    file["people"] = {place: [who for at, who in people if at == place] for place, _ in people}
    return tomli_w.dumps(file)


def crowded_start(rng, expansions, log, rules=None):
    kind = kind_of("clinic")
    settings = set_up(kind, rules, {})[0]
    options = kind.options(position=crowded_position(rng, expansions))
    return kind.start(settings, options, log)
