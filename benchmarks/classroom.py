"""A class joins at once, each pupil in a game of their own. The server and the browsers share this machine.

python benchmarks/classroom.py [--pupils 20] [--ready 20] [--game eye-spy] [--clicks 10] [--pause 3]
"""

import argparse
import contextlib
import sys
import time
from random import Random

import psutil
from clicking import CHOICES, STOPWATCH, Server, Visitor, kernel_of, launch, machine, summary, until
from playwright.sync_api import TimeoutError, sync_playwright

# Each pupil is a script in their own page, so that all act at once. They think for half to one and a half pauses.
PUPIL = """
(async () => {
  if (location.protocol !== "http:") return;
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
  const until = async (found) => { while (!found()) await sleep(50); return found(); };
  const click = async (thing) => {
    const before = repaints.length;
    thing.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
    await until(() => repaints.length > before);
  };
  await click(await until(() => document.querySelector(".cp[data-busy=false] main form [type=submit]")));
  window.firstClick = performance.now() / 1000;
  const { choices, pause, draws } = await until(() => window.lesson);
  repaints.length = 0;
  for (const [thought, choice] of draws) {
    await sleep(pause * (500 + 1000 * thought));
    await until(() => !document.querySelector(".thinking"));
    const things = document.querySelectorAll(choices);
    if (things.length) await click(things[Math.floor(choice * things.length)]);
  }
  window.finished = true;
})();
"""
PATIENCE_MS = 240_000


def megabytes(processes):
    """Shared pages are counted once, where the system can tell."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 1e6


def processor_seconds(server):
    total = 0
    for process in (psutil.Process(server.process.pid), *server.descendants()):
        with contextlib.suppress(psutil.Error):
            total += sum(process.cpu_times()[:2])
    return total


def wait_until_warm(server, ready):
    for count in range(1, ready + 1):
        until(lambda count=count: len(server.kernels()) >= count, "another kernel has started")
    until(lambda: all(kernel.cpu_percent(0.2) < 10 for kernel in server.kernels().values()), "the kernels are idle")


def all_say(pages, expression):
    answers = []
    for page in pages:
        try:
            answers.append(page.wait_for_function(expression, polling=500, timeout=PATIENCE_MS).json_value())
        except TimeoutError:
            sys.exit(f"A pupil is stuck at {page.url}, which says:\n{page.locator('body').text_content()[-500:]}")
    return answers


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=20)
    parser.add_argument("--ready", type=int, default=20)
    parser.add_argument("--game", default="eye-spy")
    parser.add_argument("--clicks", type=int, default=10)
    parser.add_argument("--pause", type=float, default=3, help="seconds between a pupil's clicks, on average")
    asked = parser.parse_args()
    command = ("serve", "--classroom", "--address", "127.0.0.1", "--port", 0, "--ready", asked.ready)
    with Server(*command) as server, sync_playwright() as playwright:
        began = time.monotonic()
        wait_until_warm(server, asked.ready)
        print(f"{asked.ready} pages were ready after {time.monotonic() - began:.0f} s.")
        browser = launch(playwright)
        print(f"{asked.pupils} pupils in {asked.game}; {machine(browser)}")
        pupils = [Visitor(browser) for _ in range(asked.pupils)]
        for pupil in pupils:
            pupil.context.add_init_script(STOPWATCH + PUPIL)
        pages = [pupil.context.new_page() for pupil in pupils]
        # All are told the same moment to set off, since telling them takes longer once the first are loading.
        start, used = (time.time() + 2) * 1000, processor_seconds(server)
        for page in pages:
            link = f"{server.link}#{asked.game}"
            page.evaluate("([link, at]) => { setTimeout(() => location = link, at - Date.now()) }", [link, start])
        print(f"From the link to a started game: {summary(all_say(pages, 'window.firstClick'), 's', 1)}")
        print(f"The server and its kernels took {processor_seconds(server) - used:.1f} s of processor time for that.")
        assert len({page.url for page in pages}) == asked.pupils, "Each pupil should have a game of their own."

        # The spares that replace those taken would compete with the first clicks.
        wait_until_warm(server, asked.pupils + min(asked.ready, 2))
        used = processor_seconds(server)
        for number, page in enumerate(pages):
            chooser = Random(number)
            draws = [(chooser.random(), chooser.random()) for _ in range(asked.clicks)]
            page.evaluate("l => { window.lesson = l }", {"choices": CHOICES, "pause": asked.pause, "draws": draws})
        times = [each for times in all_say(pages, "window.finished && repaints") for each in times]
        print(f"Click to repaint, with a click every {asked.pause:g} s from each: {summary(times, 'ms')}")
        print(f"They took {(processor_seconds(server) - used) / len(times) * 1000:.0f} ms of it for each click.")

        kernels = server.kernels()
        theirs = {kernel_of(page) for page in pages}
        print(f"Memory of a pupil's kernel: {summary([megabytes([kernels[name]]) for name in theirs], 'MB')}")
        everything = megabytes([psutil.Process(server.process.pid), *server.descendants()])
        print(f"Memory of the server and its {len(kernels)} kernels: {everything:.0f} MB")

        began = time.monotonic()
        for page in pages:
            page.close()
        until(lambda: not theirs & server.kernels().keys(), "the pupils' kernels have gone")
        print(f"All {len(theirs)} kernels had gone {time.monotonic() - began:.1f} s after the tabs began to close.")
        print(f"Script errors and requests beyond loopback: {sum(len(pupil.faults) for pupil in pupils)}")


if __name__ == "__main__":
    main()
