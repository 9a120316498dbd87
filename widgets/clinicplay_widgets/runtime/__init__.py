"""What a page or a component is written with. It knows nothing of the app. See docs/pages.md."""

from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.jobs import Job
from clinicplay_widgets.runtime.links import href
from clinicplay_widgets.runtime.painting import (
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
from clinicplay_widgets.runtime.screen import Screen

__all__ = [
    "Job",
    "Screen",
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
