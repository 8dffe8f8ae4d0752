"""From the names that people type to the things that they mean."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from ledger import commands as c
from ledger.errors import Refusal, Remedy, near_miss
from ledger.rulebook import Asset, ConditionRule, Item, Named, Role, UnitType, Value
from ledger.rules.tables import condition_rules
from ledger.state import Battle, Holder, State, Unit, Warband
from ledger.words import ids
from ledger.words.text import LONGEST_NAME, clean_name, folded, listing

_H = TypeVar("_H", bound=Holder)
_T = TypeVar("_T")
_Listed = TypeVar("_Listed", Item, UnitType)
_Word = TypeVar("_Word", bound=str)
_SPELLINGS = {"favor": "favour", "defense": "defence", "armor": "armour", "experience": "xp"}
_TYPED_ID = rf"(id:)?(?P<id>{ids.ID})"
_BETWEEN_NAMES = r"(?i),|\s(?:and|&|\+)\s"
_WITH_IDS = ("holder", "unit", "to", "target", "leader", "absent", "args", "question", "value", "terms", "ref", "about")


@lru_cache(maxsize=1024)
def keyword(typed: str) -> str:
    """The form in which two spellings of a value, key or option are equal."""
    return "_".join(_SPELLINGS.get(word, word) for word in re.split(r"[\s_-]+", folded(typed)))


def pick(typed: str, known: Iterable[_T], what: str, spellings: Callable[[_T], Iterable[str]]) -> _T:
    """The one of a declared list that was meant."""
    candidates, wanted = list(known), keyword(typed)
    for tried in (slice(1), slice(1, None)):  # anybody's first spelling comes before another's later one
        for candidate in candidates:
            if wanted in map(keyword, list(spellings(candidate))[tried]):
                return candidate
    names = [next(iter(spellings(candidate))) for candidate in candidates]
    raise Refusal(f"There is no {what} called “{typed[:200]}”.{near_miss(typed, names)}")


def pick_word(typed: str, known: Iterable[_Word], what: str) -> _Word:
    return pick(typed, known, what, lambda word: [word])


def named(typed: str, known: Iterable[Named]) -> Named | None:
    wanted = keyword(typed)
    return next((each for each in known if keyword(each.name) == wanted), None)


def by_keyword(listed: Iterable[_Listed]) -> dict[str, _Listed]:
    return {keyword(word): line for line in listed for word in (line.key, line.name) if word}


def faction_name(state: State, key: str) -> str:
    """One that no catalogue lists goes by its key."""
    return state.factions[key].name if key in state.factions else key


def warband_name(typed: str) -> str:
    name = clean_name(typed)
    if re.fullmatch(f"draw|{ids.LIKE_A_REFERENCE}", folded(name)):
        raise Refusal(f"“{name}” cannot be used as this name: it would be read as a result or a reference.")
    return name


class Names:
    """Finds things in one state. `today` lends its later names to a state in the past.

    What is typed is a name before it is an id, and `id:u3` is always the id. What is `stored` is an id if it can be.
    """

    def __init__(self, state: State, today: State | None = None, *, stored: bool = False) -> None:
        self.state, self.today, self.words = state, today or state, state.rulebook.words
        self.taken = frozenset() if stored else state.named_like_ids | self.today.named_like_ids

    def id_meant(self, typed: str) -> str:
        """The id that this is, or nothing if it is a name."""
        match = re.fullmatch(_TYPED_ID, typed.strip().lower())
        return match["id"] if match and match[0] not in self.taken else ""

    def exact(self, stored: _T) -> _T:
        """Ids, alone or within answers and reports, as they must be typed so that none is read as a name."""
        if not self.taken:
            return stored
        typed: Any = stored
        if isinstance(stored, str):
            typed = re.sub(ids.HOLDER_WITHIN, lambda id: f"id:{id[0]}" if id[0] in self.taken else id[0], stored)
        elif isinstance(stored, dict):
            typed = {self.exact(key): self.exact(part) for key, part in stored.items()}
        elif isinstance(stored, list | tuple):
            typed = type(stored)(map(self.exact, stored))
        return cast(_T, typed)

    def exact_command(self, command: c.Command) -> c.Command:
        """A command that was made from ids, to be given as if it were typed."""
        if isinstance(command, c.Note):  # its target may be a battle
            return replace(command, target=f"id:{command.target}")
        with_ids = {name: getattr(command, name) for name in _WITH_IDS if hasattr(command, name)}
        return replace(command, **{name: self.exact(stored) for name, stored in with_ids.items()})

    def exact_report(self, report: dict[str, Any]) -> dict[str, Any]:
        return report | {"sides": self.exact(report["sides"])}

    def warband(self, typed: str) -> Warband:
        return self.state.warbands.get(typed) or self.among(typed, self.state.warbands.values(), self.words.warband)

    def several(self, typed: str, known: Sequence[Warband] = (), what: str = "") -> list[Warband]:
        """`A, B` or `A and B`. A name may itself hold a comma, so the longest that is somebody's is taken first."""
        known, found = known or list(self.state.warbands.values()), list[Warband]()
        for _ in range(2 * len(known) + 1):
            if not (typed := typed.strip()):
                return found
            cuts = [*(cut.span() for cut in re.finditer(_BETWEEN_NAMES, typed[: LONGEST_NAME + 5])), (len(typed),) * 2]
            end, rest = next((cut for cut in reversed(cuts) if self.matching(typed[: cut[0]], known)), cuts[0])
            if name := typed[:end].strip():
                found.append(self.among(name, known, what or self.words.warband))
            typed = typed[rest:]
        raise Refusal(f"That lists more {self.words.warbands} than there are.")

    def unit(self, typed: str) -> Unit:
        units = self.state.units
        return units.get(self.id_meant(typed)) or self.among(typed, units.values(), self.words.unit)

    def holder(self, typed: str) -> Holder:
        holders, what = self.state.holders, f"{self.words.warband} or {self.words.unit}"
        return holders.get(self.id_meant(typed)) or self.among(typed, holders.values(), what)

    def among(self, typed: str, known: Iterable[_H], what: str) -> _H:
        candidates = list(known)
        found = self.matching(typed, candidates)
        if not found:
            present = [holder.name for holder in candidates if not holder.gone]
            raise Refusal(f"There is no {what} called “{typed[:200]}”.{near_miss(typed, present)}")
        if len(found) > 1:
            spelt = [f"{self._qualified(holder)} ({self.exact(holder.id)})" for holder in found]
            raise Refusal(f"“{typed}” could mean {listing(spelt, 'or')}. Write one of those names or ids.")
        return found[0]

    def matching(self, typed: str, candidates: Sequence[_H]) -> list[_H]:
        """The names of the living come first, then their former names, and last those who are gone."""
        if id := self.id_meant(typed):
            return [holder for holder in candidates if holder.id == id]
        wanted = folded(typed)
        best: dict[tuple[bool, bool], list[_H]] = {}
        for holder in candidates:
            spellings = self._spellings(holder)
            if ":" in wanted and isinstance(holder, Unit):
                warband = self.state.warband_of(holder)
                spellings += [f"{of}:{name}" for of in (*self._spellings(warband), warband.id) for name in spellings]
            if wanted in spellings:
                former = wanted.rpartition(":")[2] != spellings[0].rpartition(":")[2]
                best.setdefault((holder.gone, former), []).append(holder)
        if not best:  # a unit called W2 cannot be meant where only warbands can
            return [holder for holder in candidates if holder.id == wanted and isinstance(holder, Warband)]
        return best[min(best)]

    def _spellings(self, holder: Holder) -> list[str]:
        later = self.today.holders.get(holder.id, holder)
        spellings = [folded(holder.name)]
        if holder.former_names or later is not holder:
            spellings += map(folded, (*holder.former_names, later.name, *later.former_names))
        return spellings

    def _qualified(self, holder: Holder) -> str:
        return f"{self.state.warband_of(holder).name}:{holder.name}" if isinstance(holder, Unit) else holder.name

    def battle(self, typed: str) -> Battle:
        if battle := self.state.battles.get(folded(typed).removeprefix("id:")):
            return battle
        missing = f"record of {typed}" if re.fullmatch(ids.BATTLE, typed) else f"{self.words.battle} “{typed[:40]}”"
        raise Refusal(f"There is no {missing}.", Remedy("battles"))

    def value(self, typed: str, of: str, derived: bool = False) -> str:
        book = self.state.rulebook
        known = [(value.name, value.label) for value in book.values if value.of == of]
        if derived and of == "warband":
            known += [(value.name, value.label) for value in book.derived]
        return pick(typed, known, f"{self.words.unit if of == 'unit' else self.words.warband} value", iter)[0]

    def role(self, typed: str) -> Role:
        return pick(typed, self.state.rulebook.roles, "role", lambda role: [role.name, *["leader"] * role.leads])

    def asset(self, typed: str) -> Asset:
        return pick(typed, self.state.rulebook.assets, "asset", lambda asset: [asset.name])

    def table(self, typed: str) -> str:
        return pick_word(typed, self.state.tables, "table")

    def unit_type(self, typed: str) -> UnitType:
        types = self.state.unit_types
        if not types:
            raise Refusal(f"No catalogue lists the type “{typed}”.", Remedy("catalogue"))
        return types.get(typed) or pick(typed, types.values(), "type", lambda kind: [kind.stored_as, kind.name])

    def listed_item(self, typed: str) -> Item | None:
        items, wanted = self.state.item_types, self._item_meant(typed)
        spelt_alike = (item for item in items.values() if wanted in (keyword(item.name), keyword(item.key)))
        return items.get(folded(typed)) or next(spelt_alike, None)

    def held_items(self, holder: Holder, typed: str) -> list[Item]:
        """The holder's items of that name, the latest first."""
        for wanted in (keyword(typed), self._item_meant(typed)):
            if found := [item for item in holder.items if wanted in (keyword(item.name), keyword(item.key), item.id)]:
                return found[::-1]
        raise Refusal(f"{holder.name} has no {typed}.{near_miss(typed, (item.name for item in holder.items))}")

    def _item_meant(self, typed: str) -> str:
        wanted = keyword(typed)
        return next((keyword(name) for alias, name in self.state.aliases.items() if keyword(alias) == wanted), wanted)

    def condition(self, typed: str, of: str = "") -> ConditionRule:
        if kind := self.free_kind(typed):
            return ConditionRule(clean_name(typed.partition(":")[2]), kind)
        rules = [rule for rule in condition_rules(self.state).values() if of in ("", rule.of)]
        return pick(typed, rules, "condition", lambda rule: [rule.name])

    def free_kind(self, typed: str) -> str:
        """The kind, if this is a condition that a player names, such as `talent:Dodge`."""
        kind, colon, _ = typed.partition(":")
        return folded(kind) if colon and folded(kind) in self.state.rulebook.free_conditions else ""

    def changeable(self, typed: str) -> Value | None:
        """A stored value of either kind; none for a unit's cost."""
        known = (*self.state.declared.values(), None)
        return pick(typed, known, "stored value", lambda value: [value.name, value.label] if value else ["cost"])


def kind_of(holder: Holder) -> str:
    return "unit" if isinstance(holder, Unit) else "warband"
