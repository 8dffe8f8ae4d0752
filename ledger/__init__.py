"""What happened in a campaign, and what may happen next. `__all__` is the public API."""

from ledger import commands
from ledger.campaign import Campaign, Outcome
from ledger.corrections.requests import Amend, Insert, Reinstate, Reopen, Retract
from ledger.corrections.requests import Correction as Correction
from ledger.errors import Damaged, Refusal

__all__ = ["Amend", "Campaign", "Damaged", "Insert", "Outcome", "Refusal", "Reinstate", "Reopen", "Retract", "commands"]
