"""The parts that pages are built from. Their look is in static/shared.css."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

import htpy as h

from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.provenance import MEANINGS, Provenance
from clinicplay_widgets.runtime.jobs import Job
from clinicplay_widgets.runtime.links import href
from clinicplay_widgets.runtime.painting import Handler, on_click, on_upload

Tone = Literal["info", "success", "warning", "refusal", "error"]


def heading(title: str, lead: h.Node = None, *actions: h.Node) -> h.Element:
    """The top of a page: its title, a sentence on what it is for, and maybe some buttons."""
    return h.div(".row.spread")[
        h.div[h.h1[title], lead and h.p(".lead")[lead]], h.div(".row")[actions] if actions else None
    ]


def panel(title: str | None, *content: h.Node) -> h.Element:
    return h.section(".panel.stack")[title and h.h2[title], content]


def button(
    label: h.Node,
    handler: Handler,
    *arguments: object,
    primary: bool = False,
    quiet: bool = False,
    disabled: bool = False,
    pressed: bool | None = None,
    repeat: bool = False,
    runs: bool | None = None,
    **attributes: Any,
) -> h.Element:
    """Calls `handler(*arguments)`. A double click counts once, unless `repeat`.

    A button that `runs` something, as a primary one is taken to, does nothing while a field is refused.
    """
    return h.button(
        {} if disabled else on_click(handler, *arguments, repeat=repeat, runs=primary if runs is None else runs),
        type="button",
        class_=["button", {"primary": primary, "quiet": quiet}],
        disabled=disabled,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        **attributes,
    )[label]


def submit_button(label: str) -> h.Element:
    return h.button(".button.primary", type="submit")[label]


def link_button(label: h.Node, address: str, *, primary: bool = False, **attributes: Any) -> h.Element:
    return h.a(href=address, class_=["button", {"primary": primary}], **attributes)[label]


def upload_button(
    label: str, handler: Handler, *arguments: object, accept: str | None = None, megabytes: int = 5
) -> h.Element:
    """Calls `handler(*arguments, upload)`. The browser refuses a file of more `megabytes`."""
    chooser = h.input(".unseen", on_upload(handler, *arguments), type="file", accept=accept, data_megabytes=megabytes)
    return h.label(".button")[label, chooser]


def field(label: h.Node, control: h.Node, hint: h.Node = None) -> h.Element:
    return h.label(".field")[h.span[label], control, hint and h.small[hint]]


def text_field(label: h.Node, value: object, *wiring: Mapping[str, str], hint: h.Node = None, **more: Any) -> h.Element:
    """`wiring` is `on_change(...)` or `on_input(...)`. In a form, give a `name` instead."""
    attributes = {"type": "text", "autocomplete": "off"} | more
    return field(label, h.input(*wiring, value=str(value), **attributes), hint)


def number_field(label: h.Node, value: object, *wiring: Mapping[str, str], **more: Any) -> h.Element:
    """Its value arrives as text, which `whole_number` reads."""
    return text_field(label, value, *wiring, type="number", **more)


def whole_number(text: object, what: str, least: int, most: int) -> int:
    """What was typed into a field, or a `BadInput` that says what is wanted."""
    try:
        if least <= (number := int(str(text).replace(",", ""))) <= most:
            return number
    except ValueError:
        pass
    raise BadInput(f"{what} must be a whole number from {least:,} to {most:,}.")


def options(choices: Mapping[Any, str], value: object) -> list[h.Element]:
    return [h.option(value=str(key), selected=str(key) == str(value))[text] for key, text in choices.items()]


def select(
    label: h.Node, choices: Mapping[Any, str], value: object, *wiring: Mapping[str, str], **more: Any
) -> h.Element:
    """`choices` maps each value to its wording. The chosen value arrives as text."""
    return field(label, h.select(*wiring, **more)[options(choices, value)])


def checkbox(label: h.Node, checked: bool, *wiring: Mapping[str, str], **more: Any) -> h.Element:
    return h.label(".check")[h.input(*wiring, type="checkbox", checked=checked, **more), h.span[label]]


def tabs(choices: Mapping[Any, str], current: object, handler: Handler, label: str = "Sections") -> h.Element:
    """Calls `handler(key)`. The page renders only the tab that is open."""
    return h.div(".tabs", role="group", aria_label=label)[
        (
            h.button(on_click(handler, key), type="button", aria_pressed=str(key == current).lower())[text]
            for key, text in choices.items()
        )
    ]


def data_table(
    label: str, headings: Sequence[h.Node], rows: Iterable[Sequence[h.Node]], numbers: Collection[int] = ()
) -> h.Element:
    """`numbers` are the indexes of the columns to set to the right."""

    def line(cell: h.Element, values: Sequence[h.Node]) -> h.Element:
        return h.tr[(cell(class_={"number": index in numbers})[value] for index, value in enumerate(values))]

    return h.div(".scroller", tabindex="0", role="group", aria_label=label)[
        h.table(".data")[h.thead[line(h.th, headings)], h.tbody[(line(h.td, row) for row in rows)]]
    ]


def notice(content: h.Node, tone: Tone = "info") -> h.Element:
    return h.div(class_=["notice", tone])[content]


def badge(text: str) -> h.Element:
    return h.span(".badge")[text]


def provenance_badge(provenance: Provenance) -> h.Element:
    return h.span(class_=["badge", provenance], title=MEANINGS[provenance])[provenance]


def citation(rule_id: str, provenance: Provenance | None = None) -> h.Element:
    """A rule's id and how sure we are of it (or of a setting under it), which shows the rule in place."""
    rule = catalogue.rule(rule_id)
    provenance = provenance or rule.provenance
    return h.a(
        class_=["citation", provenance],
        href=href("rules", id=rule_id),
        title=f"{rule.title}. {MEANINGS[provenance]}",
        data_rule=rule_id,
        data_mark=None if provenance == rule.provenance else provenance,
    )[rule_id, h.span[" ", provenance]]


def progress(job: Job, label: str = "Working…") -> h.Element:
    """A running job's progress, with a button to stop it."""
    return h.div(".row")[
        h.progress(value=None if job.fraction is None else f"{job.fraction:.3f}", aria_label=label),
        h.span[job.text or label],
        button("Stopping…" if job.cancelled else "Cancel", job.cancel, disabled=job.cancelled),
    ]
