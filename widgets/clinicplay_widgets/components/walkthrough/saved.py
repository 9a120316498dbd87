"""A walkthrough as one file, which needs no Python and no network."""

import json
import re
from functools import partial
from pathlib import Path
from typing import cast

import htpy as h
from markupsafe import Markup

from clinicplay.core.provenance import Provenance
from clinicplay_widgets import runtime
from clinicplay_widgets.components.walkthrough.stage import Stage
from clinicplay_widgets.runtime.painting import shared_css
from clinicplay_widgets.runtime.rule_card import rule_card

_STATIC = Path(runtime.__file__).parent / "static"
_SCRIPTS = (_STATIC / "morph.js", _STATIC / "keys.js", Path(__file__).with_suffix(".js"))
_STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL)
_CITATION = re.compile(r'data-rule="([^"]*)"(?: data-mark="([^"]*)")?')
# Steps have most of their HTML in common, so it is cut at these tags and each piece is stored once.
_PIECE = re.compile(r"(?=<(?:g data-target|section|div class|li|p|tr|button|svg|span class=\"cl-thing)\b)")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


def saved_page(stage: Stage) -> str:
    styles, pieces = {shared_css(): None}, dict[str, int]()

    def packed(html: str) -> list[int]:
        return [pieces.setdefault(piece, len(pieces)) for piece in _PIECE.split(html)]

    steps, cited, first = [], set[tuple[str, str]](), ""
    for index in range(len(stage.story.stops)):
        html = str(h.fragment[partial(stage.render, index)])
        styles |= dict.fromkeys(_STYLE.findall(html))
        html = _STYLE.sub("", html)
        first = first or html
        cited |= set(_CITATION.findall(html))
        steps.append(packed(html))
    cards: dict[str, list[int]] = {}
    while cited:
        rule, mark = min(cited)
        html = str(h.fragment[rule_card(rule, cast(Provenance | None, mark or None))])
        cards[f"{rule} {mark}"] = packed(html)
        cited = {each for each in cited | set(_CITATION.findall(html)) if " ".join(each) not in cards}
    data = json.dumps(
        {"pieces": list(pieces), "steps": steps, "cards": cards}, separators=(",", ":"), ensure_ascii=False
    )
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.meta(http_equiv="Content-Security-Policy", content=_POLICY),
        h.title[f"{stage.story.game.kind.title}: a walkthrough"],
        h.style[Markup("\n".join(styles))],
    ]
    body = h.body(".cp.walk-page", data_saved=True)[
        h.noscript[h.p(".notice.warning")["This is the first step. The others need JavaScript."]],
        h.div(".cp-content")[Markup(first)],
        h.dialog(".rule-card", aria_label="The rule"),
        # Users' text is escaped within the pieces, so no piece can close this element.
        h.script(id="steps", type="application/json")[Markup(data)],
        h.script[Markup("\n".join(path.read_text(encoding="utf-8") for path in _SCRIPTS))],
    ]
    return str(h.html(lang="en")[head, body])
