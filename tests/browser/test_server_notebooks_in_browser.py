"""A user's own notebooks and lessons, served to a class."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from served import PHONE, Server, kernel_of, settle, until
from served_notebooks import PlainVoila, code, open_notebook, sideways_overflow, text, write_notebook

CONTROLS = [
    text("# Beds & <b>fees</b>\n\nWhat a *second* bed earns. It is worked out below.\n\n![A logo](logo.svg)"),
    text("Choose Run All Cells.", "lab-only"),
    code("import ipywidgets as w, pandas as pd, plotly.graph_objects as go\nfrom prices import FEE"),
    code("def income(beds):\n    return FEE * beds\n\nprint('One bed earns', income(1))", "show-code"),
    text("## Try it\n\nThe income is $f \\times b$. [Another notebook](more/failing.ipynb)"),
    code(
        "beds, twin = w.IntSlider(1, 0, 4, description='Beds'), w.IntText(description='Twin')\n"
        "play, said = w.Play(1, 0, 4, interval=50), w.Label('Nothing yet')\n"
        "w.jslink((play, 'value'), (beds, 'value')), w.link((beds, 'value'), (twin, 'value'))\n"
        "beds.observe(lambda change: setattr(said, 'value', f'Income {income(change.new)}'), 'value')\n"
        "broken = w.Button(description='Break')\n"
        "broken.on_click(lambda _: {}['a private word'])\n"
        "w.HBox([w.VBox([play, beds, twin]), w.VBox([said, broken])])"
    ),
    code(
        "@w.interact(ward=['small', 'large', 'none'])\n"
        "def chart(ward):\n"
        "    size = {'small': 2, 'large': 5}[ward]\n"
        "    print('Ward of', size)\n"
        "    return go.Figure(go.Bar(y=[income(n + 1) for n in range(size)]), {'height': 260})"
    ),
    code("go.Figure(go.Scatter(y=[1, 3, 2]), {'width': 900, 'height': 260})"),
    code("pd.DataFrame({f'round {n}': [n, 2 * n] for n in range(12)})"),
]
PROGRESS = """
import ipywidgets as w
from tqdm.auto import tqdm

for _ in tqdm(range(3), leave=False): pass

@w.interact(beds=2)
def count(beds):
    print(sum(tqdm(range(beds + 1), leave=False)), "in all")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "Year 9"
    write_notebook(folder / "beds #1.ipynb", *CONTROLS)
    write_notebook(folder / "more" / "failing.ipynb", text("# Doomed"), code("{}['a private word']"))
    write_notebook(folder / "progress.ipynb", code(PROGRESS))
    (folder / "prices.py").write_text("FEE = 8")
    (folder / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>')
    shutil.copy(Path(__file__).parents[1] / "data" / "format-1" / "lesson.toml", folder)
    return folder


@pytest.fixture(scope="module")
def room(browser, folder):
    with Server("serve", folder, "--classroom", "--address", "127.0.0.1", "--port", 0, "--ready", 0) as room:
        yield room


def drive_the_controls(page):
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("Income 16")).to_be_visible()
    expect(page.get_by_label("Twin")).to_have_value("2")
    page.locator(".widget-play button").first.click()
    expect(page.get_by_text("Income 32")).to_be_visible()

    expect(page.locator(".widget-output .bars .point")).to_have_count(2)
    page.get_by_label("ward").select_option("large")
    expect(page.locator(".widget-output pre")).to_have_text("Ward of 5")
    expect(page.locator(".widget-output .bars .point")).to_have_count(5)


@pytest.mark.thorough
def test_a_pupil_goes_from_home_to_a_notebook_drives_it_and_comes_back(visitor, room):
    page, scripts = visitor.open(room), []
    page.on("request", lambda request: "plotly" in request.url and scripts.append(request.url))
    expect(page.get_by_role("heading", name="Year 9")).to_be_in_viewport()
    page.get_by_role("link", name="Beds & fees What a second bed earns.").click()
    page.wait_for_selector("body[data-ready]")
    drive_the_controls(page)
    assert len(scripts) == 1

    expect(page).to_have_title("Beds & fees · clinicplay")
    expect(page.locator(".code")).to_contain_text("return FEE * beds")
    expect(page.locator(".printed")).to_have_text("One bed earns 8")
    assert [hidden for hidden in ("import ipywidgets", "Run All", "on_click") if hidden in page.content()] == []
    assert page.get_by_alt_text("A logo").evaluate("image => image.naturalWidth") == 30
    expect(page.locator("mjx-container")).to_be_visible()

    page.set_viewport_size(PHONE)
    until(lambda: sideways_overflow(page) == 0, "the page fits a phone", lambda _: page.wait_for_timeout(100))
    page.get_by_role("link", name="← Home").click()
    home = kernel_of(settle(page))
    until(lambda: list(room.kernels()) == [home], "only Home's kernel is left")


def test_faults_are_plain_in_the_page_and_in_full_in_the_terminal(visitor, room):
    page = open_notebook(visitor, room, "beds %231.ipynb", under="own")
    page.get_by_label("ward").select_option("none")
    expect(page.locator(".widget-output")).to_contain_text("Something went wrong")
    page.get_by_role("button", name="Break").click()
    expect(page.get_by_role("alert").get_by_text("Something went wrong")).to_be_in_viewport()
    assert "KeyError" not in page.content()
    assert "KeyError: 'none'" in room.output and "KeyError: 'a private word'" in room.output

    room.kernels()[kernel_of(page)].kill()
    expect(page.get_by_role("button", name="Reload")).to_be_in_viewport()

    page.get_by_role("link", name="Another notebook").click()
    expect(page.get_by_role("heading", name="“Doomed” could not be shown")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Go to the Home page")).to_be_in_viewport()


def test_a_lesson_file_needs_only_the_link_and_a_name_and_keeps_its_progress_over_a_reload(visitor, room):
    page = open_notebook(visitor, room, "lesson.toml", under="own")
    expect(page.get_by_role("heading", name="The way in")).to_be_in_viewport()
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Step 2").click()
    expect(page.locator("[aria-current=step]")).to_have_text("2")
    page.get_by_role("button", name="Step 1").click()
    page.get_by_label("Your answer").fill("2")
    page.get_by_role("button", name="Check").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("[aria-current=step]")).to_have_text("2")
    page.reload()
    expect(page.locator("[aria-current=step]")).to_have_text("2")
    expect(page.get_by_role("button", name="Step 1, done")).to_be_visible()


def test_progress_bars_that_have_gone_leave_no_trace(visitor, room):
    page = open_notebook(visitor, room, "progress.ipynb", under="own")
    expect(page.get_by_text("3 in all")).to_be_visible()
    assert "not found" not in page.content()


@pytest.mark.thorough
def test_the_same_notebook_works_under_plain_voila(visitor, folder):
    with PlainVoila(folder) as voila:
        drive_the_controls(open_notebook(visitor, voila, "beds %231.ipynb"))
