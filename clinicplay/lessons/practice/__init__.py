"""Practice: each problem is dealt at random as a lesson of one step, and the engine works out its answer."""

from random import Random

from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet
from clinicplay.games import kind_of
from clinicplay.lessons.expansions import tailored
from clinicplay.lessons.file import LessonFile
from clinicplay.lessons.practice import business, damage
from clinicplay.lessons.practice.topic import Topic
from clinicplay.lessons.staging import StagedLesson, staged

_DEALS = 200


def topics() -> dict[str, Topic]:
    of_expansions = {name: topic for own in tailored("TOPICS").values() for name, topic in own.items()}
    return business.TOPICS | of_expansions | damage.TOPICS


def problem(topic: str, seed: int, rules: RuleSet | None = None) -> StagedLesson:
    """The same seed deals the same problem. Under a rule set that allows none, the defaults are used."""
    about = topics()[topic]
    defaults = kind_of(about.game).rule_set()
    for tried in (rules or defaults, defaults):
        rng = Random(f"{topic} {seed}")
        for _ in range(_DEALS):
            if dealt := about.deal(rng, tried):
                scene = dealt[0].model_copy(update={"rules": tried.entered() | dealt[0].rules})
                step = dealt[1].model_copy(update={"scene": topic})
                played = staged(
                    LessonFile(topic, about.title, about.game, "", False, {topic: scene}, (step,), ("problem",))
                )
                played.set_aside = tuple(rules.differences()) if rules and tried is not rules else ()
                return played
    raise BadInput("No problem could be dealt. Try another.")
