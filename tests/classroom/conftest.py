import pytest

from clinicplay.classroom.room import VARIABLE, Room
from clinicplay_widgets import Question


class School:
    """Says which page of a classroom the widgets that are made next are on."""

    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch = folder, monkeypatch

    def page(self, name="quiz", *, teacher=False):
        """Each page has a kernel of its own, which knows no other's questions."""
        self._monkeypatch.setattr(Question, "_on_the_page", [])
        room = Room(self.folder, "http://host/", "token", teacher, page=f"/own/{name}.ipynb", title=name.title())
        self._monkeypatch.setenv(*room.variable())

    def results(self, **options):
        from clinicplay import class_results

        with self._monkeypatch.context() as patch:
            patch.delenv(VARIABLE)
            return class_results(self.folder, **options)

    def rows(self, *columns, **options):
        return [tuple(row) for row in self.results(**options)[list(columns)].itertuples(index=False)]


@pytest.fixture
def school(tmp_path, monkeypatch):
    school = School(tmp_path, monkeypatch)
    school.page()
    return school
