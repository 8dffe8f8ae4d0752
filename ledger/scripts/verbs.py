"""What each effect does, and what it asks."""

from collections.abc import Callable

from msgspec.structs import replace

from ledger import effects
from ledger import events as e
from ledger.game import GameStep
from ledger.rulebook import ConditionRule, Effect, Item, Row, Value, Verb
from ledger.rules.expressions import dice_in, parse
from ledger.rules.names import keyword, kind_of
from ledger.rules.phrases import effects_in_words
from ledger.rules.questions import NEITHER, Option, option_for
from ledger.scripts.turn import MOST_TIMES, Turn
from ledger.state import Holder, Unit
from ledger.step import Step
from ledger.words.text import LARGEST_NUMBER, clean_name, folded, joined

_ASKED_FOR_DICE: dict[Verb, str] = {"if": "test", "gain": "count", "rest": "rest"}


def slot_asked(step: GameStep, effect: Effect) -> str:
    """The slot of what the effect asks first, if anything. Its `name` goes to `times` if nothing else asks."""
    own = _own_question(step, effect)
    if effect.times:
        return ("times" if own else effect.name or "times") if dice_in(effect.times) else ""
    return (effect.name or own) if own and len(effect.change) < 2 else ""  # several changes are taken one by one


def _own_question(step: GameStep, effect: Effect) -> str:
    match effect.verb:
        case "change":
            rolled = (step.names.changeable(name) for name, amount in effect.change.items() if dice_in(amount))
            return next((value.name if value else "cost" for value in rolled), "")
        case "roll":
            return "" if (table := step.names.table(effect.what)) in step.game.rolled_by_steps else table
        case "choose":
            return "choice"
        case "pick":
            return "pick"
        case "condition":
            return step.names.free_kind(effect.what) if effect.what.endswith(":") else ""
    return _ASKED_FOR_DICE.get(effect.verb, "") if dice_in(effect.amount) else ""


def concerns_the_warband(step: GameStep, effect: Effect) -> bool:
    """Whether any of it is for more than the unit that is its subject."""
    for inner in effect.walk():
        values = filter(None, map(step.names.changeable, inner.change))
        named = inner.verb in ("condition", "cure") and not step.names.free_kind(inner.what)
        kinds = {*(value.of for value in values), step.names.condition(inner.what).of if named else ""}
        table = step.names.table(inner.what) if inner.verb == "roll" else ""
        by_a_step = table in step.game.rolled_by_steps & step.game.rolled_for_warbands
        if inner.verb in ("gain", "pick", "each") or "warband" in kinds or by_a_step:
            return True
    return False


def _change(turn: Turn, effect: Effect) -> None:
    if len(effect.change) > 1:
        turn.extra -= 1
        return turn.begin("parts", tuple(replace(effect, change={name: by}) for name, by in effect.change.items()))
    [(name, amount)] = effect.change.items()
    value = turn.step.names.changeable(name)
    why = joined(turn.why, "" if _is_plain(amount) else turn.worked(amount), between=": ")
    delta = turn.amount(amount, value.label if value else "cost")
    if value:
        return _add(turn.step, turn.subject if value.of == "unit" else turn.warband, value, delta, why)
    if (cost := max(0, min(turn.unit.cost + delta, LARGEST_NUMBER))) != turn.unit.cost:
        turn.step.emit(e.UnitChanged(cost=cost, subject=turn.unit.id, why=why))
    return None


def _is_plain(expression: str) -> bool:
    return parse(expression).kind == "dice" or expression.lstrip("+-−").isdecimal()


def _add(step: GameStep, holder: Holder, value: Value, delta: int, why: str) -> None:
    if isinstance(holder, Unit) and step.state.is_rest(value.name):
        return effects.rest_for(step, holder, delta, why)
    if isinstance(holder, Unit) and step.game.earns(step, holder, value, delta, why):
        return None
    if delta and value.name not in holder.values:
        return effects.no_effect(step, holder, f"{holder.name} has no {value.label} to change by {delta:+d} ({why}).")
    now = holder[value]
    moved = max(-LARGEST_NUMBER, min(now + effects.within_range(holder, value, delta), LARGEST_NUMBER)) - now
    effects.change(step, holder, value, moved, why)
    if moved != delta:
        text = f"{holder.name}: {value.label} stops at {now + moved}, short of a change by {delta:+d} ({why})."
        effects.no_effect(step, holder, text)
    return None


def _roll(turn: Turn, effect: Effect) -> None:
    step, bonus = turn.step, turn.number(effect.amount or "0")
    if (name := step.names.table(effect.what)) in step.game.rolled_by_steps:
        subject = turn.warband if name in step.game.rolled_for_warbands else turn.subject
        return step.open(name, subject, about=turn.why, reroll=effect.reroll)
    prompt = f"{turn.why}: roll for {turn.subject.name} on the table {step.state.tables[name].label}"
    prompt += f", to which the ledger adds {bonus:+d}." if bonus else "."
    prompt += f" On {effect.reroll} it is rolled again." if effect.reroll else ""
    if not (
        rolled := step.throw_on(name, prompt, None, bonus, lambda total: f"{bonus:+d} to make {total}", effect.reroll)
    ):
        return turn.begin("again", (effect,))
    if rolled.row.permanent and turn.subject.has(rolled.row.condition_name):
        _held_already(step, turn.subject, rolled.row.condition_name)
    else:
        _plain_part(step, turn.subject, rolled.row)
    return turn.begin(rolled.row.roll, rolled.row.do, why=rolled.row.name, rolled=rolled.total)


def _plain_part(step: GameStep, holder: Holder, row: Row) -> None:
    """A condition keeps the changes to its bearer's own values, so that a cure can give them back."""
    own = {name: by for name, by in row.change.items() if step.state.declared[name].of == kind_of(holder)}
    if row.gives:
        effects.apply_row(step, holder, replace(row, change=own))
    for name, by in row.change.items():
        if name not in own or not row.gives:
            _add(step, holder if name in own else step.warband, step.state.declared[name], by, row.name)


def _held_already(step: Step, holder: Holder, condition: str) -> None:
    effects.no_effect(step, holder, f"{holder.name}: {condition} is permanent, and does not come twice.")


def _if(turn: Turn, effect: Effect) -> None:
    if turn.passes(effect.amount, effect.name or "a test"):
        turn.begin("do", effect.do)
    else:
        turn.begin("else", effect.otherwise)


def _choose(turn: Turn, effect: Effect) -> None:
    offered = {label: do for label, do in effect.options.items() if not (do and do[0].when) or turn.number(do[0].when)}
    # The test that offered an option is of no more use to whoever picks it.
    plain = {label: (replace(do[0], when=""), *do[1:]) if do else () for label, do in offered.items()}
    options = [Option(label, label, effects_in_words(turn.step.state, do)) for label, do in plain.items()]
    if label := turn.step.choose(f"{turn.why}: choose for {turn.subject.name}.", options):
        turn.begin(label, plain[label], why=f"{turn.why}, {label}")


def _pick(turn: Turn, effect: Effect) -> None:
    state = turn.step.state
    prompt = f"{turn.why}: pick a {state.rulebook.words.unit} of {turn.warband.name}."
    if len(effect.do) == 1 and (test := effect.do[0]).verb == "if" and dice_in(test.amount):  # it will give its odds
        prompt += f" A roll then decides: {', or '.join(effects_in_words(state, do) for do in test.branches)}."
    elif effect.do:
        prompt += f" Then: {effects_in_words(state, effect.do)}."
    nobody = [NEITHER._replace(hint=effects_in_words(state, effect.otherwise))] if effect.otherwise else []
    options = [*map(option_for, turn.units(effect.amount)), *nobody]
    if (picked := turn.step.choose(prompt, options, rule=f"The rule asks for: {effect.amount}.")) in state.units:
        turn.begin("do", effect.do, picked)
    else:
        turn.begin("else", effect.otherwise)


def _each(turn: Turn, effect: Effect) -> None:
    turn.repeat(Effect("do", do=effect.do), (unit.id for unit in turn.units(effect.amount)))


def _gain(turn: Turn, effect: Effect) -> None:
    count = min(turn.amount(effect.amount or "1", f"how many of {effect.what}"), MOST_TIMES)
    item = turn.step.names.listed_item(effect.what) or turn.step.game.gained(turn.step.state, Item(effect.what))
    for _ in range(0 if count > 0 and turn.step.game.finds(turn.step, item.name, count, turn.why) else count):
        effects.gain_item(turn.step, turn.warband, item, turn.why)
    turn.extra += max(0, count - 1)


def _condition(turn: Turn, effect: Effect) -> None:
    step = turn.step
    if effect.what.endswith(":") and (kind := step.names.free_kind(effect.what)):
        typed = step.choose(f"{turn.why}: name the new {kind} of {turn.subject.name}.", text="")
        name = typed.partition(":")[2] if step.names.free_kind(typed) == kind else typed
        rule = ConditionRule(clean_name(name), kind)
        if any((folded(held.name), held.kind) == (folded(rule.name), kind) for held in turn.subject.conditions):
            step.breach("twice", turn.subject, f"{turn.subject.name}: {rule.name} is held already. Name another.")
    else:
        rule = step.names.condition(effect.what)
    holder = turn.warband if rule.of == "warband" else turn.subject
    if rule.permanent and holder.has(rule.name):
        _held_already(step, holder, rule.name)
    else:
        effects.gain_condition(step, holder, rule, turn.why)


def _cure(turn: Turn, effect: Effect) -> None:
    wanted = keyword(turn.step.names.condition(effect.what).name)
    for holder in (turn.subject, turn.warband):
        if held := [condition for condition in holder.conditions if keyword(condition.name) == wanted]:
            return effects.remove_condition(turn.step, holder, held[-1], turn.why)
    return None


def _rest(turn: Turn, effect: Effect) -> None:
    battles = turn.amount(effect.amount, f"{turn.step.state.rulebook.words.battles} to miss")
    effects.rest_for(turn.step, turn.unit, max(battles, 0), turn.why)


def _role(turn: Turn, effect: Effect) -> None:
    step, unit, book = turn.step, turn.unit, turn.step.state.rulebook
    role, leader = step.names.role(effect.what), step.state.leader_of(turn.warband)
    if unit.count > 1 and not role.group:
        effects.no_effect(step, unit, f"{unit.name} are {unit.count} models, and keep the role {unit.role}.")
    elif unit is leader:
        if unit.role != role.shown:
            effects.no_effect(step, unit, f"{unit.name} is the {book.words.leader}, and keeps the role {unit.role}.")
    elif role.leads:
        lower = [other.name for other in book.roles if not other.leads]
        if leader and lower and not role.shown_as:
            step.emit(e.UnitChanged(role=lower[0], subject=leader.id, why=turn.why))
        effects.make_leader(step, unit)
    elif unit.role != role.shown:
        step.emit(e.UnitChanged(role=role.shown, subject=unit.id, why=turn.why))


def _die(turn: Turn, effect: Effect) -> None:
    step, unit = turn.step, turn.unit
    led = turn.warband.leader == unit.id
    effects.kill(step, unit, turn.why)
    effects.lose_gear(step, unit, "lost with the dead")
    if led:
        step.game.leader_lost(step, turn.warband)


VERBS: dict[Verb, Callable[[Turn, Effect], None]] = {
    "change": _change,
    "roll": _roll,
    "if": _if,
    "choose": _choose,
    "pick": _pick,
    "each": _each,
    "gain": _gain,
    "condition": _condition,
    "cure": _cure,
    "rest": _rest,
    "role": _role,
    "die": _die,
    "robbed": lambda turn, _: effects.lose_gear(turn.step, turn.unit, turn.why),
    "do": lambda turn, effect: turn.begin("do", effect.do),
}
