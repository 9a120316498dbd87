"""How long Chromium takes to apply the tables' real updates with our morph.js, and with Idiomorph in its place.

npm pack idiomorph && tar xf idiomorph-*.tgz
python benchmarks/morphing.py package/dist/idiomorph.min.js [--runs 9]
"""

import argparse
from pathlib import Path

from clicking import launch, machine
from playwright.sync_api import sync_playwright

import clinicplay
from clinicplay_widgets import Table
from clinicplay_widgets.shell import painting

OURS = Path(painting.__file__).parent / "static/morph.js"
GAMES = {"clinic": {"players": 2}, "eye-spy": {}, "sabbath-days": {}}
DECISIONS = 60
# Idiomorph is given the least work that would do: it doesn't yet keep typed text, open details or keyed things.
REPLAY = """([updates, useIdiomorph]) => {
  const ours = window.ours ??= morphChildren;
  const callbacks = { beforeNodeMorphed: (node, fresh) => !node.dataset?.region || node.dataset.region !== fresh.dataset.region
    ? ((node.shownHtml &&= undefined), true) : false };
  const theirs = (box, wanted) => Idiomorph.morph(box, wanted.childNodes, { morphStyle: "innerHTML", restoreFocus: false, callbacks });
  window.morphChildren = useIdiomorph ? theirs : ours;
  document.body.innerHTML = '<div class="cp"><div data-region="app"></div></div>';
  const regions = new Map();
  const times = updates.map((update) => {
    for (const [name, html] of Object.entries(update)) regions.set(name, html ?? undefined);
    const start = performance.now();
    fillRegions(document.body, regions);
    const morphed = performance.now();
    document.body.offsetHeight;
    return [morphed - start, performance.now() - start];
  });
  return [times.slice(1), document.body.textContent];
}"""  # noqa: E501


def updates_of(name):
    game = clinicplay.new_game(name, seed=7, **GAMES[name])
    game.bots = dict.fromkeys(game.seats[1:], "random")
    screen = Table(game).app
    updates = [screen.update(whole=True)["regions"]]
    while len(updates) <= DECISIONS and game.step():
        updates.append(screen.update(whole=False)["regions"])
    return updates


def mean_of_best(runs, part):
    """Each update's best time over the runs, which other work on the machine hardly touches."""
    best = [min(times[part] for times in update) for update in zip(*runs, strict=True)]
    return sum(best) / len(best)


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
        for name in GAMES:
            updates, runs, texts = updates_of(name), {"morph.js": [], "Idiomorph": []}, set()
            for _ in range(asked.runs):
                for library, so_far in runs.items():
                    times, text = page.evaluate(REPLAY, [updates, library == "Idiomorph"])
                    so_far.append(times)
                    texts.add(text)
            assert len(texts) == 1, "The two don't end on the same page."
            for library, times in runs.items():
                alone, in_all = mean_of_best(times, 0), mean_of_best(times, 1)
                print(f"{name}, {len(updates) - 1} updates, {library}: {alone:.2f} ms, or {in_all:.2f} ms with layout")


if __name__ == "__main__":
    main()
