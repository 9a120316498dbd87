"""The view that users hold."""

from clinicplay.core import view as core
from clinicplay.core.outputs import without_formulas


class View(core.View):
    """What `seat` can see at one moment; what the public can, if `seat` is None."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return drawn(self)


def drawn(view: core.View) -> str:
    from clinicplay.pictures.drawing import draw

    return without_formulas(draw(view))
