"""A step of a Walkthrough beside a click on a bare SVG widget: served, in Chromium on loopback, taking turns.

python benchmarks/stepping.py [--games clinic,eye-spy] [--steps 40]
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from clicking import STOPWATCH, Server, Visitor, launch, machine, summary, timed_click
from playwright.sync_api import sync_playwright

from served_notebooks import code, open_notebook, write_notebook

# The least that a board in a widget can cost: a click goes to the kernel, and one synced SVG string comes back.
# It has the class and the data-busy that the stopwatch reads, and nothing else of ours.
BARE = '''\
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
      const root = Object.assign(el.appendChild(document.createElement("div")), { className: "cp bare" });
      const draw = () => { root.innerHTML = model.get("svg"); root.dataset.busy = false; };
      root.addEventListener("click", () => { root.dataset.busy = true; model.send({}); });
      model.on("change:svg", draw);
      draw();
    } };"""
    svg = traitlets.Unicode().tag(sync=True)
    clicks = 0

    def step(self, *_):
        self.clicks += 1
        squares = "".join(
            f'<g transform="translate({n % 10 * 50} {n // 10 * 50})"><rect width="48" height="48" rx="4" '
            f'fill="{"gold" if n == self.clicks % 100 else "tan"}"/><text x="8" y="28">{n}</text></g>'
            for n in range(100)
        )
        self.svg = f'<svg viewBox="0 0 500 500" width="500">{squares}</svg>'

bare = Bare()
bare.step()
bare.on_msg(bare.step)
bare'''
WALKTHROUGH = """\
import clinicplay
from clinicplay_widgets import Walkthrough
game = clinicplay.new_game({name!r}, seed=7, **{options!r})
while not game.is_over:
    game.step()
Walkthrough(game, seat=game.seats[0], start={start!r})"""
# Each game's options, and where the steps begin.
GAMES = {"clinic": ({"players": 4}, "round 4"), "eye-spy": ({}, None), "sabbath-days": ({}, None)}

# The next step is sent ahead, and shown before the kernel answers. This stops at the frame that shows it.
STEP_STOPWATCH = """
window.steps = [];
addEventListener("click", ({ timeStamp, target }) => {
  const count = target.closest(".walk")?.querySelector(".walk-count");
  if (!count) return;
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => steps.push(performance.now() - timeStamp)));
  });
  watcher.observe(count, { characterData: true, subtree: true });
}, true);
"""


def write_bare(folder):
    write_notebook(folder / "bare.ipynb", code(BARE))


def open_bare(visitor, server):
    """Gives a function that clicks the bare widget and returns the milliseconds. The visitor needs the STOPWATCH."""
    page = open_notebook(visitor, server, "bare.ipynb", under="own")
    return lambda: timed_click(page, page.locator(".bare svg"))


def time_steps(page, click_bare, steps):
    """Next so many times, and then Back as often, with a click on the bare widget after each."""
    times = {"Next": [], "Next, until the kernel has answered": [], "Back": [], "bare": []}
    last = int(page.locator(".walk-count").inner_text().split()[-1])
    for name in ("Next", "Back"):
        for _ in range(min(steps, last - 1)):
            answered = timed_click(page, page.get_by_role("button", name=name, exact=True))
            times[name].append(page.wait_for_function("steps.pop()").json_value())
            if name == "Next":
                times["Next, until the kernel has answered"].append(answered)
            times["bare"].append(click_bare())
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default=",".join(GAMES))
    parser.add_argument("--steps", type=int, default=40)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser, folder = launch(playwright), Path(scratch)
        print(machine(browser))
        visitor = Visitor(browser)
        visitor.context.add_init_script(STOPWATCH + STEP_STOPWATCH)
        write_bare(folder)
        for name, (options, start) in GAMES.items():
            write_notebook(folder / f"{name}.ipynb", code(WALKTHROUGH.format(name=name, options=options, start=start)))
        with Server("serve", folder, "--port", 0, "--ready", 0) as server:
            # A browser slows a tab that is behind another, so each page has a window of its own.
            neighbour = Visitor(browser)
            neighbour.context.add_init_script(STOPWATCH)
            click_bare = open_bare(neighbour, server)
            for name in asked.games.split(","):
                page = open_notebook(visitor, server, f"{name}.ipynb", under="own")
                times = time_steps(page, click_bare, asked.steps)
                for what, each in times.items():
                    ratio = statistics.median(each) / statistics.median(times["bare"])
                    print(f"{name}, {what}: {summary(each, 'ms')}; {ratio:.2f} times the bare one")
                page.goto("about:blank")


if __name__ == "__main__":
    main()
