"""Marks the things in a picture that have just changed, whichever game drew it."""

import re
from collections.abc import Collection

import htpy as h
from markupsafe import Markup

_TARGET = re.compile(r' data-target="([^"]*)"')


def marked(picture: h.Node, targets: Collection[str]) -> Markup:
    html = str(h.fragment[picture])
    return Markup(_TARGET.sub(lambda found: found[0] + ' data-changed=""' * (found[1] in targets), html))
