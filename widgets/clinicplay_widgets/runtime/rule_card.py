"""A cited rule, as it is shown over the page that cites it."""

import htpy as h

from clinicplay.core import catalogue
from clinicplay.core.provenance import MEANINGS, Provenance
from clinicplay_widgets.runtime import kit


def rule_card(rule_id: str, provenance: Provenance | None, *links: h.Node) -> h.Node:
    """`provenance` is that of the number or clause for which the rule was cited."""
    rule = catalogue.rule(rule_id)
    decided = provenance and provenance != rule.provenance and _sureness("The value used here: ", provenance)
    return h.div(".stack")[
        h.div(".row.spread")[
            h.h2[rule.title, " ", h.small(".muted")[rule.id]],
            h.form(method="dialog")[h.button(".button", autofocus=True)["Close"]],
        ],
        h.p[rule.text],
        rule.why and h.p(".small")[rule.why],
        _sureness("The rule: " if decided else "", rule.provenance),
        decided,
        bool(rule.related) and h.p(".small")["See also ", ([kit.citation(other), " "] for other in rule.related)],
        bool(links) and h.p(".small")[links],
    ]


def _sureness(subject: str, provenance: Provenance) -> h.Element:
    return h.p(".muted.small")[subject, kit.provenance_badge(provenance), " ", MEANINGS[provenance]]
