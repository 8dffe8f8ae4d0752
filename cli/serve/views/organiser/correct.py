"""Correcting the past: say what was wrong, see what would follow, and only then write it."""

from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import urlencode

import msgspec
from flask import abort, request

from cli.serve.forms import text, typed_answer, words
from cli.serve.report_form import ReportForm, chosen_sides
from cli.serve.request import Request, Stale
from cli.serve.routing import page
from ledger import Amend, Correction, Insert, Outcome, Refusal, Reinstate, Reopen, Retract
from ledger import commands as c
from ledger.corrections.plan import Plan
from ledger.decide import Lineup
from ledger.intake.readers import as_given
from ledger.log import Act, Entry, Ref, linked, resolve, widened
from ledger.rules import Names, Question
from projections.previews import Preview, preview

_TYPED_OPTIONS = ("name", "player", "item", "type", "role", "cost", "count", "faces", "text", "reason")


class Subject(NamedTuple):
    """What is being corrected, with the form that fits it."""

    how: str
    ref: Ref
    question: Question | None = None
    report: ReportForm | None = None
    options: dict[str, str] | None = None


def _subject(req: Request) -> Subject:
    timeline, how = req.timeline, request.args.get("how", "amend")
    ref = widened(timeline, resolve(timeline, linked(req.state, request.args.get("ref", ""))))
    if how in ("retract", "reinstate", "reopen"):
        return Subject(how, ref)
    if how not in ("amend", "insert"):
        abort(404)
    played = partial(req.campaign.as_played, linked(req.state, ref.id), first=how == "insert")
    act, state, question, report = req.copy.remember((ref, how), played)
    game = req.campaign.game
    if how == "insert":
        sides = [state.warbands[side.id] for side in chosen_sides(req) if side.id in state.warbands]
        return Subject(how, ref, report=ReportForm(Lineup(state, game, sides, forfeit="forfeit" in request.args)))
    if report:
        sides = [state.warbands[side.warband] for side in report.sides]
        return Subject(how, ref, report=ReportForm(Lineup(state, game, sides, report), as_given(report, state, game)))
    if ref.kind == "question" and not question:
        raise Refusal("That step asked nothing. Amend the report or the answer that it follows from.")
    return Subject(how, ref, question, options=None if question else _options(act))


def _options(act: Act) -> dict[str, str]:
    given = {name: getattr(act.input, name) for name in _TYPED_OPTIONS if hasattr(act.input, name)}
    for name in ("set", "add"):
        if values := getattr(act.input, name, None):
            given[name] = ",".join(f"{value}={amount}" for value, amount in values.items() if amount is not None)
    given |= act.input.args if isinstance(act.input, c.Perform) else {}
    return {name: "" if value is None else str(value) for name, value in given.items()}


def _correction(subject: Subject, names: Names) -> Correction:
    id = names.exact(subject.ref.id)
    match subject.how:
        case "retract":
            return Retract(id)
        case "reinstate":
            return Reinstate(id)
        case "reopen":
            return Reopen(id, text("warband"))
    if subject.report:
        report = names.exact_report(subject.report.data())
        return Insert(report, id) if subject.how == "insert" else Amend(id, report=report)
    if subject.question:
        return Amend(id, names.exact(typed_answer()))
    typed = {name: text(f"option.{name}") for name in subject.options or ()}
    return Amend(id, options={name: now for name, now in typed.items() if now != (subject.options or {})[name]})


def _plan(req: Request, subject: Subject) -> tuple[Plan, Preview]:
    answers = req.names.exact({question: typed_answer(f"{question}:") for question in words("asked")})
    ways: dict[str, Any] = {way: way in request.form for way in ("keep", "cascade")}
    correction = _correction(subject, req.names)
    plan = req.campaign.plan(correction, text("reason"), answers, force=bool(req.force), **ways)
    return plan, preview(req.timeline, plan, typed=False)


def _digest(shown: Preview) -> str:
    return sha256(msgspec.json.encode(shown)).hexdigest()


def _apply(req: Request) -> Outcome:
    """Other tables write all evening, so the plan is made again, and stands if it comes to what was shown."""
    plan, shown = _plan(req, _subject(req))
    if _digest(shown) != text("shown"):
        raise Stale("The correction now comes to something other than what you saw")
    return req.campaign.apply(plan, key=req.key)


def _onward(req: Request, entry: Entry) -> str:
    return f"/audit?{urlencode({'ref': entry.about, 'done': entry.number})}"


def _heading(req: Request, subject: Subject) -> str:
    words, called = req.state.rulebook.words, req.narrator.about(subject.ref.id)
    verbs = {"reopen": f"Undo the {words.postgame} of", "insert": f"A {words.battle} played before"}
    return f"{verbs.get(subject.how, subject.how.capitalize())} {called}"


def _show(req: Request) -> None:
    """A preview writes nothing, and is made with the page."""


@page("/desk/correct", "organiser", {"apply": _apply, "preview": _show, "edit": _show}, _onward, long_read=True)
def correct(req: Request) -> str:
    subject = _subject(req)
    context = {"subject": subject, "heading": _heading(req, subject)}
    if subject.how == "insert" and subject.report and len(subject.report.sides) < 2:
        return req.render("sides.html", chosen=[], active=list(req.state.warbands.values()))
    if text("do") in ("preview", "apply") and not (text("more") or text("less")):
        try:
            plan, shown = _plan(req, subject)
            return req.render("preview.html", plan=plan, shown=shown, digest=_digest(shown), **context)
        except Refusal as refusal:
            req.refusal = refusal
    return req.render("correct.html", data=subject.report.data() if subject.report else None, **context)
