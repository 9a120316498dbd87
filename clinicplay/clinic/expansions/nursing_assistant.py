"""Nursing Assistant: a second pair of hands for any nurse, who goes from team to team during Patient Care."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, cast

from clinicplay.clinic.expansions.extinguishers import is_slowed
from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import at
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.steps import Words, move_of
from clinicplay.clinic.toolkit import (
    NURSE,
    Amount,
    Caring,
    ClinicState,
    Do,
    Expansion,
    Figure,
    Moving,
    Player,
    Refusal,
    Role,
    Route,
    RuleSet,
    Steps,
    Treatment,
    Trip,
    arrive,
    newly_hired,
    quickest_route,
    report_closed_door,
    rooted_refusal,
    setting,
    starts,
    way_refusal,
)
from clinicplay.core.moves import Move

_HELP_RULINGS = {"DIS-12": "INT-6", "ADD-17": "INT-7"}
"""For hasty treatment and the Addict's cure: the ruling that lets the Assistant help with it."""


class AssistantRules(RuleSet):
    # fmt: off
    assistant_salary: Amount = setting(1, "The Nursing Assistant's salary, for each nurse", "NA-12")
    assistant_uses_helipads: bool = setting(
        False, "The Nursing Assistant may come in by a helipad", "NA-A6",
        note="Others outside may use any door, but the rulebook sends the Assistant to an entrance and not a helipad.",
    )
    assistant_score: Amount = setting(1, "The Nursing Assistant scores, for each nurse", "NA-15")
    assistant_listens: Literal["if-a-nurse-is-employed", "always", "beside-a-nurse"] = setting(
        "if-a-nurse-is-employed", "When the Nursing Assistant may hear a complaint", "INT-5",
        choices={
            "if-a-nurse-is-employed": "If the clinic employs a nurse",
            "always": "Even in a clinic with no nurse",
            "beside-a-nurse": "Only with a nurse in the same module",
        },
    )
    # fmt: on


class WorkDone(NamedTuple):
    """What the Assistant has done this round."""

    shared_walks: int = 0
    has_worked: bool = False
    """It has helped a nurse, or gone on its rounds."""
    has_just_walked: bool = False
    """In Patient Care, with no treatment since."""


def _rules(state: ClinicState) -> AssistantRules:
    return cast(AssistantRules, state.rules)


class Assistant(Role):
    name, title = "nursing-assistant", "Nursing Assistant"
    colour, sign = "#45b3ad", "+"
    is_staff = is_medical_staff = one_to_a_clinic = True
    staying_rule, waiting_rule = "FIG-5", "NA-A6"
    stand_in_ruling = "NA-A2"

    def keeps_its_entrance(self, state: ClinicState) -> bool:
        return is_on_its_first_entrance(state)

    def uses_helipads(self, state: ClinicState, figure: Figure) -> bool:
        return _rules(state).assistant_uses_helipads

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        if place not in player.layout.walkable:
            return Refusal("NA-A5", "The Nursing Assistant must leave the entrance for a module in every Move.")
        return super().staying_refusal(state, player, figure, place)

    def listening_refusal(self, state: ClinicState, player: Player, figure: Figure) -> Refusal | None:
        reading, nurses = _rules(state).assistant_listens, player.every(NURSE)
        if player.part(WorkDone).has_worked:
            return Refusal("INT-5", "A listener does nothing else, and the Nursing Assistant has helped or moved.")
        if reading != "always" and not nurses:
            return Refusal("INT-5", "The Nursing Assistant can't work until the clinic employs a nurse.")
        if reading == "beside-a-nurse" and all(nurse.place != figure.place for nurse in nurses):
            return Refusal("INT-5", "Under this rule set, the Nursing Assistant listens only beside a nurse.")
        return None

    def salary(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        nurses = len(player.every(NURSE))
        return "NA-12" if nurses else "NA-A3", _rules(state).assistant_salary * nurses

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        nurses = len(player.every(NURSE))
        return "NA-15" if nurses else "NA-A3", _rules(state).assistant_score * nurses


@revisable
def is_on_its_first_entrance(state: ClinicState) -> bool:
    """NA-2. In later rounds its owner picks the entrance as it comes in (NA-A6)."""
    return state.round <= 1


ASSISTANT = Assistant()


def _companion(state: ClinicState, player: Player, assistant: Figure) -> Figure | None:
    """A nurse in its space. Outside, that is one who may use every way in that it may, and the fewest others."""
    if player.is_inside(assistant):
        nurses = [nurse for nurse in player.every(NURSE) if nurse.place == assistant.place]
    else:
        doors = set(starts(state, player, assistant))
        nurses = [n for n in player.every(NURSE) if not player.is_inside(n) and doors <= set(player.doors_of(n))]
    return min(nurses, key=lambda nurse: (nurse.moves, len(player.doors_of(nurse))), default=None)


class AssistantsTrip(Trip):
    def route(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Route:
        return quickest_route(state, player, player.every(ASSISTANT)[0], end)

    def _whose_refusal(self, player: Player, name: str, start: str, end: str, others: Refusal) -> Refusal | None:
        player.known_place(end)
        if (figure := next(player.named(name, start), None)) is None:
            return player.absence(name, start, others.rule)
        return None if figure.role is ASSISTANT else others


class WalkTogether(AssistantsTrip):
    """NA-5. The walk uses up neither's own moves, so that they can meet before it and part after it (NA-A4)."""

    usage = "pair WHO FROM TO"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        assistants = player.every(ASSISTANT) if player.every(NURSE) else []
        return [
            move_of(self.word, ASSISTANT.name, figure.place, end)
            for figure in assistants
            if not self._pair_refusal(state, player, figure)
            for end in player.layout.walkable
            if not way_refusal(state, player, figure, end)
        ]

    def refusal(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Refusal | None:
        others = Refusal("NA-5", "Only the Nursing Assistant walks as a pair with a nurse.")
        if refusal := self._whose_refusal(player, name, start, end, others):
            return refusal
        (assistant,) = player.every(ASSISTANT)
        return self._pair_refusal(state, player, assistant) or way_refusal(state, player, assistant, end)

    def _pair_refusal(self, state: ClinicState, player: Player, assistant: Figure) -> Refusal | None:
        if (nurse := _companion(state, player, assistant)) is None:
            return Refusal("NA-5", f"No nurse is {at(assistant.place)} to walk with.")
        if player.part(WorkDone).shared_walks >= state.rules.moves_per_person:
            return Refusal("MOVE-11", "The Nursing Assistant can't walk with a nurse again in this Move.")
        return rooted_refusal(state, player, assistant) or rooted_refusal(state, player, nurse)

    def play(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> None:
        (assistant,), route = player.every(ASSISTANT), self.route(state, player, name, start, end)
        pair = [*filter(None, (_companion(state, player, assistant), assistant))]
        ruling = "EXT-A3" if is_slowed(player, route) else "NA-A4" * any(figure.moves for figure in pair)
        for figure in pair:
            self.report_walk(state, player, player.change(figure, place=end), route)
        player.put(player.part(WorkDone)._replace(shared_walks=player.part(WorkDone).shared_walks + 1))
        wording = "{who} moves a nurse and the Nursing Assistant as one: {path}, for {cost} Time ({total} so far)."
        total = self.spend(state, route.time)
        state.announce("NA-5", player, wording, under=ruling, path=route.title, cost=route.time, total=total)
        report_closed_door(state, player, assistant, route)

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> str:
        time = self.route(state, player, name, start, end).time
        return f"Move a nurse and the Nursing Assistant from {place_name(start)} to {end} ({time} Time)"


class DoTheRounds(AssistantsTrip):
    """NA-9: between treatments."""

    usage = "move WHO FROM TO"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        assistants = [figure for figure in player.every(ASSISTANT) if not self._rounds_refusal(player, figure)]
        return [(ASSISTANT.name, figure.place, end) for figure in assistants for end in player.layout.modules]

    def refusal(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Refusal | None:
        others = Refusal("NA-10", "Only the Nursing Assistant moves during Patient Care.")
        if refusal := self._whose_refusal(player, name, start, end, others):
            return refusal
        (assistant,) = player.every(ASSISTANT)
        return (
            self._rounds_refusal(player, assistant)
            or way_refusal(state, player, assistant, end)
            or ASSISTANT.staying_refusal(state, player, assistant, end)
        )

    def _rounds_refusal(self, player: Player, assistant: Figure) -> Refusal | None:
        if assistant.busy:
            return Refusal("INT-5", "The Nursing Assistant has listened to a patient, and does nothing else.")
        if not player.every(NURSE):
            return Refusal("NA-3", "The Nursing Assistant can't work until the clinic employs a nurse.")
        if player.part(WorkDone).has_just_walked:
            return Refusal("MOVE-11", "The Nursing Assistant makes one trip between one treatment and the next.")
        return None

    def play(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> None:
        route = self.route(state, player, name, start, end)
        player.change(player.every(ASSISTANT)[0], place=end)
        player.put(player.part(WorkDone)._replace(has_worked=True, has_just_walked=True))
        wording = "{who}'s Nursing Assistant goes on: {path}, for {time} Time."
        state.adjust(
            "NA-11", player, wording, time=route.time, under="EXT-A4" * is_slowed(player, route), path=route.title
        )

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> str:
        return f"Send the Nursing Assistant on to {end} ({self.route(state, player, name, start, end).time} Time)"


class NursingAssistant(Expansion):
    name, title = "nursing-assistant", "Nursing Assistant"
    summary = "A second pair of hands for any nurse, who goes from team to team."
    settings = AssistantRules
    roles = (ASSISTANT,)
    verbs = ((Moving, WalkTogether()), (Caring, DoTheRounds()))

    def set_out(self, state: ClinicState) -> None:
        for player in state.players.values():
            player.put(WorkDone())

    def clinic_opened(self, state: ClinicState, player: Player) -> Steps:
        state.announce("NA-2", player, "{who}'s Nursing Assistant waits on the entrance.")
        return [Do(arrive, player.seat, Figure(ASSISTANT, player.layout.entrances[0]))]

    def stand_in(self, state: ClinicState, player: Player, room: str, nurses: int) -> Figure | None:
        """NA-8, NA-A2: only in a team with a real nurse. Its help is free and endless, so it is always given."""
        if nurses < 2:
            return None
        return next((figure for figure in player.every(ASSISTANT) if figure.place == room and not figure.busy), None)

    def route_ruling(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
        """One of a pair goes on alone."""
        if figure.role not in (ASSISTANT, NURSE) or not player.part(WorkDone).shared_walks:
            return ""
        return "NA-A4" * any(assistant.place == figure.place for assistant in player.every(ASSISTANT))

    def walked(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> None:
        if figure.role is not ASSISTANT or route.path[0] in player.layout.walkable or is_on_its_first_entrance(state):
            return
        ways, helipads = state.ways(player, figure), player.layout.helipads
        if any(place in helipads for place in route.path):
            state.announce("NA-A6", player, "The Nursing Assistant may come in by a helipad.")
        elif (
            helipads
            and not ASSISTANT.uses_helipads(state, figure)
            and ways.reaches(helipads, figure.place)
            and ways.quickest(helipads, figure.place)[0] < route.time
        ):
            state.announce(
                "NA-A6", player, "A helipad would be quicker, but the Nursing Assistant comes in by an entrance."
            )

    def treated(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        work, helps = player.part(WorkDone), treatment.stand_in is not None
        player.put(work._replace(has_worked=work.has_worked or helps, has_just_walked=False))
        if helps:
            wording = "The Nursing Assistant counted as one of the nurses, and can help again."
            state.announce("NA-8", player, wording, under=_HELP_RULINGS.get(treatment.rule, ""))
        if any(member.role is ASSISTANT for member in treatment.team):
            state.announce("INT-5", player, "The Nursing Assistant may listen, but does nothing else in this phase.")

    def before_turn_order(self, state: ClinicState) -> Steps:
        """It is shown on the first entrance, but may come in by any that stands now (NA-A6)."""
        for player in state.in_turn_order():
            player.put(WorkDone())
            for assistant in player.every(ASSISTANT):
                doors = newly_hired(state, assistant, player.layout.doors).doors
                player.change(assistant, place=player.layout.entrances[0], doors=doors)
                state.announce(
                    "NA-13", player, "{who}'s Nursing Assistant returns to the entrance, at no cost in Time."
                )
        return ()
