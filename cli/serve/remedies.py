"""A refusal as a page words it: each remedy is a link, or a field to fill in. Some need the terminal, and have none."""

from urllib.parse import quote

from cli.serve.links import Role
from ledger.decide.offers import Rights
from ledger.errors import Refusal, Way
from projections.narrator import Narrator

_LINKS: dict[Way, tuple[Role, str, str]] = {
    "answer": ("player", "Go to the open questions", "/warbands/{warband}/play"),
    "ledger-dice": ("player", "Go to that question", "/warbands/{warband}/play"),
    "action": ("player", "Recruit and trade", "/warbands/{warband}/trade"),
    "report": ("player", "Enter a report", "/report"),
    "audit": ("viewer", "See its history", "/audit?ref={about}"),
    "battles": ("viewer", "See what has been played", "/battles"),
    "amend-steps": ("viewer", "Pick the answer to amend", "/audit?ref={about}"),
    "amend": ("organiser", "Amend it", "/desk/correct?how=amend&ref={about}"),
    "retract": ("organiser", "Strike it out", "/desk/correct?how=retract&ref={about}"),
    "unfinish": ("organiser", "Reopen the season", "/desk/correct?how=retract&ref={about}"),
    "redraw": ("organiser", "Change the tables", "/desk/draw?again=1"),
    "round": ("organiser", "Give it another round", "/desk/correct?how=amend&ref={about}"),
    "reopen": ("organiser", "Reopen all its questions", "/desk/correct?how=reopen&ref={about}"),
    "skip": ("organiser", "Pass it over", "/warbands/{warband}/play"),
    "catalogue": ("organiser", "Load the prices", "/desk/prices"),
    "house": ("organiser", "See the rules in force", "/desk/rules"),
    "leader": ("organiser", "Name one in a ruling", "/desk/ruling?target={warband}"),
}


def links(said: Refusal | str, rights: Rights) -> dict[str, str]:
    """Addresses by their words, of those that this person can follow."""
    found: dict[str, str] = {}
    for way, about, warband, *_ in getattr(said, "remedies", ()):
        if way in _LINKS:
            role, words, address = _LINKS[way]
            acts = rights.acts_for(warband) if warband else bool(rights.person)
            if {"viewer": True, "player": acts, "organiser": rights.organiser}[role]:
                found.setdefault(words, address.format(about=quote(about), warband=warband))
    return found


def faults(refusal: Refusal | None, narrator: Narrator) -> dict[str, str]:
    """What to say at each field that is at fault, by its name."""
    fields = [remedy for remedy in refusal.remedies if remedy.way in ("field", "at")] if refusal else []
    return {field.about: narrator.sentence(field.cause or str(refusal)) for field in fields}
