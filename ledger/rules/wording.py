"""References and answers, both in words ("Greta's injury in b1") and as they are typed (`b1/Greta/injury`)."""

from collections.abc import Callable, Iterable, Mapping

from ledger.errors import Remedy
from ledger.events import Task
from ledger.rules.names import Names
from ledger.rules.values import labels
from ledger.state import Holder, State, Unit, Warband
from ledger.words import ids
from ledger.words.text import listing, numbered

# The log stores no label for a slot, and views load no game, so the slots that do not read as words get them here.
_TOPICS = {
    "accept": "joining",
    "adjust": "change of a die",
    "battle-xp": "battle experience",
    "blight": "Blight roll",
    "bonus-xp": "extra experience point",
    "captor": "capture",
    "captured": "return from captivity",
    "casualty": "casualty roll",
    "chosen": "choice of fighter",
    "die": "reroll of a die",
    "doom": "Doom roll",
    "doom-choice": "Doom injury",
    "duel": "refused Duel",
    "economy": "trading",
    "explore": "exploration",
    "greater": "Greater loot",
    "group": "freed prisoner",
    "hardened": "hardening",
    "hated": "hatred",
    "hero": "choice of hero",
    "improve": "improvement attempt",
    "improve-check": "improvement check",
    "improve-choice": "choice of improvement",
    "join": "offer to join",
    "keep": "choice of dice",
    "leader": "choice of leader",
    "lesser": "Lesser loot",
    "loot-table": "kind of loot",
    "magic": "magic item",
    "manual": "training",
    "marked": "choice of who is marked",
    "name": "new hero",
    "nobles-villa": "Noble's Villa",
    "pit": "pit fight",
    "pockets": "light fingers",
    "postgame-xp": "post-game experience",
    "rarity": "search for a rare item",
    "resolve": "Resolve test",
    "rollers": "renown rolls",
    "scenario-xp": "scenario experience",
    "shade": "Crimson Shade",
    "sticky": "Sticky Fingers",
    "stolen": "theft roll",
    "surgery-xp": "surgery experience",
    "survival": "Survival Roll",
    "the-pit": "roll in the Pit",
}


def topic(slot: str) -> str:
    return _TOPICS.get(slot) or slot.replace("-", " ").replace("_", " ")


def origin_in_words(origin: str) -> str:
    return origin if ids.is_battle(origin) else f"entry {origin}"


def in_words(
    state: State, ref: str, name_of: Callable[[str], str] | None = None, origin: Callable[[str], str] = origin_in_words
) -> str:
    """`name_of` knows those whom the state does not, and `origin` has its own words for a battle or an entry."""
    meant = ids.parse(ids.plain(ref))
    if not meant.subject:
        return origin(meant.id)
    name = (name_of or state.name_of)(meant.subject)
    whose = f"{name}'" if name.endswith("s") else f"{name}'s"
    if meant.kind == "value":
        return f"{whose} {labels(state).get(ids.last_of(ref), ids.last_of(ref))}"
    count = f" no. {ids.count_of(ref)}" if ids.count_of(ref) else ""
    return f"{whose} {topic(ids.slot_of(ref))}{count} {'in' if ids.is_battle(ref) else 'from'} {origin(meant.origin)}"


def choice_in_words(stored: str, name_of: Callable[[str], str]) -> str:
    """`u3,u4` is "Hans, Greta", and `exchange:u11` is "exchange for Rot"."""
    prefix, _, rest = stored.rpartition(":")
    if not all(map(ids.is_id, chosen := rest.split(","))):
        return stored
    named = ", ".join(map(name_of, chosen))
    return named if prefix in ("", "id") else f"{prefix} for {named}"


def changes_in_words(state: State, changes: Mapping[str, int]) -> str:
    return ", ".join(f"{labels(state).get(name, name)} {delta:+d}" for name, delta in changes.items())


def free_name(warband: Warband, wanted: str) -> str:
    """For a unit that nobody has named."""
    return numbered(wanted, (unit.name for unit in warband.units))


def to_answer(state: State, tasks: Iterable[Task]) -> tuple[str, list[Remedy]]:
    """Questions that hold something up: in words, and each as a remedy."""
    listed = list(tasks)
    remedies = [Remedy("answer", spell(state, task.id), task.warband) for task in listed]
    return listing(in_words(state, task.id) for task in listed), remedies


def spell(state: State, ref: str) -> str:
    holder = state.holders.get(ids.subject_of(ref))
    return ids.with_subject(ref, call(state, holder)) if holder else ref


def call(state: State, holder: Holder) -> str:
    """The shortest way to write a warband or unit that means it alone, in a link too, and is no option of a command."""
    rivals = [other for warband in state.warbands.values() for other in (warband, *warband.units)]
    rivals = [holder, *(other for other in rivals if other is not holder and other.name.lower() == holder.name.lower())]
    spellings = [holder.name] if len(rivals) == 1 and holder.name not in state.named_like_ids else []
    if isinstance(holder, Unit):
        spellings.append(f"{state.warband_of(holder).name}:{holder.name}")
    names = Names(state)
    for spelling in spellings:
        if not spelling.startswith("-") and names.matching(spelling, rivals) == [holder]:
            return spelling
    return names.exact(holder.id)
