"""The Business calculator."""

from clinicplay_widgets.app.pages.business.page import BusinessPage

__all__ = ["BusinessPage"]
