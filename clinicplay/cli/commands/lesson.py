from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clinicplay.cli.shared import AsJson, Changes, RulesFile, rules_from, say, say_json
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.state import REVISION
from clinicplay.core.words import counted

if TYPE_CHECKING:
    from clinicplay.lessons.staging import StagedLesson


def lesson(
    file: Annotated[Path, typer.Argument(metavar="LESSON", help="A lesson file.")],
    show: Annotated[bool, typer.Option("--show", help="Print each step, and what its answer brings about.")] = False,
    rules: RulesFile = None,
    changes: Changes = None,
    as_json: AsJson = False,
) -> None:
    """Check a lesson file, by playing it with right and wrong answers."""
    from clinicplay.lessons.checker import checked, fault_today
    from clinicplay.lessons.library import read
    from clinicplay.lessons.staging import staged

    own = read(file)
    with files.about(file):
        own, report = checked(own)
    played = staged(own, rules_from(own.game, rules, changes))
    if show and not as_json:
        _say_steps(played)
    if fault := fault_today(own):
        opens = f"under the old rules (revision {own.revision})" if own.is_outdated else "with a warning"
        with files.about(file):
            raise BadInput(f"under today's rules it fails at {fault} Until that is mended, it opens {opens}.")
    if as_json:
        uses = {"uses_default_rules": bool(played.set_aside), "revision": own.revision or REVISION}
        say_json({"title": own.title, **report._asdict(), **uses})
        return
    say(f"{own.title}: the lesson is sound.", "bold")
    say(
        f"It has {counted(report.steps, 'step')}, {report.acts} with an act, for about {own.minutes:.1f} minutes. "
        f"{counted(report.right_answers, 'right answer')} passed, and {report.wrong_answers} wrong were turned down."
    )
    if own.is_outdated:
        say(own.old_rules_note)
    if played.set_aside:
        say("Your rule set would break it, so it will run on the default rules.")


def _say_steps(played: "StagedLesson") -> None:
    from clinicplay.lessons.attempt import Attempt

    for number, stage in enumerate(played.stages, start=1):
        attempt = Attempt(stage)
        say(f"{number}. {attempt.say}")
        if stage.step.act:
            say(f"   {attempt.task}", "bold")
            answer = "; ".join(stage.step.solution) or attempt.filled(stage.step.choose) or attempt.number
            attempt.show()
            say(f"   Answer: {answer}. {attempt.why}")
            for event in attempt.events:
                say(f"     {event} ({event.rule})", "dim")
        say("")
