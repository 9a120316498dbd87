"""The Movement lab."""

from clinicplay_widgets.app.pages.movement_lab.page import MovementLabPage

__all__ = ["MovementLabPage"]
