"""A lesson's own answers as the clicks that a learner would make, for the page driver and for Chromium alike."""

from clinicplay.clinic.rules.care import treatment_of
from clinicplay.clinic.rules.move import route_of
from clinicplay.core.moves import Move
from clinicplay.lessons.attempt import Attempt

_ONE_TARGET = {
    "choose": "action:{}",
    "take-bonus": "bonus:{}",
    "admit": "admit:{}",
    "remove-car": "car:{}",
    "buy-capsule": "capsule:{}",
    "take-capsule": "time-capsule:{}",
    "discard": "card:{}",
    "pay": "card:{}",
} | dict.fromkeys(["park", "walk-out", "come-back", "start", "place", "refuge"], "{}")


def answer_clicks(stage):
    """Each is ("target", name), ("button", part of its label) or ("fill", label, value)."""
    attempt, step = Attempt(stage), stage.step
    if step.answer:
        return [("fill", "Your answer", str(attempt.number)), ("button", "Check")]
    if step.choose:
        return [("button", attempt.filled(step.choose))]
    clicks, moves = [], [Move.parse(move) for move in step.solution]
    for index, move in enumerate(moves):
        clicks += move_clicks(stage.script.game, move, moves[index + 1 :], step.previews)
        attempt.play([move])
    return clicks


def move_clicks(game, move, later, previews):
    return _in_clinic(game.state, move, previews) if game.name == "clinic" else _in_a_duel(game.state, move, later)


def perform(tab, clicks):
    """Make the clicks through the page driver."""
    for kind, name, *value in clicks:
        {"target": tab.click_target, "button": tab.click, "fill": tab.fill}[kind](name, *value)


def _in_a_duel(state, move, later):
    match tuple(move):
        case ("lay", card):
            is_last = not later or later[0].verb != "lay"
            return [("target", f"card:{card}")] + [("button", "Lay ")] * is_last
        case ("done",):
            return []
        case ("ready",):
            return [("button", "Roll the dice")]
        case ("move", square):
            return [("target", square)]
        case ("teleport", card, square):
            return [("target", f"card:{card}"), ("target", square)]
        case ("use", card, taken):
            return [("target", f"card:{card}"), ("target", f"card:{taken}")]
        case ("use", card, *_):
            return [("target", f"card:{card}"), ("button", state.describe(move))]
        case (verb, thing):
            return [("target", _ONE_TARGET[verb].format(thing))]
    return [("button", state.describe(move))]


def _in_clinic(state, move, previews):
    player, label = state.players[state.to_move], state.describe(move).rsplit(" (", 1)[0]
    if treatment := treatment_of(state, move):
        return [("target", f"person:{player.name_of(treatment.patient)}@{treatment.room}"), ("button", label)]
    match tuple(move):
        case ("build", component, *places):
            return [("target", f"tile:{component}")] * (state.phase != "Setup") + [("target", p) for p in places]
        case ("hire", "doctor", slot):
            return [("target", f"doctor:{slot}")]
        case ("hire", who):
            return [("target", f"hire:{who}")]
        case ("shift", start, end):
            return [("target", f"queue:{start}"), ("target", f"queue:{end}")]
        case ("give-blood", who, start, hub):
            return [("target", target) for target in ("give-blood", f"person:{who}@{start}", hub)]
        case ("carry-blood", who, start, end, token):
            return [("target", target) for target in (f"blood-token:{token}", f"person:{who}@{start}", end)]
        case ("move", "zombie", start, end):
            return [("target", f"person:zombie@{start}"), ("target", end)]
        case ("repark", place, _):
            return [("target", f"car:{place}")]
        case ("dismiss", who, place):
            return [("target", f"person:{who}@{place}")]
        case ("buy-pink-capsule", hub):
            return [("target", "pink-capsule")] + [("target", hub)] * (len(player.layout.hubs) > 1)
        case ("buy-popularity", points) if len(state.legal_moves()) > 1:
            return [("fill", "Popularity to buy", points), ("button", "Buy")]
        case ("move" | "pause" | "hurry" | "pair" as verb, who, start, end, *_):
            ways = [m for m in state.legal_moves() if m[1:4] == (who, start, end)]
            route = f"{move[-1]} Time" if previews else f"By {route_of(state, move).title}"
            plain = "Alone" if any(other.verb == "pair" for other in ways) else "Just walk"
            way = {"hurry": route, "pair": "With a nurse"}.get(verb, plain)
            confirm = {"move": "Move to", "pause": "Stop on", "hurry": "Hurry to", "pair": "Move both to"}[verb]
            picks = [("target", f"person:{who}@{start}"), ("target", end)]
            return picks + [("button", way)] * (len(ways) > 1) + [("button", f"{confirm} {end}")]
        case (verb, thing) if verb in _ONE_TARGET:
            return [("target", _ONE_TARGET[verb].format(thing))]
    return [("button", label)]
