"""What a recruit who is being put together is offered next. The engine drops the options that break a rule."""

from collections.abc import Iterator, Sequence

from ledger.commands import Recruit
from ledger.game import Pick
from ledger.games.coasts import book, group_traits
from ledger.games.coasts.hiring import TRAIT, captain_traits
from ledger.games.coasts.lists import Trait, as_priced, shipped, with_values
from ledger.rulebook import UnitType
from ledger.rules.questions import Option
from ledger.rules.values import labels
from ledger.rules.wording import changes_in_words
from ledger.state import State
from ledger.words.text import counted, joined, listing

_MOST_HIT_DICE = 10  # that are offered; the game has no limit
_ROLES = (
    Option("captain", "Captain", "leads the company"),
    Option("group", "Group", "troops or a ship"),
    Option("champion", "Champion", "fights alone"),
)


def picks(state: State, types: Sequence[UnitType], draft: Recruit) -> Iterator[Pick]:
    if not draft.role:
        yield Pick("role", "Role", _ROLES, required=True)
    elif draft.role == "group":
        yield from _for_a_group(state, types, draft)
    elif draft.cost is None:
        counts = range(0 if draft.role == "captain" else 1, _MOST_HIT_DICE + 1)
        fs = state.number(book.CHAMPION_FS)
        options = [Option(str(count), str(count), f"FS {fs * count}" if count else "no profile") for count in counts]
        yield Pick("cost", "Hit Dice", options, required=True)
    elif draft.role == "captain" and not draft.picks.get(TRAIT):
        options = [Option(name, name, f"{total} on 3d6") for name, total in captain_traits().items()]
        yield Pick(TRAIT, "Trait", options, left=1)


def _for_a_group(state: State, types: Sequence[UnitType], draft: Recruit) -> Iterator[Pick]:
    if not draft.type:
        options = [_type(state, with_values(kind)) for kind in types if kind.role in ("", "group")]
        yield Pick("type", "Type", options, required=True)
        return
    traits = [as_priced(state, trait) for trait in shipped().traits]
    options = [Option(trait.name, trait.name, _does(state, trait)) for trait in traits if not trait.ending]
    endings = (f"{trait.ending} ({counted(trait.points, 'point')})" for trait in traits if trait.ending)
    yield Pick(TRAIT, "Traits", options, typed=f"A name that ends in {listing(endings, 'or')}")
    if book.CAPTAINS_GROUP not in draft.tag:
        yield Pick("tag", "The Captain", [Option(book.CAPTAINS_GROUP, "The Captain's Group", "he fights in it")])


def _type(state: State, kind: UnitType) -> Option:
    label = labels(state)
    values = (f"{label[name]} {amount}" for name, amount in kind.values.items())
    return Option(kind.stored_as, kind.name, joined(*kind.tags, *values, *kind.traits))


def _does(state: State, trait: Trait) -> str:
    return joined(
        trait.replaces and f"replaces {trait.replaces}",
        trait.missile and f"{group_traits.MISSILE} {trait.missile}",
        *(f"better {line}" for line in trait.shifts),
        "half the range" * trait.halves_range,
        changes_in_words(state, trait.change),
    )
