"""Extinguishers, which stand among the people in a module."""

from typing import ClassVar

from clinicplay.pictures.clinic.looks import Look

_SHAPE = (
    '<path d="M-6 14V-1a6 6 0 0 1 12 0V14Z" fill="#c5221f" class="cl-body"/><path d="M-5 3H5V9H-5Z" fill="#fff"/>'
    '<path d="M0-7V-11H7M0-10C-8-11-11-6-10 4" fill="none" stroke="#2b2118" stroke-width="2.4" stroke-linecap="round"/>'
)


class ExtinguishersLook(Look):
    shapes: ClassVar = {"extinguisher": _SHAPE}
    explanations: ClassVar = {"extinguisher": ("EXT-5", "EXT-3")}


LOOK = ExtinguishersLook
