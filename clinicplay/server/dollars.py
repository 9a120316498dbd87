"""Tells sums of dollars from formulas, by pandoc's rule, and keeps MathJax off the sums."""

import re
from collections.abc import Mapping
from typing import Any

from bs4 import BeautifulSoup
from bs4.element import NavigableString
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath, MathInlineParser

from clinicplay.core.outputs import NO_FORMULAS

_BODY = r"(?:\\.|[^$\\`])"
# A sum with no sign of mathematics after it opens no formula, as in `$32 or 8$` and `8$-32$`.
_SUM = r"(?:(?<=\d)\$|\$\d[^\s$]*\s(?![-*/]\s))(?![^$]*[\\^_=+<>])"
# A formula has no space just inside its dollars, and no digit after them. Jupyter's users also write `$ x^2 $`.
_FORMULA = rf"(?<![$\\])(?!{_SUM})\$(?P<math_inline_tex>(?!\s){_BODY}+(?<!\s)|\s(?=[^$]*[\\^_=]){_BODY}+)\$(?!\d)"
_DOLLARS = re.compile(rf"(?s:\$\$.+?\$\$)|{_FORMULA}|(?P<sum>\\*\$)")
_DOLLAR = f'<span class="{NO_FORMULAS}">$</span>'
_NEVER_TYPESET = ("script", "style", "pre", "code", "textarea", "svg", "option")


class _Inline(MathInlineParser):
    # JupyterLab needs two backslashes before a dollar.
    SPECIFICATION = MathInlineParser.SPECIFICATION | {"inline_math_tex": _FORMULA, "dollar": r"\\\\\$"}
    DEFAULT_RULES = ("dollar", *MathInlineParser.DEFAULT_RULES)

    def parse_dollar(self, found: re.Match[str], state: Any) -> int:
        state.append_token({"type": "text", "raw": "$"})
        return found.end()


class _Renderer(IPythonRenderer):
    def text(self, text: str) -> str:
        return super().text(text).replace("$", _DOLLAR)

    def block_html(self, html: str) -> str:
        # A block may open a tag that a later one closes, so it can't be parsed alone.
        parts = re.split(r"(<(?:script|style)\b.*?</(?:script|style)>|<[^>]*>)", html, flags=re.DOTALL)
        return super().block_html("".join(part if part.startswith("<") else _marked(part) for part in parts))


def markdown_html(source: str, attachments: Mapping[str, Any] | None = None) -> str:
    renderer = _Renderer(escape=False, attachments=dict(attachments or {}))
    return MarkdownWithMath(renderer, inline=_Inline(hard_wrap=False)).render(source)


def with_sums_as_text(html: str) -> str:
    soup = BeautifulSoup(html, "html.parser")
    for text in soup.find_all(string=re.compile(r"\$")):
        if type(text) is NavigableString and not text.find_parent(_NEVER_TYPESET):
            text.replace_with(BeautifulSoup(_marked(text.output_ready()), "html.parser"))
    return str(soup)


def _marked(text: str) -> str:
    return _DOLLARS.sub(lambda found: _DOLLAR if found["sum"] else found[0], text)
