"""From what was typed to events; what is allowed now, at what price and for whom; and replay."""

from ledger.decide.allowed import Allowed, ToDo
from ledger.decide.blanks import Blank, Blanks, filled, options_of
from ledger.decide.drafts import Draft
from ledger.decide.lineup import Lineup
from ledger.decide.market import Market
from ledger.decide.operations import Operation
from ledger.decide.prepare import Preparer, WouldRoll
from ledger.decide.replay import Replayed
from ledger.decide.rights import Rights
from ledger.facts import Field
from ledger.rules.schedule import Fixture

__all__ = [
    "Allowed", "Blank", "Blanks", "Draft", "Field", "Fixture", "Lineup", "Market", "Operation", "Preparer", "Replayed",
    "Rights", "ToDo", "WouldRoll", "filled", "options_of",
]  # fmt: skip
