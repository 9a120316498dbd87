"""Reading the Business calculator's sketches in their oldest stored shape."""

from typing import Any

from clinicplay.clinic.positions.described import Room, Sketch
from clinicplay.core.files import validated

_BESIDE = ("extinguishers",)
"""What a room counted among its neighbours. Any other key of an expansion's was ticked for the room itself."""


def stored_sketch(content: Any) -> Sketch:
    """That shape has the expansions' keys among those of the sketch and its rooms."""
    if not isinstance(content, dict) or "keys" in content or not isinstance(content.get("rooms"), list):
        return validated(Sketch, content)
    keys = {key: value for key, value in content.items() if key not in Sketch.model_fields}
    keys["pink_capsule"] = "carried" if keys.get("pink_capsule") else "unbought"
    if "reserve" in keys:
        keys["disgruntled_reserve"] = keys.pop("reserve")
    own = {key: value for key, value in content.items() if key in Sketch.model_fields}
    return validated(Sketch, own | {"keys": keys, "rooms": list(map(_room, content["rooms"]))})


def _room(room: Any) -> Any:
    if not isinstance(room, dict):
        return room
    counts = {key: value for key, value in room.items() if key not in Room.model_fields and value}
    own = {key: value for key, value in room.items() if key in Room.model_fields}
    beside = {key: counts[key] for key in _BESIDE if key in counts}
    return {"on": {key: 1 for key in counts if key not in _BESIDE}, "beside": beside} | own
