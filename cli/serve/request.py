"""One request by somebody with a link: who they are, what they sent, and what they may do with it."""

from collections.abc import Collection
from functools import cached_property
from hashlib import sha256
from typing import Any

import msgspec
from flask import abort, g, render_template, request

from cli.serve import remedies
from cli.serve.forms import text
from cli.serve.links import Link
from cli.serve.state import Copy, ServerState
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.decide.offers import Allowed, Rights
from ledger.log import Entry, Timeline, only_talk, since, taken_back
from ledger.rules import Names
from ledger.state import Holder, State, Unit, Warband
from ledger.words.text import folded
from projections import news, notices
from projections.arguments import Argument, arguments
from projections.spoken import Spoken

STAMPS = ("token", "page", "seen")  # every form carries these
_GONE = "That is no longer in the campaign. It may have been taken back."


class Stale(Refusal):
    """The form was made for a campaign that has moved on."""

    def __init__(self, cause: str = "This page was out of date") -> None:
        super().__init__(f"{cause}, so nothing was entered.")


def digest_of(shown: object) -> str:
    """A form that writes what its page only previewed sends this back, as `shown`."""
    return sha256(msgspec.json.encode(shown)).hexdigest()


def must_be_as_shown(what: str, now: object) -> None:
    if digest_of(now) != text("shown"):
        raise Stale(f"{what} now comes to something other than what you saw")


class Request:
    """Made and used only while its copy of the campaign is held."""

    def __init__(self, server: ServerState, copy: Copy, link: Link, refusal: Refusal | None = None) -> None:
        self.server, self.copy, self.link, self.refusal = server, copy, link, refusal
        self.campaign, self.timeline = copy.campaign, copy.campaign.timeline
        self.organiser, self.actor = link.role == "organiser", server.actor_of(link)
        self.about: list[str] = []  # the warbands whose entries make this page out of date; none for all

    @property
    def state(self) -> State:
        return self.timeline.state

    @property
    def names(self) -> Names:
        """Forms and links hold ids, and `exact` keeps the ledger from reading one as somebody's name."""
        return Names(self.state)

    def render(self, template: str, **context: Any) -> str:
        state = context.pop("state", self.state)
        g.seen, g.faults = len(self.timeline.entries), remedies.faults(self.refusal, self.narrator)
        g.week = self.week
        if not self.refusal:  # a form that has only grown a row is as old as it was
            g.seen = request.form.get("seen", g.seen, int)
        return render_template(template, req=self, state=state, words=state.rulebook.words, **context)

    # Who

    @property
    def allowed(self) -> Allowed:
        return self.campaign.allowed

    @property
    def rights(self) -> Rights:
        return self.allowed.rights(self.actor, organiser=self.organiser)

    def warband(self, id: str) -> Warband:
        return self.state.warbands.get(id) or abort(404, _GONE)

    def unit(self, id: str) -> Unit:
        return self.state.units.get(id) or abort(404, _GONE)

    def holder(self, id: str) -> Holder:
        return self.state.holders.get(id) or abort(404, _GONE)

    # Writing

    @cached_property
    def key(self) -> str:
        """The same for a double tap, a reload and a retry, and for nothing else."""
        sent = [(name, value) for name, value in request.form.items(multi=True) if name != "token"]
        digest = sha256(ascii((self.actor, request.path, sent)).encode())
        for file in request.files.values():
            digest.update(file.read())
            file.seek(0)
        return f"web-{digest.hexdigest()[:24]}"

    @property
    def force(self) -> str:
        reason = text("overrule")
        if reason:
            self.rights.permit_overruling()
        return reason

    def do(self, *commands: c.Command, if_unchanged: bool = False) -> Outcome:
        """`if_unchanged` refuses once anything that the page is about has changed."""
        self.rights.permit(*commands)
        if if_unchanged and not all(map(only_talk, self.missed())):
            raise Stale
        return self.campaign.do(*map(self.names.exact_command, commands), force=self.force, key=self.key)

    def missed(self) -> list[Entry]:
        """What was entered since the form was made."""
        return since(self.timeline, request.form.get("seen", 0, int), self.about) if request.method == "POST" else []

    # What pages show

    def voice(self, timeline: Timeline, state: State | None = None) -> Spoken:
        return Spoken(timeline, state, game=self.campaign.game)

    @cached_property
    def narrator(self) -> Spoken:
        return self.voice(self.timeline)

    @cached_property
    def week(self) -> dict[str, str]:
        """The earlier time that was chosen, as the query that keeps a link there."""
        return {name: typed for name in ("known_at", "after") if (typed := folded(request.args.get(name, "")))}

    @cached_property
    def own(self) -> list[Warband]:
        return list(map(self.warband, filter(self.rights.plays, self.state.warbands)))

    @cached_property
    def acted_for(self) -> set[str]:
        return set(filter(self.rights.acts_for, self.state.warbands))

    @cached_property
    def unread(self) -> list[Entry]:
        """News for this player, which stays until they say that they have read it."""
        if self.link.role != "player":
            return []
        own = [warband.id for warband in self.own]
        return notices.concerning(self.timeline, self.actor, own, self.link.unseen(self.timeline.entries))

    @property
    def arguments(self) -> list[Argument]:
        return self.copy.remember("arguments", lambda: arguments(self.timeline))

    @cached_property
    def disputed(self) -> set[str]:
        """References, as of today."""
        return {each.about for each in self.arguments if each.open}

    def disputes_of(self, warbands: Collection[str], *, raised_by: str = "") -> list[Argument]:
        return [each for each in self.arguments if each.open and each.concerns(self.timeline, raised_by, warbands)]

    def told(self, entries: list[Entry]) -> list[news.Told]:
        return [news.told(self.narrator, entry) for entry in entries]

    @cached_property
    def done(self) -> Entry | None:
        """The entry that led to this page."""
        number = request.args.get("done", 0, int)
        return self.timeline.entries[number - 1] if 0 < number <= len(self.timeline.entries) else None

    def removed(self) -> list[str]:
        """What the entry that led to this page took back, if anything."""
        number = taken_back(self.done) if self.done else 0
        return news.told(self.narrator, self.timeline.entry(number)).lines if number else []

    def result(self) -> news.Told | None:
        if not self.done or self.refusal:
            return None
        stands = news.in_force(self.timeline, self.done)
        if not (stands or self.done.about or self.done.undoes or self.done.redoes):
            lines = [f"Entry {self.done.number} has been taken back or corrected since."]
            return news.Told(self.done.number, self.done.actor, self.done.at, lines)
        told = news.told(self.narrator, self.done, running=stands)
        return told._replace(lines=self.server.summaries.get(told.number, told.lines))
