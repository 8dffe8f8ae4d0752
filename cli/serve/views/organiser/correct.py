"""Correcting the past: say what was wrong, see what would follow, and only then write it."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import abort, request

from cli.serve.forms import text, typed_answer
from cli.serve.report_form import ReportForm, chosen_sides
from cli.serve.request import Request, digest_of, must_be_as_shown
from cli.serve.routing import page
from cli.serve.views.organiser.answers import Answers, answer_field
from cli.serve.views.organiser.blank_form import BlankForm, fault_at
from cli.serve.views.organiser.ruling import in_place_of
from ledger import Amend, Correction, Insert, Outcome, Refusal, Reinstate, Reopen, Retract
from ledger import commands as c
from ledger.corrections.plan import Plan, Played
from ledger.decide.offers import Blanks, Lineup, options_of
from ledger.errors import at_field
from ledger.intake.readers import as_given
from ledger.log import Entry, Ref, linked, resolve, widened
from ledger.rules import Question
from ledger.words.text import needed_reason
from projections.previews import later_conflicts, opened, preview

_ONLY_TODAY = ("answer", "ledger-dice", "action", "report")  # remedies that cannot be followed in the past


class Recorded(NamedTuple):
    question: Question | None  # none if a correction has since left nothing to ask
    step: c.Answer

    @property
    def shown(self) -> str:
        """As its form sends it."""
        if self.question and self.question.many and self.step.value == "all":
            return ",".join(option.value for option in self.question.options)
        return self.step.value

    def amended(self) -> str:
        """An answer that was left as it is stays the same one, and the ledger's dice stay its own."""
        with at_field(answer_field()):
            if self.question and (typed := typed_answer()) != self.shown:
                return typed
        return "roll" if self.question and self.step.dice == "ledger" else self.step.value


class Subject(NamedTuple):
    """What is being corrected, with the form that fits it."""

    how: str
    ref: Ref
    played: Played | None = None
    report: ReportForm | None = None
    options: BlankForm[Any] | None = None
    answer: Recorded | None = None


def _subject(req: Request) -> Subject:
    timeline, how = req.timeline, request.args.get("how", "amend")
    ref = widened(timeline, resolve(timeline, linked(req.state, request.args.get("ref", ""))))
    if how in ("retract", "reinstate", "reopen"):
        return Subject(how, ref)
    if how not in ("amend", "insert"):
        abort(404)
    as_played = partial(req.campaign.as_played, linked(req.state, ref.id), first=how == "insert")
    act, state, question, report = played = req.copy.remember((ref, how), as_played)
    game, subject = req.campaign.game, Subject(how, ref, played)
    if how == "insert":
        sides = [state.warbands[side.id] for side in chosen_sides(req) if side.id in state.warbands]
        return subject._replace(report=ReportForm(Lineup(state, game, sides, forfeit="forfeit" in request.args)))
    if not req.campaign.correctable.ways(ref).amend:
        raise Refusal("There is nothing in that to amend. Its audit trail shows what can be done.")
    if report:
        sides = [state.warbands[side.warband] for side in report.sides]
        return subject._replace(report=ReportForm(Lineup(state, game, sides, report), as_given(report, state, game)))
    if isinstance(act.input, c.Answer):
        return subject._replace(answer=Recorded(question, act.input))
    sent = request.form if request.method == "POST" else None
    return subject._replace(options=BlankForm(act.input, Blanks(state, game, act.input), sent, "option."))


def _with_options(req: Request, subject: Subject, command: c.Command) -> Amend:
    return Amend(req.names.exact(subject.ref.id), options=options_of(req.names.exact_command(command)))


def _correction(req: Request, subject: Subject) -> Correction:
    names, id = req.names, req.names.exact(subject.ref.id)
    with at_field("reason"):
        needed_reason(text("reason"))
    if subject.report:
        report = names.exact_report(subject.report.data())
        return Insert(report, id) if subject.how == "insert" else Amend(id, report=report)
    if subject.options:
        return _with_options(req, subject, subject.options.command())
    if subject.answer:
        return Amend(id, names.exact(subject.answer.amended()))
    if subject.how == "reopen":
        return Reopen(id, text("warband"))
    return Retract(id) if subject.how == "retract" else Reinstate(id)


def _plan(req: Request, correction: Correction, answers: Mapping[str, str | None]) -> Plan:
    ways = {way: way in request.form for way in ("keep", "cascade")}
    try:
        return req.campaign.plan(correction, text("reason"), answers, force=bool(req.force), **ways)
    except Refusal as refusal:
        refusal.args = (req.narrator.naming(str(refusal)),)
        refusal.remedies = tuple(remedy for remedy in refusal.remedies if remedy.way not in _ONLY_TODAY)
        raise


def _worked_out(req: Request, subject: Subject, answers: Answers) -> Plan:
    planner = partial(_plan, req, _correction(req, subject))
    try:
        return answers.work_out(planner)
    except Refusal as refusal:
        if subject.options:
            subject.options.blamed(refusal, lambda less: _plan(req, _with_options(req, subject, less), {}))
        elif subject.answer:
            fault_at(refusal, answer_field())
        raise


def _apply(req: Request) -> Outcome:
    """Other tables write all evening, so the plan is made again, and stands if it comes to what was shown."""
    answers = Answers(req)
    plan = _plan(req, _correction(req, _subject(req)), answers.given(answers.keys))
    must_be_as_shown("The correction", preview(req.timeline, plan, req.voice))
    return req.campaign.apply(plan, key=req.key)


def _onward(req: Request, entry: Entry) -> str:
    return f"/audit?{urlencode({'ref': entry.about, 'done': entry.number})}"


def _heading(req: Request, subject: Subject) -> str:
    words, called = req.state.rulebook.words, req.narrator.about(subject.ref.id)
    if subject.how == "insert" and subject.report:
        lineup = subject.report.lineup
        kind = "bye" if len(lineup.sides) == 1 else "forfeit" if lineup.forfeit else words.battle
        return f"A {kind} before {called}"
    return f"Undo the {words.postgame} of {called}" if subject.how == "reopen" else f"{subject.how.title()} {called}"


def _show(req: Request) -> None:
    """A preview writes nothing, and is made with the page."""


def _previewed(req: Request, subject: Subject, answers: Answers) -> str:
    plan = _worked_out(req, subject, answers)
    shown = preview(req.timeline, plan, req.voice)
    return req.render(
        "raised.html" if answers.question else "preview.html",
        subject=subject,
        heading=_heading(req, subject),
        answers=answers,
        plan=plan,
        shown=shown,
        digest=digest_of(shown),
        later=req.voice(req.timeline, plan.after),
        opened=opened(plan),
        in_conflict=later_conflicts(plan),
        ruling=in_place_of(req, plan, shown.rulings),
    )


@page("/desk/correct", "organiser", {"apply": _apply, "preview": _show, "edit": _show}, _onward, long_read=True)
def correct(req: Request) -> str:
    subject, answers = _subject(req), Answers(req)
    if subject.played and subject.report and not subject.report.sides:
        return req.render("sides.html", chosen=[], active=list(subject.played.state.warbands.values()))
    if text("do") in ("preview", "apply") and not (text("more") or text("less")):
        try:
            return _previewed(req, subject, answers)
        except Refusal as refusal:
            req.refusal = refusal
    return req.render(
        "correct.html",
        subject=subject,
        heading=_heading(req, subject),
        answers=answers,
        data=subject.report.data() if subject.report else None,
    )
