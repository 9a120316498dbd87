"""Clinic's board: it draws the table, and gives each kind of decision a gesture that turns clicks into moves."""

from clinicplay_widgets.components.clinic_table.board import ClinicBoard

__all__ = ["ClinicBoard"]
