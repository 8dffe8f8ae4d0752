"""Consumables, and the four that do something between battles."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ledger import effects
from ledger.commands import Perform
from ledger.errors import Refusal, Remedy
from ledger.events import Task
from ledger.game import Action, Aid, Parameter
from ledger.games.blightmeer import book, improvement
from ledger.games.blightmeer.heroes import heroes_of
from ledger.rulebook import ConditionRule, Item
from ledger.rules.names import keyword
from ledger.rules.questions import Option
from ledger.rules.slots import of_kind
from ledger.state import Holder, State, Unit
from ledger.step import Step


def usable(state: State, holder: Holder) -> list[str]:
    return list(dict.fromkeys(item.name for item in of_kind(holder.items, "consumable")))


def patients(state: State, holder: Holder) -> list[str]:
    return [hero.id for hero in heroes_of(state.warband_of(holder))]


def held(step: Step, holder: Holder, name: str) -> Item:
    items = step.names.held_items(holder, name)
    if not (consumables := list(filter(book.consumable, items))):
        raise Refusal(f"{holder.name}'s {items[0].name} is not a consumable, so it cannot be used up.")
    return consumables[0]


def effect_of(state: State, item: Item) -> str:
    """An item keeps its effect when a club's own table no longer lists it."""
    if "consumable" not in state.tables:
        return ""
    rows = (*state.tables["consumable"].rows, *state.rulebook.tables["consumable"].rows)
    return next((row.then for row in rows if keyword(row.name) == keyword(item.name)), "")


def use(step: Step, holder: Holder, args: Mapping[str, str]) -> None:
    warband, target = step.state.warband_of(holder), step.names.unit(args["on"]) if "on" in args else holder
    for involved in (warband, holder, target):
        effects.still_playing(involved)
    if step.state.warband_of(target) is not warband:
        raise Refusal(f"{target.name} is not on the roster of {warband.name}.")
    with step.at_field("item"):
        item = held(step, holder, args["item"])
    effects.lose_item(step, holder, item, "used" if target is holder else f"used on {target.name}")
    if effect := effect_of(step.state, item):
        if not isinstance(target, Unit):
            raise Refusal(f"The {item.name} works on a hero. Say which.", Remedy("field", "on"))
        with step.at_field("on"):
            if target.role != "hero":
                step.breach("use", target, f"{target.name} is a henchman, and the {item.name} works on heroes only.")
            EFFECTS[effect](step, target, item)


def cures(state: State, task: Task) -> Iterator[Aid]:
    """A cure that is drunk before the Blight roll spares the roll."""
    warband = state.warbands[task.warband]
    for holder in (warband, *warband.units) if task.procedure == "blight" else ():
        for item in of_kind(holder.items, "consumable"):
            if effect_of(state, item) == "cures":
                args = {_ITEM.name: item.name, _ON.name: task.subject}
                whose = "from the stash" if holder is warband else f"that {holder.name} carries"
                yield Aid(f"First use the {item.name} {whose}", Perform(USE.name, holder.id, args))


def _wasted(step: Step, hero: Unit, item: Item, cause: str) -> None:
    step.breach("wasted", hero, f"{hero.name} {cause}, so the {item.name} would be wasted.")


def _ends(rule: ConditionRule, step: Step, hero: Unit, item: Item) -> None:
    if not hero.has(rule.name):
        _wasted(step, hero, item, f"is not {rule.name}")
    effects.lose_condition(step, hero, rule.name, item.name)


def _trainable(state: State, hero: Unit) -> list[Option]:
    return improvement.improvable(state, hero, (target.name for target in book.TARGETS))


def _trains(step: Step, hero: Unit, item: Item) -> None:
    if not _trainable(step.state, hero):
        _wasted(step, hero, item, "has no target left to improve")
    step.open("manual", hero, about=item.name)


def manual(step: Step) -> None:
    hero, source = step.unit, step.task.about
    if name := step.choose(f"{hero.name} studies the {source}. Which target improves?", _trainable(step.state, hero)):
        improvement.gain(step, hero, name, source)


def _teaches(step: Step, hero: Unit, item: Item) -> None:
    if not improvement.can_learn(step.state, hero):
        _wasted(step, hero, item, "can learn no more skills")
    step.open("skill", hero, about=item.name)


EFFECTS: dict[str, Callable[[Step, Unit, Item], None]] = {
    "trains": _trains,
    "heals": partial(_ends, book.DEATHTOUCHED),
    "cures": partial(_ends, book.BLIGHTED),
    "teaches": _teaches,
}
_ITEM = Parameter("item", "The consumable", suggest=usable, lacking=lambda *_: "There is no consumable here to use.")
_ON = Parameter("on", "The hero that it is for, if not its holder", "unit", True, required=False, suggest=patients)
USE = Action(
    "use", "Use a consumable", "Spend a consumable between battles or during a post-game.", "holder", use, (_ITEM, _ON)
)
