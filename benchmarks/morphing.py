"""How long Chromium takes to apply the tables' real updates with our morph.js, and with Idiomorph in its place.

npm pack idiomorph && tar xf idiomorph-*.tgz
python benchmarks/morphing.py package/dist/idiomorph.min.js [--runs 9]
"""

import argparse
from pathlib import Path

from clicking import launch, machine, summary
from playwright.sync_api import sync_playwright

import clinicplay
from clinicplay_widgets import Table
from clinicplay_widgets.runtime import painting

OURS = Path(painting.__file__).parent / "static/morph.js"
GAMES = {"clinic": {"players": 2}, "eye-spy": {}, "sabbath-days": {}}
DECISIONS = 60
# Idiomorph is given the least work that would do: it doesn't yet keep typed text, open details or keyed things.
REPLAY = """(useIdiomorph) => {
  const ours = window.ours ??= morphChildren;
  function beforeNodeMorphed(node, fresh) {
    const region = node.dataset?.region;
    if (region && region === fresh.dataset.region) return false;
    if (region) node.shownHtml = undefined;
  }
  const config = { morphStyle: "innerHTML", restoreFocus: false, callbacks: { beforeNodeMorphed } };
  window.morphChildren = useIdiomorph ? (box, wanted) => Idiomorph.morph(box, wanted.childNodes, config) : ours;
  document.body.innerHTML = '<div class="cp"><div data-region="app"></div></div>';
  const regions = new Map();
  for (const update of window.updates) {
    for (const [name, html] of Object.entries(update)) regions.set(name, html ?? undefined);
    fillRegions(document.body, regions);
    document.body.offsetHeight;
  }
  return document.body.textContent;
}"""


def updates_of(name):
    game = clinicplay.new_game(name, seed=7, **GAMES[name])
    game.bots = dict.fromkeys(game.seats[1:], "random")
    screen = Table(game).app
    updates = [screen.update(whole=True)["regions"]]
    while len(updates) <= DECISIONS and game.step():
        updates.append(screen.update(whole=False)["regions"])
    return updates


def processor_seconds(session):
    """Of the page's own thread, so other work on the machine hardly touches it."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("idiomorph", type=Path)
    parser.add_argument("--runs", type=int, default=9)
    asked = parser.parse_args()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        print(machine(browser))
        page = browser.new_page()
        page.add_style_tag(content=painting.shared_css())
        for script in (OURS, asked.idiomorph):
            page.add_script_tag(path=script)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")
        for name in GAMES:
            updates, runs, texts = updates_of(name), {"morph.js": [], "Idiomorph": []}, set()
            page.evaluate("updates => { window.updates = updates; }", updates)
            for _ in range(asked.runs):
                for library, times in runs.items():
                    before = processor_seconds(session)
                    texts.add(page.evaluate(REPLAY, library == "Idiomorph"))
                    times.append(1000 * (processor_seconds(session) - before) / len(updates))
            assert len(texts) == 1, "The two don't end on the same page."
            for library, times in runs.items():
                print(f"{name}, {len(updates)} updates, {library}, for each with its layout: {summary(times, 'ms', 1)}")


if __name__ == "__main__":
    main()
