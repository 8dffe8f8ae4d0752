"""What one row of a roster sheet is, going by its own words."""

import re
from itertools import takewhile
from typing import Literal, NamedTuple

from ledger.intake.grids import SKIPPED, STASH, Layout, Merged, Row, Unreadable, is_figure
from ledger.intake.sheets.headings import BUDGET, DEAD, PURSE_WORDS, TOTAL
from ledger.intake.vocabulary import bare, each, is_total, moneys, role_in
from ledger.rulebook import Rulebook
from ledger.rules.names import keyword
from ledger.words.text import LONGEST_NAME, folded

ASIDE, OTHERS = "Aside", "Others"  # sections, besides the stash, the dead and one for each role
_SECTIONS = (
    each(STASH, "stash inventory stores storage vault baggage loot spare spares spare_gear spare_kit spare_equipment")
    | each(STASH, "stored_gear stored_equipment reserve_gear reserve_equipment")
    | each(DEAD, "dead graveyard fallen casualties retired rip roll_of_honour")
    | each(ASIDE, "notes key legend battles battle_log games games_played results history")
    | each(OTHERS, "hired_swords hirelings mercenaries allies beasts animals characters troops fighters units roster")
)
_MOST_FACTS = 16  # cells of one row
_BETWEEN = re.compile(r"\s[-–—|·•/]+\s|\s{2,}|[\n()]|[,;]\s(?=[\w ]{1,30}:|played by)")
_PLAYED_BY = re.compile(r"(?:played|run|owned) by:? (.+)|(.+)['’]s (?:warband|roster|list)", re.I)


class Line(NamedTuple):
    """An `item` is the stash's. A `lone` row has one text, and one that says `more` has no name."""

    kind: Literal["header", "unit", "total", "section", "item", "facts", "lone", "more"]
    row: Row
    section: str = ""
    facts: dict[str, str] = {}  # by meaning, as in `Gold: 35`
    titles: tuple[str, ...] = ()  # the texts that are no facts
    leads: bool = False

    def kept_facts(self) -> dict[str, str]:
        return {meaning: text for meaning, text in self.facts.items() if meaning != SKIPPED}


class Sorter:
    def __init__(self, book: Rulebook, layout: Layout) -> None:
        self.book, self.lists = book, layout.lists
        values = (value.name for value in book.values if value.of == "warband")
        self.own = {"warband", "player", "faction", *values}
        self.labels = {word: meaning for word, meaning in layout.columns.items() if meaning in (*self.own, SKIPPED)}
        self.labels |= each("warband", f"warband_name {(warband := keyword(book.words.warband))} {warband}_name")
        self.labels |= each("player", "player_name owner played_by")
        self.labels |= each(SKIPPED, "games rating warband_rating date updated last_updated wins losses draws played")
        if book.purse:
            self.labels |= each(book.purse, PURSE_WORDS) | dict.fromkeys(moneys(book), book.purse) | {"budget": BUDGET}
        self.money = {*moneys(book), "crowns"}  # as in `Gold crowns`

    def meaning(self, label: str) -> str:
        """Of a figure or a name that stands beside the label. Money has many: `Left to spend`, `Gold in hand`."""
        word = bare(label)
        if word in self.labels or not self.book.purse:
            return self.labels.get(word, "")
        words = set(word.split("_")) - {"in", "the", "to", "spend", "hand", "current", "total"}
        if words and words <= {*self.money, *PURSE_WORDS.split()}:
            return self.book.purse
        return BUDGET if words - self.money == {"starting"} else ""

    def line(self, row: Row, in_a_warband: bool) -> Line:
        """`in_a_warband` says that its Warband cell is a warband's name, and so no label."""
        if not row.texts:
            return Line("header", row)
        texts = [text for text in row.texts if text.lower() != "false"]  # which is an empty tick box
        name = row.cells.get("name", "")
        for meaning in ("warband", "player", "faction") if in_a_warband else ():
            if meaning in row.cells and row.cells[meaning] in texts and not isinstance(row.cells[meaning], Merged):
                texts.remove(row.cells[meaning])
        label = name if name in texts and self.is_label(name) else next(filter(_is_word, texts), "")
        if name and STASH in (self.section_named(row.cells.get(meaning, "")) for meaning in ("role", "type")):
            return Line("item", row)
        if self.is_fighter(row) and not re.fullmatch(r"sub_?total|(grand|warband)_total", bare(name)):
            return Line("unit", row)
        only_a_sum = not label and len(texts) == 1 and texts[0] in (row.cells.get("cost"), row.cells.get(TOTAL))
        counts = len(texts) > 2 and is_figure(texts[0]) and is_figure(texts[-1])  # `8, models, Spent, 915`
        totals = is_total(label) or (counts and is_total(texts[-2]))
        if (only_a_sum and not in_a_warband) or (totals and not _has_words(row, "equipment", but=label)):
            return Line("total", row)
        if section := self.section(label, texts):
            rest = texts[texts.index(label) + 1 :]
            listed = list(takewhile(lambda text: is_figure(text) or not self.is_label(text), rest))
            return Line("section", row, section, self.facts(rest[len(listed) :], above=False)[0], (label, *listed))
        facts, titles = self.facts(texts[:_MOST_FACTS], above=not row.headings)
        # A row such as `Maud, 140, Gold: 5` is a fighter with a note.
        if not row.headings or (facts and (self.is_label(label) or len(texts) == 1 or self.is_title(row, titles))):
            return Line("facts", row, facts=facts, titles=titles)
        in_a_list = any(text in texts for meaning, text in row.cells.items() if meaning in self.lists)
        if len(texts) == 1 and label and not in_a_list:
            return Line("lone", row, titles=titles)
        return Line("unit" if self.is_named(row) else "more", row)

    def is_title(self, row: Row, titles: tuple[str, ...]) -> bool:
        return "warband" not in row.headings and all(map(_is_word, titles))

    def is_named(self, row: Row) -> bool:
        """Henchmen may have a type and no name."""
        return not isinstance(row.cells.get("name"), Merged) and ("name" in row.cells or _has_words(row, "type"))

    def is_fighter(self, row: Row) -> bool:
        role, kind = (row.cells.get(meaning, "") for meaning in ("role", "type"))
        typed = _has_words(row, "type") and "name" in row.cells and not self.is_label(kind)
        if isinstance(role, Merged) and self.is_label(row.cells.get("name", "")):
            return False
        return self.is_named(row) and bool(role_in(role, self.book) or (typed and not self.is_label(row.cells["name"])))

    def is_label(self, text: str) -> bool:
        word = bare(text.partition(":")[0])
        return is_total(text) or bool(self.meaning(word)) or self.section_named(text) in (STASH, ASIDE)

    def section_named(self, label: str) -> str:
        role = role_in(re.split("[(/&]| [-–] ", label)[0], self.book) if "," not in label else None
        word = bare(label.partition(":")[0]).removeprefix(f"{keyword(self.book.words.warband)}_")
        word = word.removeprefix("in_").removeprefix("the_")
        return role.name if role else _SECTIONS.get(word, "")

    def section(self, label: str, texts: list[str]) -> str:
        """A heading stands alone, or in capitals beside its figures. The stash may have its items beside it."""
        section = self.section_named(label)
        if section == ASIDE and (len(texts) > 1 or label.partition(":")[2]):
            return OTHERS
        alone = len(texts) == 1 or (label.isupper() and sum(map(_is_word, texts)) == 1)
        return section if alone or section == STASH else ""

    def facts(self, texts: list[str], above: bool) -> tuple[dict[str, str], tuple[str, ...]]:
        """`Player: Ann` in one cell or in two, and the rest."""
        facts: dict[str, str] = {}
        titles, waiting = [], ""
        for text in texts:
            meaning = "warband" if above and bare(text) == "name" else self.meaning(text.partition(":")[0])
            if waiting and (is_figure(text) or not meaning):
                facts[waiting], waiting = text, ""
                continue
            waiting = "" if re.search(r"[0-9]|:\s*\S", text) else meaning
            for piece in filter(None, map(str.strip, [] if waiting else _pieces(text))):
                label, value = [*re.split(r"\s*[:=]\s*|\s(?=[0-9])", piece, maxsplit=1), ""][:2]
                meaning = "warband" if above and bare(label) == "name" else self.meaning(label)
                if value and meaning and (meaning not in ("warband", "player") or ":" in piece):  # not `Player 2`
                    facts[meaning] = value
                elif by := _PLAYED_BY.fullmatch(piece):
                    facts["player"] = by[1] or by[2]
                else:
                    titles.append(piece)
        return facts, tuple(titles)


def _pieces(title: str) -> list[str]:
    return [] if isinstance(title, Unreadable) else _BETWEEN.split(title[: 5 * LONGEST_NAME])


def _is_word(text: str) -> bool:
    return not (isinstance(text, Unreadable) or is_figure(text)) or bool(re.match(r"[0-9]+ ?[x×] ?\w", text))


def _has_words(row: Row, meaning: str, but: str = "") -> bool:
    text = row.stated().get(meaning, "")
    return bool(text) and _is_word(text) and not isinstance(text, Merged) and folded(text) != folded(but)
