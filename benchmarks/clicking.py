"""What the page benchmarks share: timed clicks at any table."""

import os
import platform
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from served import Server, Visitor, kernel_of, launch, settle, until

__all__ = ["Server", "Visitor", "kernel_of", "launch", "settle", "until"]

# From the browser's own stamp on a click until the frame that shows the kernel's answer has been drawn.
STOPWATCH = """
window.repaints = [];
addEventListener("click", ({ timeStamp, target }) => {
  const root = target.closest(".cp");
  if (!root) return;
  const watcher = new MutationObserver(() => {
    if (root.dataset.busy !== "false") return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => repaints.push(performance.now() - timeStamp)));
  });
  watcher.observe(root, { attributeFilter: ["data-busy"] });
}, true);
"""
CENTRE_IF_COVERED = """(thing) => {
  const { top, bottom } = thing.getBoundingClientRect();
  if (!thing.closest(".board") || (top > 120 && bottom < innerHeight)) return;
  thing.scrollIntoView({ block: "center" });
  return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
}"""
CHOICES = ".table-play [data-lit], .prompt button[data-click]:enabled"


def timed_click(page, thing):
    """Milliseconds from a click to the repaint."""
    before = page.evaluate("repaints.length")
    # Clear of the prompt, which stays at the top of the window.
    thing.evaluate(CENTRE_IF_COVERED)
    # A piece may stand in the middle of a lit room, and takes the click as it would a player's.
    thing.click(force=True)
    return page.wait_for_function("before => repaints[before]", arg=before).json_value()


def any_choice(page, chooser):
    """Something that the player may click now, on the board or beside the prompt; None once the game is over."""
    page.wait_for_selector(".cp[data-busy=false] .prompt:not(:has(.thinking))")
    choices = page.locator(CHOICES).locator("visible=true")
    return choices.nth(chooser.randrange(count)) if (count := choices.count()) else None


def summary(values, unit, digits=0):
    ordered = sorted(values)
    figures = {
        "median": statistics.median(ordered),
        "95%": ordered[int(0.95 * (len(ordered) - 1))],
        "worst": ordered[-1],
    }
    return ", ".join(f"{name} {value:.{digits}f} {unit}" for name, value in figures.items()) + f" (n = {len(ordered)})"


def machine(browser):
    return (
        f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, Chromium {browser.version}"
    )
