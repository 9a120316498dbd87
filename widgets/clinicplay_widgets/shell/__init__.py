"""What a page or a component is written with. See docs/pages.md."""

from clinicplay_widgets.shell import kit
from clinicplay_widgets.shell.jobs import Job
from clinicplay_widgets.shell.page import Page
from clinicplay_widgets.shell.painting import (
    Upload,
    figure,
    on_change,
    on_click,
    on_input,
    on_submit,
    on_target,
    on_upload,
    pointing_at,
    region,
    stylesheet,
)
from clinicplay_widgets.shell.routes import href
from clinicplay_widgets.shell.screen import Screen
from clinicplay_widgets.shell.shell import Shell

__all__ = [
    "Job",
    "Page",
    "Screen",
    "Shell",
    "Upload",
    "figure",
    "href",
    "kit",
    "on_change",
    "on_click",
    "on_input",
    "on_submit",
    "on_target",
    "on_upload",
    "pointing_at",
    "region",
    "stylesheet",
]
