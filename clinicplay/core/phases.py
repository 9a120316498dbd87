"""Which round and phase each event belongs to. One move may run through several phases in which nobody decides."""

from collections.abc import Iterator

from clinicplay.core.events import Event
from clinicplay.core.inspector import When
from clinicplay.core.state import Kind
from clinicplay.core.timeline import Node


def dated(kind: Kind, node: Node) -> Iterator[tuple[When, Event]]:
    when, after = _before(kind, node), When(node.round, node.phase)
    for event in node.events:
        when = kind.inspector.when(event, when, after)
        yield when, event


def phases_of(kind: Kind, node: Node) -> dict[When, list[Event]]:
    """A move's events by phase: from the phase that it was made in to the one that it led to. Either may have none."""
    phases: dict[When, list[Event]] = {_before(kind, node): []}
    for when, event in dated(kind, node):
        phases.setdefault(when, []).append(event)
    after = When(node.round, node.phase)
    phases[after] = phases.pop(after, [])
    return phases


def _before(kind: Kind, node: Node) -> When:
    return When(node.parent.round, node.parent.phase) if node.parent else When(node.round, kind.phases[0])
