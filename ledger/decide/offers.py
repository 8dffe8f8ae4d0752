"""What the prompts and pages take of this folder. In its `__init__.py`, every write would load all of it."""

from ledger.decide.allowed import Allowed
from ledger.decide.blanks import Blank, Blanks, filled, options_of
from ledger.decide.drafts import Draft
from ledger.decide.lineup import Lineup
from ledger.decide.market import Market
from ledger.decide.replay import Replayed
from ledger.decide.rights import Rights
from ledger.facts import Field
from ledger.rules.schedule import Fixture

__all__ = [
    "Allowed", "Blank", "Blanks", "Draft", "Field", "Fixture", "Lineup", "Market", "Replayed", "Rights", "filled",
    "options_of",
]  # fmt: skip
