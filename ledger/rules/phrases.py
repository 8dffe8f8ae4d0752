"""Effects in words, for a list of the rules, an option's hint or an asset on a roster."""

import re
from collections.abc import Iterable

from ledger.rulebook import Asset, Effect
from ledger.rules.names import named
from ledger.state import State
from ledger.words.text import aside, joined, listing, upper_first


def effects_in_words(state: State, do: Iterable[Effect]) -> str:
    return "; ".join(_phrase(state, effect) for effect in do) or "nothing"


def what_it_does(state: State, text: str, do: tuple[Effect, ...]) -> str:
    return joined(text, f"{upper_first(effects_in_words(state, do))}." if do else "", between=" ")


def asset_in_words(state: State, asset: Asset) -> str:
    each = f"After each {state.rulebook.words.battle}: {effects_in_words(state, asset.do)}." if asset.do else ""
    return joined(asset.text, each, between=" ")


def _phrase(state: State, effect: Effect) -> str:
    times = effect.times and f"repeat {_bracketed(effect.times)} times"
    return joined(effect.when and f"when {effect.when}", times, _action(state, effect), between=": ")


def _bracketed(expression: str) -> str:
    return expression if re.fullmatch(r"[+-]?\w+", expression) else f"({expression})"


def _within(state: State, do: tuple[Effect, ...]) -> str:
    return f"[{effects_in_words(state, do)}]" if len(do) > 1 else effects_in_words(state, do)


def _change(state: State, name: str, amount: str) -> str:
    value = named(name, state.declared.values())
    signed = amount if amount.startswith(("-", "+")) and amount == _bracketed(amount) else f"+{_bracketed(amount)}"
    return f"{value.label if value else name} {signed}"


def _action(state: State, effect: Effect) -> str:
    words, what, amount = state.rulebook.words, effect.what, effect.amount
    otherwise = f", else {_within(state, effect.otherwise)}" if effect.otherwise else ""
    match effect.verb:
        case "change":
            return ", ".join(_change(state, name, by) for name, by in effect.change.items())
        case "roll":
            label = state.tables[what].label if what in state.tables else what
            return aside(
                f"roll on {label}", amount and f"bonus {amount}", effect.reroll and f"again on {effect.reroll}"
            )
        case "if":
            return f"if {amount}: {_within(state, effect.do)}{otherwise}"
        case "choose":
            options = (aside(label, effects_in_words(state, do)) for label, do in effect.options.items())
            return f"choose {listing(options, 'or')}"
        case "pick" | "each":
            which = aside(f"{'pick a' if effect.verb == 'pick' else 'each'} {words.unit}", amount)
            return f"{which}: {_within(state, effect.do)}{otherwise}"
        case "gain":
            return f"gain {_bracketed(amount)} × {what}" if amount else f"gain {what}"
        case "condition":
            return f"gain a new {what[:-1]}" if what.endswith(":") else f"gain {what}"
        case "cure":
            return f"be rid of {what}"
        case "rest":
            return f"miss {_bracketed(amount)} {words.battle if amount == '1' else words.battles}"
        case "role":
            return f"take the role {what}"
        case "robbed":
            return "lose all gear"
        case "do":
            return _within(state, effect.do)
    return effect.verb
