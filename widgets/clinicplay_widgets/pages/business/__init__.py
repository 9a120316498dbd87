"""The Business calculator."""

from clinicplay_widgets.pages.business.page import BusinessPage

__all__ = ["BusinessPage"]
