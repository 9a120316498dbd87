"""The sums that a lesson may hold: whole numbers, settings and measures, with + - * / and brackets. None is code."""

import operator
import re
from collections.abc import Callable, Iterator

from clinicplay.core.errors import BadInput
from clinicplay.core.words import fold, quoted, with_minus

LookUp = Callable[[str, list[str]], int]
"""The value of a name, given the words in the brackets after it."""

_LONGEST = 200
_TOKEN = re.compile(r" ?(?:(?P<number>[0-9]{1,6})|(?P<name>[a-z][a-z0-9_.]*)(?: ?\((?P<words>[^()]*)\))?|(?P<sign>.))")
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}


def value(formula: str, look_up: LookUp) -> int:
    """Division rounds down."""
    if len(formula) > _LONGEST:
        raise BadInput(f"the sum {quoted(formula)} is longer than {_LONGEST} letters.")
    return _Sum(formula, look_up).whole()


def holds(condition: str, look_up: LookUp) -> bool:
    """Two sums compared, such as `time <= 4`; or one sum, which holds if it is above 0."""
    left, sign, right = _compared(condition, look_up)
    return bool(_COMPARISONS[sign](left, right))


def sides(condition: str, look_up: LookUp) -> str:
    """A condition with its sums worked out, for a message."""
    return "it comes to {} {} {}".format(*_compared(condition, look_up))


def _compared(condition: str, look_up: LookUp) -> tuple[int, str, int]:
    left, sign, right, *_ = *re.split("(<=|>=|!=|==?|<|>)", condition, maxsplit=1), ">", "0"
    return value(left, look_up), sign.replace("==", "="), value(right, look_up)


def filled(text: str, look_up: LookUp) -> str:
    """Text with each `{sum}` worked out."""
    if re.search("[{}]", _PLACEHOLDER.sub("", text)):
        raise BadInput("a curly bracket has no partner.")
    return _PLACEHOLDER.sub(lambda match: with_minus(value(match[1], look_up)), " ".join(text.split()))


class _Sum:
    def __init__(self, formula: str, look_up: LookUp) -> None:
        self.formula, self.look_up = formula, look_up
        self.tokens: Iterator[re.Match[str]] = _TOKEN.finditer(fold(formula).replace("×", "*").replace("−", "-"))
        self.token = next(self.tokens, None)

    def whole(self) -> int:
        total = self._terms()
        if self.token:
            raise self._fault()
        return total

    def _take(self, *signs: str) -> str | None:
        if self.token is None or (sign := self.token["sign"]) not in signs:
            return None
        self.token = next(self.tokens, None)
        return sign

    def _terms(self) -> int:
        total = self._factors()
        while sign := self._take("+", "-"):
            total += self._factors() * (1 if sign == "+" else -1)
        return total

    def _factors(self) -> int:
        product = self._factor()
        while sign := self._take("*", "/"):
            factor = self._factor()
            if sign == "/" and not factor:
                raise BadInput(f"the sum {quoted(self.formula)} divides by 0.")
            product = product * factor if sign == "*" else product // factor
        return product

    def _factor(self) -> int:
        if self._take("-"):
            return -self._factor()
        if self._take("("):
            inner = self._terms()
            if not self._take(")"):
                raise self._fault()
            return inner
        token = self.token
        if token is None or token["sign"]:
            raise self._fault()
        self.token = next(self.tokens, None)
        return int(token["number"]) if token["number"] else self.look_up(token["name"], (token["words"] or "").split())

    def _fault(self) -> BadInput:
        where = f"at {quoted(self.token[0].strip())}" if self.token else "at its end"
        return BadInput(f"the sum {quoted(self.formula)} can't be read {where}.")
