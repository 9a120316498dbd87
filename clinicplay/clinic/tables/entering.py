"""Changes to a table's keys while it is being entered. Each clinic is changed as a position, and may be unfinished."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.expansions.declarations import position_keys_of
from clinicplay.clinic.model.people import figures_by_name
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.clinic.tables.file import PlayerEntry
from clinicplay.clinic.tables.main_board import EMPTY, spoken
from clinicplay.clinic.tables.people import split_notes
from clinicplay.clinic.tables.stocks import STOCKS, keys_of_stocks
from clinicplay.core.errors import BadInput
from clinicplay.core.tables import Content
from clinicplay.core.words import slug

_OF_THE_TABLE = ("expansions", "players", "round")
_FOR_SO_MANY = ("turn_order", "reached_first", "to_move", "university", "for_sale", "sold", "for_hire", "set_up_for")
_BAGS = ("patient_bag", "doctor_bag")


def seats_of(content: Content) -> list[str]:
    return [f"p{number + 1}" for number in range(len(content["player"]))]


def entry_of(content: Content, seat: str) -> Content:
    entry: Content = content["player"][int(seat[1:]) - 1]
    return entry


def with_entry(content: Content, seat: str, **keys: object) -> Content:
    """A key that is given None is left to be worked out."""
    content = deepcopy(content)
    entry = entry_of(content, seat)
    entry |= keys
    _drop(entry, *(key for key, value in keys.items() if value is None))
    return content


def without_clinics(content: Content) -> Content:
    """The main board alone, which can be checked while a clinic is half entered."""
    kept = ("game", "revision", "rules", "expansions", "set_up_for", "specials", "university", "queues", "for_hire")
    return {key: content[key] for key in kept if key in content} | {"players": len(content["player"])}


def clinic_of(content: Content, seat: str, rules: ClinicRules) -> Position:
    """The expansions join a clinic once it has an entrance, which they need."""
    entry = entry_of(content, seat)
    names = content.get("expansions", []) if entry.get("entrances") else []
    added = {key for name in names for key in position_keys_of(EXPANSIONS[name])}
    keys = {key: content[key] for key in added & keys_of_stocks(STOCKS).keys() if key in content}
    keys |= {key: value for key, value in entry.items() if key in PositionFile.model_fields or key in added}
    people = {place: list(map(split_notes, each)) for place, each in entry.get("people", {}).items()}
    keys["people"] = {place: [name for name, _ in each] for place, each in people.items()}
    size = content.get("set_up_for") or len(content["player"])
    file = PositionFile.of(keys | {"expansions": names, "players": size, "round": content.get("round", 1)})
    if file.cars is not None:
        figures = (figures_by_name()[slug(name)] for each in file.people.values() for name in each)
        spare = len(file.cars) - sum(figure.role.cars for figure in figures)
        file.people_without_cars, file.abandoned_cars = max(0, -spare), max(0, spare)
    return Position(file, rules)


def with_clinic(content: Content, seat: str, clinic: Position) -> Content:
    content = deepcopy(content)
    entry, expansions = entry_of(content, seat), content.get("expansions", [])
    for name in set(clinic.file.expansions) - set(expansions):
        raise BadInput(f"{EXPANSIONS[name].title} is not in play at this table. Tick it under Table first.")
    is_opening = clinic.file.entrances and not entry.get("entrances")
    if is_opening:
        clinic = edits.with_missing_figures(edits.with_keys(clinic, expansions=expansions), expansions)
    keys = clinic.file.model_dump(exclude_defaults=True, exclude=set(_OF_THE_TABLE)) | clinic.file.expansion_keys
    if "people" in keys:
        keys["people"] = _with_notes(keys["people"], entry.get("people", {}))
    built = Counter(keys.get("tiles", {}).values())
    built.subtract(entry.get("tiles", {}).values())
    for tile in built.keys() & content.get("for_sale", {}).keys():
        content["for_sale"][tile] = max(0, content["for_sale"][tile] - built[tile])
    content |= {key: keys.pop(key) for key in keys.keys() & keys_of_stocks(STOCKS).keys()}
    own = {key: entry[key] for key in PlayerEntry.model_fields if key in entry and key != "order"}
    entry.clear()
    entry |= own | keys
    return content


def _with_notes(people: Mapping[str, list[str]], former: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Those who stay keep their notes, but for that of a missing car, which the clinic counts afresh."""
    noted = {}
    for place, names in people.items():
        waiting, noted[place] = list(map(split_notes, former.get(place, ()))), list[str]()
        for name in names:
            index = next((index for index, each in enumerate(waiting) if each[0] == name), None)
            notes = [] if index is None else [note for note in waiting.pop(index)[1] if note != "no car"]
            noted[place].append(f"{name} ({', '.join(notes)})" if notes else name)
    return noted


def with_players(content: Content, players: int) -> Content:
    """What depends on how many play is worked out afresh."""
    content = deepcopy(content)
    content["player"] = [*content["player"], *({} for _ in range(players))][:players]
    _drop(content, *_FOR_SO_MANY, *_BAGS, *keys_of_stocks(STOCKS), "goal", "specials")
    return content


def with_expansion(content: Content, name: str, is_played: bool, rules: ClinicRules) -> Content:
    """One that leaves takes its pieces from every clinic and from the main board."""
    clinics = {seat: clinic_of(content, seat, rules) for seat in seats_of(content)}
    content = deepcopy(content)
    content["expansions"] = [other for other in content.get("expansions", []) if other != name] + [name] * is_played
    for seat, clinic in clinics.items():
        if clinic.file.entrances:
            content = with_clinic(content, seat, edits.with_expansion(clinic, name, is_played))
    _drop(content, *_BAGS)
    if not is_played:
        _drop(content, *(key for key, owner in keys_of_stocks(STOCKS).items() if owner == name))
        for holder in (content, *content["player"]):
            _drop(holder, "pieces", "gone")
        gone = {spoken(each) for role in EXPANSIONS[name].roles for each in role.names}
        for queue in content.get("queues", {}).values():
            queue[:] = [piece for piece in queue if piece not in gone]
        if "university" in content:
            content["university"] = [EMPTY if doctor in gone else doctor for doctor in content["university"]]
    return content


def at_moment(content: Content, phase: str, action: int | None = None) -> Content:
    """What was true only of the former moment goes."""
    content = deepcopy(content) | {"phase": phase, "action": action}
    _drop(content, "begun", "to_move", *["action"] * (action is None), *["sold"] * (action == 1))
    for entry in content["player"]:
        _drop(entry, "choice", "treated", "income", *["bought"] * (action == 1))
        taken = entry.pop("actions", [])
        if action and len(taken) >= action - 1 > 0:
            entry["actions"] = taken[: action - 1]
    return content


def with_queue(content: Content, service: str, queue: Sequence[str]) -> Content:
    former = content.get("queues", {})
    changed = deepcopy(content) | {"queues": {**former, service: list(queue)}}
    return _from_the_bag(changed, "patient_bag", former.get(service, ()), queue)


def with_university(content: Content, doctors: Sequence[str]) -> Content:
    changed = deepcopy(content) | {"university": list(doctors)}
    return _from_the_bag(changed, "doctor_bag", content.get("university", ()), doctors)


def _from_the_bag(content: Content, key: str, before: Sequence[str], after: Sequence[str]) -> Content:
    """A bag whose contents are known gives and takes back. If it has no such piece, it wasn't known after all."""
    drawn = Counter(after)
    drawn.subtract(before)
    if key in content:
        content[key] = {piece: left - drawn[piece] for piece, left in content[key].items()}
        if min(content[key].values(), default=0) < 0:
            del content[key]
    return content


def _drop(keys: Content, *names: str) -> None:
    for name in names:
        keys.pop(name, None)
