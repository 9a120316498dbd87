"""The What-if dashboard."""

from clinicplay_widgets.app.pages.what_if.page import WhatIfPage

__all__ = ["WhatIfPage"]
