"""A teacher's own question, and how a typed answer to it is judged."""

import logging
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_plain
from clinicplay.core.words import fold, printable, quoted, tidied
from clinicplay.lessons.answers import Answer

LONGEST_ANSWER = 200
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?[$£€]? ?(?P<late_sign>-?)"
    r"(?:(?P<grouped>[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?)|(?P<plain>\d+(?:[.,]\d+)?|\.\d+))"
    r"(?: ?/ ?(?P<under>[1-9]\d*))? ?(?:[$£€%]|dollars?)?"
)
_SMALL_NUMBERS = {
    word: number
    for number, word in enumerate(
        ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
    )
}
# NFKC would do the wide forms too, but it makes 32 of 3².
_KEYBOARD = str.maketrans("−–—’‘“”", "---''\"\"") | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_YES_OR_NO = {True: ("yes", "true"), False: ("no", "false")}
_log = logging.getLogger("clinicplay")


def plain_form(text: str) -> str:
    """Without what makes no difference to an answer: letter case, spare spaces and a full stop."""
    return fold(unicodedata.normalize("NFC", text).translate(_KEYBOARD)).rstrip(".! ") or text


def as_number(text: str, question: str = "") -> int | float | None:
    """`3`, `3.0`, `$3`, `6/2` and `three` are one number. So is `3 Time`, if the `question` has that word."""
    words = plain_form(text)
    if (unit := re.fullmatch(r"(.*?(?:\d| ))([^\W\d]+)", words)) and re.search(
        rf"\b{unit[2].removesuffix('s')}s?\b", fold(question)
    ):
        words = unit[1].strip()
    if words in _SMALL_NUMBERS:
        return _SMALL_NUMBERS[words]
    if len(words) > LONGEST_ANSWER or not (found := _NUMBER.fullmatch(words)):
        return None
    digits = found["grouped"].replace(",", "") if found["grouped"] else found["plain"].replace(",", ".")
    if not digits.isdigit() or found["under"]:
        value = float(digits) / int(found["under"] or 1)
        size = int(value) if value.is_integer() else value
    else:
        size = int(digits)
    return -size if "-" in found["sign"] + found["late_sign"] else size


class AnswerKey:
    """What is right, and what is said of what is wrong. No error that it raises quotes the answer."""

    def __init__(
        self,
        text: str,
        answer: object = None,
        choices: Iterable[object] | None = None,
        check: Callable[[Any], object] | None = None,
        wrong: Mapping[Any, str] | None = None,
        rule: str | None = None,
    ) -> None:
        if not isinstance(text, str) or not text.strip():
            raise BadInput("A Question begins with its words, as text.")
        if (answer is None) == (check is None):
            raise BadInput(f"{quoted(text)} needs either answer= or check=.")
        if check is not None and not callable(check):
            raise BadInput(f"{quoted(text)}: check must be a function, such as lambda given: given > 3.")
        if wrong is not None and not isinstance(wrong, Mapping):
            raise BadInput(f'{quoted(text)}: wrong maps answers to remarks, such as {{2: "Count the entrance."}}.')
        self.text, self._check, self._wrong = text, check, as_plain(wrong or {})
        self.rule = None if rule is None else catalogue.rule(str(rule).upper()).id
        self.choices = self._labelled(as_plain(choices))
        """Each by its label."""
        answer = as_plain(answer)
        listed = sorted(answer, key=str) if isinstance(answer, set | frozenset) else answer
        self.answers = [] if check else list(listed) if isinstance(listed, list | tuple) else [answer]
        """Any one of them is right."""
        if not check and not (self.answers and all(map(_can_be_typed, self.answers))):
            raise BadInput(f"{quoted(text)}: answer must be a number or text, or a list of those that are right.")
        if self.choices and not check and not any(map(self._is_right, self.choices)):
            raise BadInput(f"{quoted(text)}: the answer is not one of the choices.")
        if not check and any(self._is_right(str(mistake)) for mistake in self._wrong):
            raise BadInput(f"{quoted(text)}: one of those in wrong= is a right answer.")

    @property
    def model_answer(self) -> str:
        first = self.answers[0]
        typed = _YES_OR_NO[first][0] if isinstance(first, bool) else str(first)
        return next(filter(self._is_right, self.choices), typed)

    def judge(self, given: str) -> Answer:
        """A `BadInput` means that it can't be judged, and so is no attempt."""
        text = printable(tidied(given))
        if not text:
            raise BadInput("Type your answer first.")
        if len(text) > LONGEST_ANSWER:
            raise BadInput(f"An answer may have at most {LONGEST_ANSWER} characters.")
        if self._is_right(text):
            return Answer(text, "right")
        remarks = [str(remark) for mistake, remark in self._wrong.items() if self._is_same(text, mistake)]
        wants_a_number = self.answers and not self.choices and all(map(_is_number, self.answers))
        if wants_a_number and as_number(text, self.text) is None:
            remarks.append("Give your answer as a number.")
        return Answer(text, "wrong", self.rule, next(iter(remarks), ""))

    def _labelled(self, choices: Any) -> dict[str, object]:
        if choices is None:
            return {}
        options = list(choices) if isinstance(choices, Iterable) and not isinstance(choices, str) else []
        labelled = {printable(tidied(str(option))): option for option in options}
        if len(labelled) < max(2, len(options)) or not all(0 < len(label) <= LONGEST_ANSWER for label in labelled):
            raise BadInput(
                f"{quoted(self.text)}: choices must list two or more different ones, "
                f"of at most {LONGEST_ANSWER} characters each."
            )
        return labelled

    def _is_right(self, text: str) -> bool:
        if self._check is None:
            return any(self._is_same(text, answer) for answer in self.answers)
        number = as_number(text)
        # A check that was written for text, such as `given.startswith("b")`, fails on a number.
        for given in [self.choices[text]] if self.choices else [text] if number is None else [number, text]:
            try:
                return bool(self._check(given))
            except Exception as error:
                fault = error
        _log.warning("The check of %s failed on %s: %r", quoted(self.text), quoted(text), fault)
        raise BadInput("That answer can’t be checked, so it doesn’t count. Is it the kind that is asked for?")

    def _is_same(self, text: str, expected: object) -> bool:
        # Choices may differ in no more than letter case, or a dollar sign.
        if (label := tidied(str(expected))) in self.choices:
            return text == label
        if isinstance(expected, bool):
            return plain_form(text) in _YES_OR_NO[expected]
        number = as_number(text, self.text)
        wanted = expected if isinstance(expected, int | float) else as_number(label)
        if number is None or wanted is None:
            return plain_form(text) == plain_form(label)
        # Half is "50%", whether the answer is 50 or 0.5.
        shares = [(number / 100, wanted)] * ("%" in text) + [(number, wanted / 100)] * ("%" in label)
        pairs = [(number, wanted), *(shares if len(shares) == 1 else ())]
        return any(math.isclose(*pair, rel_tol=1e-15) for pair in pairs)


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _can_be_typed(value: object) -> bool:
    if isinstance(value, str):
        return 0 < len(value.strip()) <= LONGEST_ANSWER
    return isinstance(value, int | float) and abs(value) < 10.0**LONGEST_ANSWER
