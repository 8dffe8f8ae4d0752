"""What rules are made of: dice, tables, derived values, gear slots, questions, and finding things by name."""

from ledger.rules.dice import WouldRoll
from ledger.rules.names import Names, faction_name, kind_of, pick_word
from ledger.rules.phrases import asset_in_words, what_it_does
from ledger.rules.questions import LATER, Question
from ledger.rules.tables import condition_rules
from ledger.rules.values import labels, money
from ledger.rules.wording import changes_in_words, spell

__all__ = [
    "LATER", "Names", "Question", "WouldRoll", "asset_in_words", "changes_in_words", "condition_rules", "faction_name",
    "kind_of", "labels", "money", "pick_word", "spell", "what_it_does",
]  # fmt: skip
