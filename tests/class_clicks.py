"""What pupils do, for the page driver."""

from clinicplay_widgets import Question
from page_driver import WidgetDriver

SUMS = """
title = "Sums"
game = "clinic"

[[step]]
say = "Each step costs 1 Time."

[[step]]
say = "A doctor walks in, and on by one square."
task = "How much *Time* is that?"
teaches = ["MOVE-5"]
answer = 2
wrong = { "1" = "Count the way in too." }
hint = "There are two steps."

[[step]]
say = "Someone has to treat the patient."
task = "Who?"
choose = "A doctor"
wrong = { "An orderly" = "Orderlies treat nobody." }
hint = "They went to university."
"""


def join(tab, name):
    tab.fill("Your name", name)
    tab.click("Start")
    return tab


def answer(tab, *answers):
    for each in answers:
        tab.fill("Your answer", each)
        tab.click("Check")
    return tab


def asked(name, text="How much Time?", **key):
    """A new pupil's view of a question, whose answer is 3 unless another is given."""
    return join(WidgetDriver(Question(text, **key or {"answer": 3})), name)
