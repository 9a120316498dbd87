"""The main moment of each of the base box's four expansions, by clicks. The sums are the worked examples'."""

from playwright.sync_api import expect

from clinic_clicks import WAITING, click, play_from, press, says, treat


def thing(page, target):
    return page.locator(f'.board [data-target="{target}"]')


def test_blood_is_carried_given_and_transfused_and_an_extinguisher_is_built(open_page):
    page = open_page("clinic")
    play_from(page, "blood")
    click(page, "blood-token:a1", "person:nurse@outside", "b1")
    press(page, "Give blood…")
    click(page, "person:nurse@outside", "a1")
    expect(thing(page, "person:nurse@a1")).to_have_attribute("aria-label", "Nurse (lying down), a1")
    # 2 Time to b1, and 1 to the hub with 3 for giving.
    says(page, ".prompt", "6 Time so far")
    press(page, "End Move")
    click(page, "person:orange-patient@b1")
    press(page, "Give blood to the orange patient on b1 with 1 nurse ($22)", "Buy")
    says(page, ".phase-track", "Round 3")
    expect(thing(page, "person:yellow-patient@b1")).to_be_visible()
    expect(thing(page, "blood-token:a1")).to_be_visible()

    play_from(page, "extinguisher")
    press(page, "End Move", "Build")
    click(page, "tile:extinguisher", "b1")
    says(page, ".toasts", "EXT-2")
    click(page, "a1")
    expect(thing(page, "extinguisher:a1")).to_be_visible()
    press(page, "End the Build", "Build", "End the Build", "Hire", "End the Hire")
    click(page, f"person:yellow-patient@{WAITING}", "b1")
    press(page, "Move to b1 (3 Time)", "End Move", treat(15))
    says(page, ".log", "earns $3 more for 1 adjacent extinguisher")


def test_a_workaholic_treats_three_and_a_zombie_is_made_and_another_cured(open_page):
    page = open_page("clinic")
    play_from(page, "workaholic")
    for person in ("workaholic-doctor@outside", *[f"yellow-patient@{WAITING}"] * 3):
        click(page, f"person:{person}")
        click(page, "b1", times=2)
    press(page, "End Move", treat(42))
    expect(thing(page, "person:workaholic-doctor@b1")).to_have_attribute(
        "aria-label", "Workaholic doctor (lying down), b1"
    )
    press(page, "Buy")
    says(page, ".log", "exhausted workaholic on b1 leaves")

    play_from(page, "zombies")
    click(page, "person:zombie@a3", "c3")
    says(page, ".toasts", "ZMB-4")
    click(page, "a2")
    press(page, "End Move")
    says(page, ".cl-warning", "you lose the yellow patient on b1 (× 2)", "ZMB-2")
    press(page, "Do it anyway")
    expect(thing(page, "person:zombie@b1")).to_be_visible()
    click(page, "person:zombie@a2")
    press(page, "Cure the zombie on a2 with a white doctor ($32)")
    expect(thing(page, "person:zombie@a2")).to_have_count(0)
