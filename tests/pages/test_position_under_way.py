"""The lab shows a clinic that comes from the middle of a round, but offers no plan for it."""

from page_driver import Driver

TEXT = """under_way = true
entrances = ["a1 south"]
tiles = { a1 = "psychiatry hub", b1 = "treatment room", c1 = "supply room" }
people = { b1 = ["red doctor", "red patient"] }
"""


def test_the_lab_says_why_it_cannot_plan():
    tab = Driver("#home")
    tab.app.hand_over("movement-lab", position=TEXT)
    tab.go("#movement-lab?tab=plan")
    tab.click("Find the best")
    tab.wait()
    assert "taken after its Move had begun" in tab.text + tab.notices
    assert "Proven best" not in tab.text
