"""A class opens its link together and works for a minute, over the pages' own protocol and with no browsers.

python benchmarks/classroom.py [--pupils 60] [--seconds 60] [--pause 5] [--ready 20] [--seed 0]

A third of the pupils play at shared tables, and the others do lessons. The teacher's dashboard and a projector look on.
"""

import argparse
import asyncio
import contextlib
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import psutil
from clicking import Server, Visitor, launch, machine, summary, until
from page_protocol import Tab
from playwright.sync_api import sync_playwright

import clinicplay
from clinicplay.lessons.library import lesson_named
from clinicplay.lessons.staging import staged
from clinicplay.server.listing import our_teachers_pages
from lesson_clicks import answer_clicks, perform
from page_driver import Driver

LESSONS = ("clinic.move", "clinic.build", "clinic.patient-care", "sabbath-days.challenge", "eye-spy.chase")
TABLES = (("clinic", {"players": 4}), ("sabbath-days", {}), ("eye-spy", {}), ("sabbath-days", {}), ("eye-spy", {}))
PATIENCE_SECONDS = 240
ACTION = r'data-click="([^"]+)"'


class Rehearsal(Driver):
    """A lesson's clicks, each with whether it gives an answer. They are found beforehand, as reading a page is slow."""

    def __init__(self, lesson):
        super().__init__(f"#learn?lesson={lesson}")
        self.clicks = []
        for stage in staged(lesson_named(lesson)).stages:
            if stage.step.answer:
                self._give_answer([("fill", "Your answer", "99"), ("button", "Check")])
            if stage.step.act:
                self._give_answer(answer_clicks(stage))
            self.click("Next")

    def _give_answer(self, clicks):
        perform(self, clicks)
        self.clicks[-1] = (*self.clicks[-1][:2], True)

    def _act(self, action, value=None):
        self.clicks.append((action, value, False))
        super()._act(action, value)


class Session:
    """The class at work, and what is measured of it."""

    def __init__(self, server, scripts, asked):
        self._server, self._scripts, self._asked = server, scripts, asked
        self.starts, self.clicks, self.news = [], defaultdict(list), []
        self.answers, self.moves, self.tabs = Counter(), 0, []
        self._unseen = defaultdict(dict)

    async def run(self, learners, seats, projected):
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(self._asked.pupils))
        async with asyncio.timeout(PATIENCE_SECONDS + self._asked.seconds), asyncio.TaskGroup() as self._work:
            await self._open(f"{our_teachers_pages()[0].url}?token={self._server.teacher_token}", [])
            await self._open(f"/?token={self._server.token}", [], f"#shared?key={projected}")
            with processor_time(self._server) as self.cost_of_starting:
                began = time.monotonic()
                joining = [self._join(f"#learn?lesson={lesson}", name, began) for name, lesson, _ in learners]
                joining += [self._join(f"#shared?key={key}", None, began) for _, key in seats]
                views = await asyncio.gather(*joining)
            self._end = time.monotonic() + self._asked.seconds
            working = [
                self._learn(view, name, clicks) for view, (name, _, clicks) in zip(views, learners, strict=False)
            ]
            players = {seat: view for view, seat in zip(views[len(learners) :], seats, strict=True)}
            working += [self._play(seat, players) for seat in players]
            with processor_time(self._server) as self.cost_of_working:
                await asyncio.gather(*working)
            self.megabytes = sum(map(megabytes, processes(self._server)))
            self.kernels = self._server.kernels()
            self.each = [self.kernels[tab.kernel].memory_full_info().uss / 1e6 for tab in self.tabs[2:]]
            # What a pupil was shown as done must already be on the disk.
            self._server.kill()
            for tab in self.tabs:
                tab.close()

    async def _open(self, link, scripts, address=""):
        self.tabs.append(tab := Tab(self._server.port, self._work))
        await tab.open(link, scripts, address)
        return tab.views[0]

    async def _join(self, address, name, began):
        view = await self._open(f"/?token={self._server.token}", self._scripts, address)
        if name:
            await view.ask("act", action=re.search(r'data-submit="([^"]+)"', view.html)[1], value={"name": name})
        assert ("coach-card" if name else "table-play") in view.html, f"{address} did not open."
        self.starts.append(time.monotonic() - began)
        return view

    async def _pauses(self, chooser):
        """A pupil thinks for between half and one and a half pauses. Slow answers don't thin out the clicks."""
        due = time.monotonic() + self._asked.pause * chooser.random()
        while due < self._end:
            await asyncio.sleep(due - time.monotonic())
            yield
            due += self._asked.pause * (0.5 + chooser.random())

    async def _click(self, kind, view, action, value=None):
        assert f'="{action}"' in view.html, "A pupil's page lacks what they were to click."
        began = time.monotonic()
        await view.ask("act", action=action, value=value)
        self.clicks[kind].append((time.monotonic() - began) * 1000)
        assert "notice error" not in view.html, re.search("notice error.{300}", view.html)

    async def _learn(self, view, name, clicks):
        script = iter(clicks)
        async for _ in self._pauses(Random(f"{self._asked.seed} {name}")):
            if not (click := next(script, None)):
                return
            action, value, is_answer = click
            await self._click("in lessons", view, action, value)
            self.answers[name] += is_answer

    async def _play(self, seat, players):
        view, chooser = players[seat], Random(f"{self._asked.seed} {list(players).index(seat)}")
        rivals = [other for other in players if other[0] == seat[0] and other != seat]
        view.on_news = lambda asked_at: self._see(seat, asked_at)
        async for _ in self._pauses(chooser):
            warning = re.search(r'class="[^"]*cl-warning.*', view.html, re.DOTALL)
            listed = re.search(r'class="[^"]*all-moves.*?</(?:div|ul)>', view.html, re.DOTALL)
            moves = re.findall(ACTION, warning[0])[1:2] if warning else re.findall(ACTION, listed[0]) if listed else []
            if not moves:
                # It isn't their turn, and they click all the same.
                await self._click("at tables", view, re.search(f"{ACTION}[^>]*>Moves<", view.html)[1])
                continue
            # This takes the place of their last move, if that was one that a rival may not see.
            for rival in rivals:
                self._unseen[rival][seat] = time.monotonic()
            self.moves += len(rivals)
            await self._click("at tables", view, chooser.choice(moves))

    def _see(self, seat, asked_at):
        for mover, moved_at in list(self._unseen[seat].items()):
            if moved_at < asked_at:
                self.news.append((time.monotonic() - self._unseen[seat].pop(mover)) * 1000)


def processes(server):
    return [psutil.Process(server.process.pid), *server.descendants()]


def megabytes(process):
    """Memory that is shared is split between its processes (PSS), where the system can tell."""
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss) / 1e6


@contextlib.contextmanager
def processor_time(server):
    """Seconds for the server, its kernels and this program."""

    def so_far():
        first, *others = (sum(process.cpu_times()[:2]) for process in processes(server))
        return Counter(server=first, kernels=sum(others), benchmark=time.process_time())

    taken, before = Counter(), so_far()
    yield taken
    taken.update(so_far() - before)


def scripts_of_a_page(server):
    """One real browser, before the class comes, says what each pupil's would fetch."""
    with sync_playwright() as playwright:
        visitor, asked = Visitor(browser := launch(playwright)), []
        visitor.context.on("request", lambda request: asked.append(urlsplit(request.url)))
        visitor.open(server)
        scripts = [f"{url.path}?{url.query}" for url in asked[1:] if url.scheme == "http" and "/api/" not in url.path]
        print(machine(browser))
        visitor.close()
        browser.close()
    return scripts


def seat_pupils(count, folder):
    """Tables are shared until about so many have a seat. Each seat is its table's number and its key."""
    seats, tables = [], []
    for name, options in cycle(TABLES):
        if count - len(seats) < 2:
            return seats, tables
        game = clinicplay.new_game(name, **options)
        if len(game.seats) <= count - len(seats):
            tables.append(clinicplay.share(game, folder))
            seats += [(len(tables), tables[-1].keys[seat]) for seat in game.seats]


def report(session, pupils, folder):
    def costs(taken):
        return ", ".join(f"{seconds:.1f} s in the {name}" for name, seconds in taken.items())

    loaded = session.tabs[-1].bytes_loaded / 1e6
    print(f"From the link to a lesson or a seat: {summary(session.starts, 's', 1)}. Aim: all within 30 s.")
    print(f"    Each fetched {loaded:.1f} MB. Processor time: {costs(session.cost_of_starting)}.")
    every = [each for times in session.clicks.values() for each in times]
    print(f"A click answered: {summary(every, 'ms')}. Aim: 200 ms at 95%.")
    for kind, times in sorted(session.clicks.items()):
        print(f"    {kind}: {summary(times, 'ms')}")
    print(f"    Processor time: {costs(session.cost_of_working)}.")
    print(f"A rival's move seen: {summary(session.news, 'ms')}. Aim: 500 ms.")
    print(f"    Another {session.moves - len(session.news)} showed that rival nothing before the mover's next.")
    print(f"Memory of the server and all {len(session.kernels)} kernels: {session.megabytes:.0f} MB", end=", ")
    print(f"or {session.megabytes / pupils:.1f} MB a pupil. Aim: 40 MB.")
    print(f"    What a pupil's kernel shares with no other: {summary(session.each, 'MB', 1)}")
    kept = Counter(clinicplay.class_results(folder, every_answer=True)["pupil"])
    print(f"Answers given: {session.answers.total()}. In the class's file after the server is killed: {kept.total()}.")
    if kept != session.answers:
        sys.exit(f"Answers lost: {dict(session.answers - kept)}. Answers too many: {dict(kept - session.answers)}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=60, help="at least 6")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=5, help="seconds between a pupil's clicks, on average")
    parser.add_argument("--ready", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="for the pauses and the choice of moves")
    asked = parser.parse_args()
    rehearsed = [(lesson, Rehearsal(lesson).clicks) for lesson in LESSONS]
    command = ("serve", "--classroom", "--address", "127.0.0.1", "--port", 0, "--ready", asked.ready)
    with tempfile.TemporaryDirectory() as folder, Server(*command, home=Path(folder)) as server:
        scripts = scripts_of_a_page(server)
        seats, tables = seat_pupils(asked.pupils // 3, folder)
        names = (f"Pupil {number + 1}" for number in range(asked.pupils - len(seats)))
        learners = [(name, *lesson) for name, lesson in zip(names, cycle(rehearsed))]
        until(lambda: len(server.kernels()) >= asked.ready, "the first pages are ready")
        print(f"{len(learners)} pupils in lessons and {len(seats)} at {len(tables)} tables; {len(scripts)} files each")
        session = Session(server, scripts, asked)
        asyncio.run(session.run(learners, seats, tables[0].keys["spectators"]))
        assert "Traceback" not in server.output, server.output
        report(session, asked.pupils, folder)


if __name__ == "__main__":
    main()
