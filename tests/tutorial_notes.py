"""Reads a told game's notes."""

import re

from clinicplay.core.phases import phases_of


def notes_of(game):
    """Each note, with its phase and the events since the note before."""
    since = []
    for node in game.timeline.current.line():
        for when, events in phases_of(game.kind, node).items():
            since += events
            if note := node.phase_notes.get(when.phase) or (when.phase == node.phase and node.note):
                yield note, when.phase, since, node
                since = []


def bold_figures(note):
    """A pattern for each figure that a note says the game has just produced."""
    return [re.compile(rf"(?<![\w$]){re.escape(figure)}(?!\w)") for figure in re.findall(r"\*\*(.+?)\*\*", note)]
