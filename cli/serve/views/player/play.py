"""A player's own pages: what is theirs to do, one question a screen, and captives."""

from flask import redirect, request
from flask.typing import ResponseReturnValue

from cli.serve.forms import number, text, typed_answer
from cli.serve.handlers import HANDLERS, to_play
from cli.serve.request import Request, Stale
from cli.serve.routing import page
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.log import touched_by_ref
from ledger.rules import Question
from projections import news
from projections.notices import notice
from projections.results import verdict
from projections.summary import postgame_summary

MOST_NOTICES = 10  # at a time


def _read(req: Request) -> str:
    req.server.links.mark_seen(req.link, req.timeline.entry(number("until", "The entry") or 0))
    return "/"


@page("/", handlers=HANDLERS | {"read": _read})
def home(req: Request) -> ResponseReturnValue:
    if req.link.role != "player":
        query = f"?done={req.done.number}" if req.done else ""
        return redirect(f"/desk{query}" if req.organiser else "/standings", 303)
    own = sorted(req.own, key=lambda warband: warband.status != "active")
    waiting = req.disputes_of([warband.id for warband in own], raised_by=req.actor)
    req.about = sorted({side.id for side in own}.union(*(touched_by_ref(req.timeline, each.about) for each in waiting)))
    return req.render(
        "home.html",
        own=[req.allowed.to_do(warband) for warband in own],
        notices=[notice(req.narrator, entry) for entry in req.unread[:MOST_NOTICES]],
        arguments=waiting,
        verdict=verdict(req.state),
    )


def _answer(req: Request, warband: str) -> Outcome:
    id, value = text("question"), typed_answer()
    task = req.state.open_task(id)  # exactly: the ledger would take a closed `advance` to mean `advance.2`
    if task and not req.rights.acts_for(task.warband):
        req.rights.permit(c.Answer(id, value))
    if not task or text("prompt") not in (q.prompt for q in req.campaign.questions(task.warband) if q.task == task):
        raise Stale("That question is no longer being asked")
    return req.do(req.rights.answering(id, value))


def _skip(req: Request, warband: str) -> Outcome:
    command = c.Skip(text("question"), text("reason"))
    req.rights.permit(command)
    if not req.state.open_task(command.question):
        raise Stale("That step is no longer open")
    return req.do(command)


def _next(req: Request, questions: list[Question]) -> Question | None:
    """The one that was picked, else what the last answer led to. One that waits on an offer goes last."""
    raised = news.raised_by(req.done) if req.done else set()
    picked = request.form.get("question") or request.args.get("q")

    def urgency(question: Question) -> tuple[bool, ...]:
        task = question.task
        return task.id != picked, question.bargains and task.subject in req.state.offers, task.id not in raised

    return min(questions, key=urgency, default=None)


@page("/warbands/<warband>/play", "player", HANDLERS | {"answer": _answer, "skip": _skip})
def play(req: Request, warband: str) -> str:
    waiting = req.allowed.to_do(req.warband(warband))
    questions = req.campaign.questions(warband)
    if question := _next(req, questions):
        task = question.task
        return req.render(
            "question.html",
            to_do=waiting,
            question=question,
            others=[other for other in questions if other is not question],
            rolled=bool(question.dice and req.timeline.standing_roll(task)),
            offering=question.bargains and req.rights.needs_consent(task.subject),
        )
    if stuck := req.campaign.stuck(warband):
        return req.render("stuck.html", to_do=waiting, stuck=stuck[0])
    if muster := waiting.muster:
        req.about = list(muster.warbands)
        return req.render("mustered.html", to_do=waiting, briefing=req.allowed.briefing(muster))
    summary = postgame_summary(req.narrator, waiting.warband) if waiting.warband.battles else None
    return req.render("finished.html", to_do=waiting, summary=summary, receipt=req.campaign.receipt())


def _terms(req: Request, warband: str) -> Outcome:
    unit = req.unit(request.args.get("unit", ""))
    req.rights.permit(c.Decline(unit.id))
    return req.do(req.rights.naming_terms(warband, unit.id, typed_answer()), if_unchanged=True)


@page("/warbands/<warband>/ransom", "player", HANDLERS | {"terms": _terms}, to_play)
def ransom(req: Request, warband: str) -> str:
    unit, question, obstacle = req.unit(request.args.get("unit", "")), None, ""
    try:
        question = req.allowed.terms(unit)
    except Refusal as refusal:
        obstacle = req.narrator.sentence(str(refusal))
    waiting = req.allowed.to_do(req.warband(warband))
    return req.render("ransom.html", to_do=waiting, unit=unit, question=question, obstacle=obstacle)
