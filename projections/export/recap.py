"""A recap in Markdown, of the season, a round or a battle. It has no tables, since chats do not draw them."""

import re
from collections.abc import Iterable, Iterator

from ledger.log import Timeline
from ledger.rules.names import Names
from ledger.rules.values import labels
from ledger.words.text import aside, counted, joined, listing, printable, signed
from projections.export.biographies import Episode
from projections.export.chronicle import BattleStory, Chronicle, SideStory
from projections.export.league import league
from projections.export.rulings import Decision, decisions
from projections.export.templating import long_date
from projections.leaders import awards
from projections.narrator import Narrator
from projections.round_news import round_news

# Markup, and what would make a link of an address or a picture of :skull:.
_ACTIVE = re.compile(r"[\\`*_~|#$\[\]{}]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# Not every reader honours a backslash before these. The invisible space keeps @everyone from ringing phones.
_REPLACED = str.maketrans({"<": "&lt;", ">": "&gt;", "@": "@\u200b"})


def plain(text: str) -> str:
    """The text on one line, with nothing in it that Markdown or a chat acts on. It must not start a line."""
    text = _ACTIVE.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return re.sub(r"&(?=\w+;)", "&amp;", text).translate(_REPLACED)


def recap(timeline: Timeline, receipt: str, battle: str = "", round: int | None = None) -> str:
    writer = _Writer(timeline)
    if battle:
        blocks = writer.battle(Names(timeline.state).battle(battle).id)
    else:
        blocks = writer.season() if round is None else writer.round(round)
    return "\n\n".join([*filter(None, blocks), f"Receipt: `{receipt}`"]) + "\n"


def _sentence(text: str) -> str:
    """For an item of a list that starts with a name, which must not be read as the start of another list."""
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", plain(text))


def _section(title: str, items: Iterable[str]) -> str:
    return f"## {title}\n\n{listed}" if (listed := _list(items)) else ""


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


class _Writer:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.state, self.chronicle = timeline, timeline.state, Chronicle(timeline)
        self.words, self.label = self.state.rulebook.words, labels(self.state)

    def season(self) -> Iterator[str]:
        yield f"# {plain(self.state.name)}"
        yield plain(f"A season of {self.state.rulebook.title}. {league(self.timeline).summary}")
        yield self.standings("Standings", self.timeline)
        yield _section("Awards", (f"**{a.name}:** {plain(f'{a.holders} ({a.reason})')}" for a in awards(self.timeline)))
        yield _section(
            self.words.battles.capitalize(),
            (f"**{id}** {plain(f'{s.view.result}. {s.lede}')}" for id, s in self.chronicle.battles.items()),
        )
        yield _section("The fallen", self.fallen())
        yield self.rulings(decisions(self.timeline))

    def round(self, number: int) -> Iterator[str]:
        then = self.timeline.after_round(number)
        news = round_news(Narrator(self.timeline), then, number)
        stories = {id: story for id, story in self.chronicle.battles.items() if story.view.round == number}
        yield f"# {plain(self.state.name)}: round {number}"
        for story in stories.values():
            yield from self.story(story, "##")
        yield self.standings(f"Standings after round {number}", then)
        yield from (_section(plain(title), map(_sentence, lines)) for title, lines in news.sections.items())
        yield self.rulings(decision for decision in decisions(self.timeline) if decision.battle in stories)
        if tables := news.next_tables:
            lines = (_sentence(aside(table.pairing, table.scenario)) for table in tables)
            yield _section(f"The tables of round {tables[0].round}", lines)

    def battle(self, id: str) -> Iterator[str]:
        yield from self.story(self.chronicle.battles[id], "#")
        yield self.rulings(decision for decision in decisions(self.timeline) if decision.battle == id)

    def standings(self, title: str, timeline: Timeline) -> str:
        ranking, lines = league(timeline), []
        for row in ranking.rows:
            about = joined(row.player, "" if row.status == "active" else row.status)
            values = ", ".join(f"{self.label[name]} {row.values[name]}" for name in ranking.columns)
            record = f"won {row.won}, drew {row.drawn}, lost {row.lost}; {values}"
            lines.append(aside(f"**{row.rank}. {plain(row.name)}**", plain(about)) + f": {plain(record)}")
        return f"{_section(title, lines)}\n\n{plain(ranking.order)}" if lines else ""

    def fallen(self) -> Iterator[str]:
        for life in self.chronicle.fallen:
            when = f", {'in' if life.end.during else 'after'} {life.end.battle}" if life.end and life.end.battle else ""
            fought = counted(life.fought, self.words.battle, self.words.battles)
            told = f"of {self.state.name_of(life.unit.warband)}{when}: {life.cause or 'died'}. Fought {fought}."
            yield f"**{plain(life.unit.name)}** {plain(told)}"

    def story(self, story: BattleStory, level: str) -> Iterator[str]:
        view = story.view
        yield f"{level} {plain(view.result)}"
        round = "" if view.round is None else f"round {view.round}"
        day = view.date and long_date(view.date)
        yield joined(f"{self.words.battle.capitalize()} {view.id}", round, day) + "."
        yield from (f"> “{plain(note)}”" for note in view.notes)
        for side in story.sides.values():
            yield f"**{plain(side.name)}**{self.outcome(side)}"
            told = ((listing(map(self.state.name_of, ids)), episode) for ids, episode in side.beats)
            yield _list(f"**{plain(name)}** {plain(self.episode(episode))}" for name, episode in told)
        if view.waiting_for:
            yield plain(f"The {self.words.postgame} of {listing(view.waiting_for)} is not finished.")

    def outcome(self, side: SideStory) -> str:
        result = {"won": " won.", "drawn": " drew.", "lost": " lost."}.get(side.result, " are mustered.")
        changes = ", ".join(f"{self.label[name]} {signed(delta)}" for name, delta in side.own.net.items())
        told = [changes and f"{changes}.", f"They {side.own.sentence}." if side.own.deeds else ""]
        return result + "".join(f" {plain(part)}" for part in told if part)

    def episode(self, episode: Episode) -> str:
        rolls = "; ".join(joined(f"{roll.why} {roll.total}", roll.row, between=": ") for roll in episode.decisive)
        return f"{aside(episode.sentence, rolls)}."

    def rulings(self, found: Iterable[Decision]) -> str:
        lines = []
        for decision in found:
            said = f"{decision.entry.actor}: “{decision.reason}”" if decision.reason else ""
            was, now = "; ".join(decision.was), "; ".join(decision.now)
            change = joined(was and f"Was: {was}.", now and (f"Now: {now}." if was else f"{now}."), between=" ")
            lines.append(f"**{decision.kind}:** " + plain(f"{decision.text.rstrip('.')}. {said} {change}"))
        return _section("Rulings and corrections", lines)
