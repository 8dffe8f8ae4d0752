"""A command as a form to fill in, in the players' words: to amend an act, or to make a ruling."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from msgspec.structs import fields, replace

from ledger import commands as c
from ledger.decide.lists import hire
from ledger.decide.market import Market
from ledger.decide.rulings import statuses
from ledger.decide.tasks import action_named, ransom_question
from ledger.game import STANDINGS, Game
from ledger.rulebook import MODELS, ItemKind
from ledger.rules import LATER, Names, condition_rules, kind_of, labels
from ledger.rules.names import keyword
from ledger.rules.wording import choice_in_words
from ledger.state import Holder, State, Unit, Warband
from ledger.words.text import folded, upper_first, whole_number

_C = TypeVar("_C", bound=c.Command)
LACKING = "-"


class Blank(NamedTuple):
    """One field. `texts` and `ticks` take several words, and a `statistic` is a number or `LACKING`."""

    name: str  # the command's field; after a dot, a key of it
    label: str
    kind: Literal["text", "prose", "number", "statistic", "choice", "texts", "ticks"]
    given: tuple[str, ...]
    choices: Sequence[tuple[str, str]] = ()  # values and their words, which for a text are only suggestions
    hint: str = ""
    group: str = ""  # the heading of the numbers that it stands among
    rare: bool = False

    @property
    def field(self) -> str:
        return self.name.partition(".")[0]

    @property
    def asks_more(self) -> bool:
        """Whether a choice, by ending in a colon, is to be followed by a name or a sum."""
        return self.kind == "choice" and any(value.endswith(":") for value, _ in self.choices)

    def differs(self, sent: Sequence[str]) -> bool:
        return sorted(sent) != sorted(self.given)


def filled(command: _C, blank: Blank, sent: Sequence[str]) -> _C:
    """The command with what was put into one of its blanks."""
    value: Any = tuple(sent) if blank.kind in ("texts", "ticks") else "".join(sent[:1])
    if blank.kind in ("number", "statistic"):
        absent = not value or (blank.kind == "statistic" and value in (LACKING, "–", "—"))
        value = None if absent else whole_number(value, blank.label)
    if key := blank.name.partition(".")[2]:
        value = getattr(command, blank.field) | {key: value}
        if not sent and blank.kind != "texts" and not isinstance(command, c.House | c.Perform):
            del value[key]
    elif not sent:
        value = next(
            (field.default for field in fields(command) if field.name == blank.name and not field.required), ""
        )
    return replace(command, **{blank.field: value})


def options_of(command: c.Command) -> dict[str, Any]:
    """The whole command, as an amendment takes it."""
    if isinstance(command, c.Perform):
        return command.args
    return {name: getattr(command, name) for name in c.option_names(command)} | getattr(command, "picks", {})


def _words(value: object) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else () if value in (None, "") else (str(value),)


def _spelt(word: str) -> str:
    """`outside-feat:Dodge` is "Outside feat: Dodge"."""
    kind, colon, name = word.partition(":")
    return upper_first(f"{kind.replace('-', ' ')}: {name}".rstrip(": ") if colon else word)


def _plain(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(word, upper_first(word)) for word in words]


def _named(holders: Iterable[Holder]) -> list[tuple[str, str]]:
    return [(holder.id, holder.name) for holder in holders]


class Blanks:
    """Those of a stored command, on the state going into it. What a blank is `given` leaves the command as it is."""

    def __init__(self, state: State, game: Game, command: c.Command) -> None:
        self.state, self.game, self.command = state, game, command
        self.names, self.words = Names(state, stored=True), state.rulebook.words

    def __iter__(self) -> Iterator[Blank]:
        command, state, unit, warband = self.command, self.state, self.words.unit, self.words.warband
        match command:
            case c.House():
                yield from self._settings(command)
            case c.Found() | c.Join():
                yield from self._founding(command)
            case c.Recruit():
                yield from self._recruit(command)
            case c.Buy():
                yield from self._purchase(command)
            case c.Sell() | c.Give():
                yield from self._parting(command)
            case c.Dismiss():
                yield self._choice("unit", f"Which {unit}", _named(self._side(command.unit)[1:]))
                if state.rulebook.has_groups:
                    yield self._blank("count", "How many models", "number", hint="if not all")
            case c.Retire():
                yield self._choice("warband", f"Which {warband}", _named(state.warbands.values()))
            case c.Transfer():
                yield self._choice("unit", f"Which {unit}", _named(self._side(command.unit)[1:]))
                others = (to for to in state.warbands.values() if to.id != state.units[command.unit].warband)
                yield self._choice("warband", "Goes over to", _named(others))
            case c.Rename():
                yield self._blank("name", "New name")
            case c.Note():
                yield self._blank("text", "The note", "prose")
            case c.Ransom() | c.Offer():
                yield self._terms(command)
            case c.Roll():
                yield self._blank("dice", "The dice")
                yield self._blank("faces", "What was rolled")
            case c.Perform():
                yield from self._parameters(command)
            case c.Check():
                yield from (
                    self._blank(f"values.{name}", labels(state)[name], group="On paper") for name in command.values
                )
            case c.Ruling():
                yield from self.ruling(command)
        if hasattr(command, "reason"):
            yield self._blank("reason", "The reason given at the time", "prose", rare=isinstance(command, c.Ruling))

    def ruling(self, command: c.Ruling) -> Iterator[Blank]:
        """All that it can change."""
        state, holder = self.state, self.state.holders[command.target]
        stored = state.stored(holder)
        for value in (value for value in state.declared.values() if value.of == kind_of(holder)):
            now = f"from {stored[value.name]}" if value.name in stored else "not set"
            now = "has none" if value.name in holder.lacks else now
            yield self._blank(f"add.{value.name}", value.label, "number", hint=now, group="Change by, such as 5 or -5")
        yield self._choice("status", "Status", _plain(statuses(holder)), "No change", f"from {holder.status}")
        if isinstance(holder, Warband):
            yield self._blank("player", "Its new player", hint=f"in place of {holder.player or 'nobody'}")
        yield from (blank._replace(rare=True) for blank in self._belongings(holder))

    def _belongings(self, holder: Holder) -> Iterator[Blank]:
        state = self.state
        yield self._conditions("condition", "Give a condition", kind_of(holder))
        yield self._ticks("remove_condition", "Take conditions away", [held.name for held in holder.conditions])
        yield self._items("item", "Give an item", "texts")
        yield self._held(self._ticks("remove_item", "Take items away", [item.name for item in holder.items]), holder)
        if isinstance(holder, Unit):
            rivals = (warband for warband in state.warbands.values() if warband.id != holder.warband)
            yield self._choice("captor", "Held by, if made a captive", _named(rivals), "Not stated")
            yield self._choice("role", "Role", self._roles(), "No change", f"from {holder.role}")
            yield self._blank("cost", self.game.cost_word(holder.role), "number", hint=f"in place of {holder.cost}")
            yield self._ticks(
                "tag", "Give tags", [tag for tag in self._market(holder.id).tags() if tag not in holder.tags]
            )
            yield self._ticks("remove_tag", "Take tags away", holder.tags)
        else:
            held = [asset.name for asset in state.assets_of(state.warband_of(holder))]
            others = [asset.name for asset in state.rulebook.assets if asset.name not in held]
            yield self._ticks("asset", "Hand over to them", others)
            yield self._ticks("remove_asset", "Take from them", held)
            yield self._choice("leader", upper_first(self.words.leader), _named(self._side(holder.id)[1:]), "No change")

    def _settings(self, command: c.House) -> Iterator[Blank]:
        for rule in (rule for rule in self.state.rulebook.house if rule.name in command.set):
            name = f"set.{rule.name}"
            if isinstance(rule.default, bool):
                yield self._choice(name, rule.text, [("True", "Yes"), ("False", "No")])
            elif rule.name == STANDINGS.name:
                keys = filter(None, str(command.set[rule.name]).split(","))
                spelt = ", ".join(labels(self.state).get(key, key) for key in keys)
                yield Blank(name, rule.text, "text", _words(spelt))
            elif rule.choices:
                yield self._choice(name, rule.text, _plain(rule.choices))
            else:
                yield self._blank(name, rule.text)

    def _founding(self, command: c.Found | c.Join) -> Iterator[Blank]:
        yield self._blank("name", "Name")
        yield self._blank("player", "Player")
        factions = [(faction.key, faction.name) for faction in self.game.factions(self.state)]
        yield (
            self._choice("faction", "Faction", factions, "Not stated")
            if factions
            else self._blank("faction", "Faction")
        )
        for value in (value for value in self.state.declared.values() if value.of == "warband"):
            yield self._blank(f"set.{value.name}", value.label, "number", group="Opening values, if not the usual")
        if isinstance(command, c.Join):
            if self.state.rulebook.purse:
                yield self._blank("budget", "Budget", "number", hint="that its costs came out of")
            yield self._conditions("conditions", "Conditions", "warband")
            yield self._ticks("assets", "What they hold", [asset.name for asset in self.state.rulebook.assets])
            yield self._blank("notes", "Notes", "prose")

    def _recruit(self, command: c.Recruit) -> Iterator[Blank]:
        state = self.state
        yield self._blank("name", "Name")
        yield self._choice("warband", f"For which {self.words.warband}", _named(state.warbands.values()))
        market = self._market(command.warband)
        types = [(kind.stored_as, kind.name) for kind in market.types()]
        yield self._choice("type", "Type", types, "Not listed") if types else self._blank("type", "Type")
        yield self._choice("role", "Role", self._roles(), "The usual")
        yield self._blank(
            "cost",
            self.game.cost_word(hire(state, self.game, None, command.role).role.name),
            "number",
            hint="if not the usual",
        )
        if state.rulebook.has_groups:
            yield self._blank("count", "How many models", "number")
        for value in (value for value in state.declared.values() if value.of == "unit" and value != MODELS):
            group = f"Opening values, if not the usual; {LACKING} for one that it lacks"
            blank = self._blank(f"set.{value.name}", value.label, "statistic", group=group)
            yield blank._replace(given=(LACKING,)) if command.set.get(value.name, 0) is None else blank
        yield self._ticks("tag", "Tags", market.tags())
        for name in self.game.pick_names if market.warband.lists else ():
            yield self._blank(f"picks.{name}", f"Its {name}s", "texts")
        yield self._items("item", "Gear bought with it", "texts")

    def _purchase(self, command: c.Buy) -> Iterator[Blank]:
        yield self._choice("holder", "Bought for", self._holders(command.holder))
        yield self._items("item", "Item", "text")
        yield self._blank("cost", "Cost of one", "number", hint="if not the listed price")
        yield self._blank("count", "How many", "number")
        yield self._choice("kind", "Kind", _plain(get_args(ItemKind)), "As listed")
        yield self._ticks("tag", "Tags", self._market(command.holder).tags(of_items=True))

    def _parting(self, command: c.Sell | c.Give) -> Iterator[Blank]:
        side, selling = self._side(command.holder), isinstance(command, c.Sell)
        yield self._choice("holder", "From", self._holders(command.holder))
        goods = {value.name: value.label for value in self.state.declared.values() if value.sold and selling}
        goods |= {item.name: item.name for holder in side for item in holder.items if not item.innate}
        yield self._held(self._choice("item", "Item", list(goods.items())), self.state.holders[command.holder])
        if isinstance(command, c.Give):
            yield self._choice("to", "To", self._holders(command.to))
        else:
            yield self._blank("count", "How many", "number")

    def _terms(self, command: c.Ransom | c.Offer) -> Blank:
        question = ransom_question(self.state, self.game, self.state.units[command.unit])
        terms = [(option.value, upper_first(option.words)) for option in question.options if option.value != LATER]
        return self._choice("terms", question.prompt, terms + [(":", "Another sum")] * (question.most is not None))

    def _parameters(self, command: c.Perform) -> Iterator[Blank]:
        holder = self.state.holders[command.holder]
        market = self._market(holder.id)
        for parameter in market.parameters(action_named(self.state, self.game, command.action), holder):
            choices = [(way.value, self._called(way.value)) for way in market.suggestions(parameter, holder)]
            choices += [(":", "Something else")] * (parameter.kind == "text")
            blank = "" if parameter.required else "Not stated"
            yield self._choice(f"args.{parameter.name}", upper_first(parameter.label), choices, blank)

    # Kinds of blank

    def _blank(self, name: str, label: str, kind: Any = "text", **more: Any) -> Blank:
        field, _, key = name.partition(".")
        value = getattr(self.command, field)
        return Blank(name, label, kind, _words(value.get(key) if key else value), **more)

    def _choice(self, name: str, label: str, choices: list[tuple[str, str]], none: str = "", hint: str = "") -> Blank:
        """What was given is among the choices, however it was spelt."""
        blank = self._blank(name, label, "choice", hint=hint)
        for word in blank.given:
            alike = (value for value, words in choices if keyword(word) in (keyword(value), keyword(words)))
            if word in dict(choices) or (word := next(alike, word)) in dict(choices):
                blank = blank._replace(given=(word,))
            else:
                choices = [(word, self._called(word)), *choices]
        return blank._replace(choices=[("", none), *choices] if none and choices else choices)

    def _market(self, holder: str) -> Market:
        return Market(self.state, self.game, self.state.warband_of(self.state.holders[holder]))

    def _ticks(self, name: str, label: str, words: Sequence[str]) -> Blank:
        blank, known = self._blank(name, label, "ticks"), {keyword(word): word for word in words}
        given = tuple(known.get(keyword(word), word) for word in blank.given)
        return blank._replace(given=given, choices=_plain([*words, *(word for word in given if word not in words)]))

    def _items(self, name: str, label: str, kind: str) -> Blank:
        blank = self._blank(name, label, kind, choices=_plain(item.name for item in self.state.item_types.values()))
        listed = ((self.names.listed_item(word), word) for word in blank.given)
        return blank._replace(given=tuple(item.name if item else word for item, word in listed))

    def _held(self, blank: Blank, holder: Holder) -> Blank:
        """An item may have been given by its key or its id."""
        names = {word: item.name for item in holder.items for word in (item.key, item.id) if word != item.name}
        choices = [choice for choice in blank.choices if choice[0] not in names]
        return blank._replace(given=tuple(names.get(word, word) for word in blank.given), choices=choices)

    def _conditions(self, name: str, label: str, of: str) -> Blank:
        listed = [rule.name for rule in condition_rules(self.state).values() if rule.of == of]
        free = self.state.rulebook.free_conditions[:1] if of == "unit" else ()
        hint = "".join(f"or one of your own, as in “{upper_first(kind)}: its name”" for kind in free)
        blank = self._blank(name, label, "texts", choices=_plain(listed), hint=hint)
        return blank._replace(given=tuple(upper_first(re.sub(r":\s*", ": ", word, count=1)) for word in blank.given))

    # Whom and what they offer

    def _called(self, word: str) -> str:
        state = self.state
        listed = state.holders.get(word) or state.unit_types.get(folded(word))
        if listed:
            return listed.name
        worded = choice_in_words(word, state.name_of)
        return labels(state).get(word) or (_spelt(word) if worded == word else upper_first(worded))

    def _side(self, id: str) -> list[Holder]:
        warband = self.state.warband_of(self.state.holders[id])
        return [warband, *warband.units]

    def _holders(self, id: str) -> list[tuple[str, str]]:
        warband, *units = self._side(id)
        return [(warband.id, f"The stash of {warband.name}"), *_named(units)]

    def _roles(self) -> list[tuple[str, str]]:
        return _plain(role.name for role in self.state.rulebook.roles)
