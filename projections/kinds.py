"""The kinds of line that the log can be narrowed down to."""

from ledger import events as e
from ledger.state import State
from ledger.words.text import upper_first

_KINDS: dict[str, tuple[type, ...]] = {
    "roll": (e.DiceRolled,),
    "choice": (e.ChoiceMade,),
    "injury": (e.InjurySuffered,),
    "death": (e.UnitDied,),
    "capture": (e.UnitCaptured,),
    "ransom": (e.UnitReleased, e.OfferMade, e.OfferDeclined),
    "purchase": (e.UnitRecruited, e.ItemPurchased),
    "sale": (e.ItemSold,),
    "item": (e.ItemGained, e.ItemMoved, e.ItemLost),
    "asset": (e.AssetTaken, e.AssetLost),
    "condition": (e.ConditionGained, e.ConditionRemoved),
    "battle": (e.BattleFought, e.MusterCalled, e.UnitWithdrew, e.ReportConfirmed),
    "season": (e.RoundDrawn, e.SeasonFinished),
    "rules": (e.CampaignStarted, e.HouseRuleSet, e.TableSet, e.RulesAdded, e.CatalogueLoaded),
    "ruling": (e.RulingMade,),
    "dispute": (e.Disputed, e.DisputeSettled),
    "note": (e.Noted, e.NothingChanged, e.Checked),
}
_KIND_OF = {event: kind for kind, events in _KINDS.items() for event in events}
KINDS = (*_KINDS, "roster", "correction")


def kind_of(event: e.Event) -> str:
    """A change of a value goes by the value's name."""
    return event.value if isinstance(event, e.ValueChanged) else _KIND_OF.get(type(event), "roster")


def kind_labels(state: State) -> dict[str, str]:
    words = state.rulebook.words
    kinds = {
        "battle": upper_first(words.battles),
        "roll": "Dice rolls",
        "choice": "Choices",
        "injury": "Injuries",
        "death": "Deaths",
        "capture": "Captures",
        "ransom": "Ransoms and releases",
        "purchase": "Recruits and purchases",
        "sale": "Sales",
        "item": "Gear found, given or lost",
        "season": "Draws and the finish",
        "asset": "Territories and titles won or lost",
        "condition": "Lasting effects gained or lost",
        "roster": "Other changes to a roster",
        "note": "Notes and checks",
        "dispute": "Disputes",
        "ruling": "Rulings",
        "correction": "Corrections, and what was taken back",
        "rules": "House rules and price lists",
    }
    return kinds | {value.name: f"Changes to {value.label}" for value in state.declared.values()}
