"""Addresses within the app."""

from urllib.parse import urlencode


def href(route: str, **query: object) -> str:
    """The address of a page, for a link: `href("rules", id="MOVE-1")`."""
    given = {name: value for name, value in query.items() if value is not None}
    return f"#{route}?{urlencode(given)}" if given else f"#{route}"
