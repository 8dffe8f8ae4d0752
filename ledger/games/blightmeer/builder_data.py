"""The data folder of Blightmeer's online builder becomes a catalogue."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePosixPath
from typing import get_args

from msgspec.structs import replace

from ledger.errors import Refusal
from ledger.games.blightmeer import book, lists
from ledger.intake import cells
from ledger.intake.faults import Faults, Place
from ledger.intake.folders import Folder
from ledger.intake.records import Fields
from ledger.intake.scalars import number, price, single
from ledger.rulebook import Catalogue, Faction, Item, ItemKind, UnitType
from ledger.rules.names import by_keyword, keyword
from ledger.state import State
from ledger.words.text import clean_name, folded, listing, whole_number, within

_ITEM_FILES: dict[str, ItemKind] = {
    "melee-weapons.json": "melee",
    "ranged-weapons.json": "ranged",
    "armour.json": "armour",
}
FILES = (*_ITEM_FILES, "aliases.json")
SOURCE, FOLDER = "github.com/colbyprior/speedies", "static/jsondata"
_SHELVES = ("Melee Weapons", "Ranged Weapons", "Armour")
_DRAFT = "cultists"
_KEYS = {name: "Piercing" if name == "pierce" else name.title() for name in get_args(book.Statistic)}
_TAGS = {"animal": "animal", "large": "large", "undead": "undead", "no_equipment": "no-equipment"}


def read_data(folder: Folder, state: State, faults: Faults) -> Catalogue:
    missing, paths = [name for name in FILES if name not in folder.files], _warband_files(folder)
    if missing := missing + ["warbands/*.json"] * (not paths):
        raise Refusal(f"{folder.name} has no {listing(missing, 'or')}. The builder keeps its data in {FOLDER}.")
    reader = _Reader(state, faults)
    files: dict[str, Callable[[Fields], None]] = {
        **{name: partial(reader.read_items, kind) for name, kind in _ITEM_FILES.items()},
        "aliases.json": reader.read_aliases,
        **dict.fromkeys(paths, reader.read_faction),
    }
    for name, read in files.items():
        with faults.at(Place(name)):
            read(Fields(folder.document(name), faults, state.rulebook))
    return Catalogue(
        tuple(reader.types.values()), tuple(reader.items.values()), tuple(reader.factions.values()), reader.aliases
    )


def _warband_files(folder: Folder) -> list[str]:
    """A browser sends files without their folders. A warband's then has heroes and, unlike the template, a name."""
    paths = [path for path in map(PurePosixPath, sorted(folder.files)) if folded(path.stem) != _DRAFT]
    if filed := [str(path) for path in paths if path.parent == PurePosixPath("warbands")]:
        return filed
    loose = {path.name: folder.document(path.name) for path in paths if not path.parent.name and path.name not in FILES}
    with_heroes = {name: said for name, said in loose.items() if isinstance(said, Mapping) and "Heroes" in said}
    return [name for name, said in with_heroes.items() if said.get("Name") != ""]


def statistics(fields: Fields) -> dict[str, int | None]:
    """Those that are given. None is one that the unit lacks."""

    def read(key: str, typed: object) -> int | None:
        return None if folded(single(typed)) in cells.NOTHING else number(single(typed), key, fields.book)

    return {name: fields.read(key, partial(read, key), 0) for name, key in _KEYS.items() if key in fields}


def _names(fields: Fields) -> list[str]:
    """The keys of a mapping that goes by name."""
    names = []
    for key in fields.keys.values():
        with fields.faults.under(fields.typed, key):
            names.append(clean_name(key))
    return names


def _tag(trait: str) -> str:
    word = keyword(trait)
    if word.endswith("_magic") and word != "divine_magic":
        return "arcane"
    return "no-equipment" if word.startswith("fixed_equipment") else _TAGS.get(word, "")


def _cap(typed: object) -> int | None:
    """The builder also writes a remark here."""
    text = single(typed).strip()
    return whole_number(text, "Type Cap") if text.isdecimal() else None


class _Reader:
    def __init__(self, state: State, faults: Faults) -> None:
        self.state, self.faults = state, faults
        self.shipped = by_keyword(state.rulebook.catalogue.items)
        self.items: dict[str, Item] = {}
        self.aliases: dict[str, str] = {}
        self.spellings = {word: item.name for word, item in by_keyword(state.item_types.values()).items()}
        self.types: dict[str, UnitType] = {}
        self.factions: dict[str, Faction] = {}

    def read_items(self, kind: ItemKind, file: Fields) -> None:
        for name in _names(file):
            if item := file.read(name, partial(self.item, name, kind), None, needed=True):
                self.items[keyword(name)], self.spellings[keyword(name)] = item, item.name

    def item(self, name: str, kind: ItemKind, typed: object) -> Item:
        if keyword(name) in self.items:
            raise Refusal("another file lists this item too.")
        fields = Fields(typed, self.faults, self.state.rulebook)
        tags = fields.read("Effect", lambda text: cells.tags(single(text)), ()) if kind == "ranged" else ()
        if known := self.shipped.get(keyword(name)):
            item = replace(known, tags=tuple(dict.fromkeys((*known.tags, *filter(book.ITEM_TAGS.__contains__, tags)))))
        else:
            hands = fields.read("Slots", lambda text: within(_price(fields, "Slots", text), "Slots", 1, 2), 1)
            item = Item(name, "two-handed" if (kind, hands) == ("melee", 2) else kind, tags=tags)
        figures = {"range": fields.price("Range"), "to_hit": -(fields.number("Melee") or 0)}
        figures |= {"injury": fields.number("Injury"), "pierce": fields.number("Piercing")}
        defence = fields.number("Defence") if item.kind != "shield" else 0
        return replace(
            item,
            cost=fields.read("Cost", partial(_price, fields, "Cost"), 0, needed=True),
            effects=item.effects | ({"defence": -defence} if defence else {}),
            profile={figure: amount for figure, amount in figures.items() if amount},
        )

    def read_aliases(self, file: Fields) -> None:
        for shelf in map(file.inner, _SHELVES):
            for alias in _names(shelf):
                if name := shelf.name(alias, needed=True):
                    self.aliases[alias] = self.spellings.setdefault(keyword(alias), self.item_meant(name, shelf))

    def item_meant(self, name: str, fields: Fields) -> str:
        if keyword(name) not in self.spellings:
            self.faults.warn(f"“{name}” is no weapon or armour, so it has no price.", fields.place)
        return self.spellings.get(keyword(name), name)

    def read_faction(self, file: Fields) -> None:
        name = file.name("Name", needed=True)
        if folded(name) == _DRAFT:
            return
        if keyword(name) in self.factions:
            raise Refusal(f"another file is of the {name} too.")
        rules = tuple(_names(file.inner("Special Rules")))
        faction = Faction(name, name, file.price("Max Units"), traits=rules)
        own: dict[str, UnitType] = {}
        for heading, role in (("Heroes", "hero"), ("Henchmen", "henchman")):
            for fields in file.each(heading):
                kind = self.unit_type(fields, faction, role)
                if kind.name and own.setdefault(keyword(kind.name), kind) is not kind:
                    self.faults.add(f"{kind.name} is listed twice.", fields.place)
        if not own:
            raise Refusal("it lists no Heroes or Henchmen.")
        self.types |= {folded(kind.stored_as): kind for kind in own.values()}
        self.factions[keyword(name)] = replace(faction, gear=self.gear(file.inner("Equipment"), faction, own))

    def unit_type(self, fields: Fields, faction: Faction, role: str) -> UnitType:
        name, skills, values = fields.name("Name", needed=True), tuple(fields.names("Skills")), statistics(fields)
        for_hire = fields.read("Cost", lambda typed: str(typed).strip() not in cells.NOTHING, False, needed=True)
        namesake = self.types.get(folded(name)) or self.state.unit_types.get(folded(name))
        return UnitType(
            name,
            "leader" if folded(fields.name("Type")) == "leader" else role,
            cost=fields.price("Cost") or 0 if for_hire else 0,
            tags=tuple(dict.fromkeys(filter(None, map(_tag, (*skills, *faction.traits))))),
            values={value: amount for value, amount in values.items() if amount is not None},
            limit=fields.read("Type Cap", _cap, None),
            faction=faction.key,
            key=f"{name} ({faction.name})" if namesake and namesake.faction not in ("", faction.key) else "",
            lacks=tuple(value for value, amount in values.items() if amount is None),
            traits=skills if for_hire else (*skills, lists.NOT_FOR_HIRE),
        )

    def gear(self, groups: Fields, faction: Faction, own: Mapping[str, UnitType]) -> dict[str, tuple[str, ...]]:
        users = {"all": lists.EVERYBODY} | {word: kind.name for word, kind in own.items()}
        initiates = lists.INITIATION in map(keyword, faction.traits)
        gear: dict[str, tuple[str, ...]] = {}
        for name in _names(groups):
            group = groups.inner(name)
            items = [self.item_meant(item, group) for shelf in _SHELVES for item in group.names(shelf)]
            whom = [lists.PROMOTED] if initiates and keyword(name) == "heroes" else []
            for alias in group.names("Aliases"):
                if keyword(alias) in users:
                    whom.append(users[keyword(alias)])
                else:
                    self.faults.warn(f"{name} is for “{alias}”, which is no type of the {faction.name}.", group.place)
            gear |= {user: tuple(dict.fromkeys((*gear.get(user, ()), *items))) for user in whom}
        return gear


def _price(fields: Fields, key: str, typed: object) -> int:
    return price(single(typed), key, fields.book)
