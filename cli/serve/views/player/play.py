"""A player's own pages: what is theirs to do, one question a screen, captives, and taking back."""

from typing import NamedTuple

from flask import redirect, request
from flask.typing import ResponseReturnValue

from cli.serve.answers import typed_answer
from cli.serve.request import Request, Stale, number, text
from cli.serve.routing import Handler, page
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.decide import rights as access
from ledger.decide.tasks import ransom_question
from ledger.decide.trade import before_trading
from ledger.effects import money
from ledger.events import ChoiceMade, DiceRolled, OfferMade, ReportConfirmed, TaskOpened
from ledger.log.entries import Entry
from ledger.log.undo import own_latest, rolled_for
from ledger.rules.questions import Question
from ledger.state import Battle, Unit, Warband
from projections import news
from projections.narrator import Narrator

RECENT_BATTLES = 5  # that a warband is still asked to confirm
_PLAYERS_OWN = (
    *(c.Found, c.Join, c.Recruit, c.Buy, c.Sell, c.Give, c.Dismiss, c.Rename, c.Perform, c.Muster, c.Fight),
    *(c.Confirm, c.Answer, c.Ransom, c.Offer, c.Decline, c.Dispute),
)


class ToDo(NamedTuple):
    """What waits for one warband."""

    warband: Warband
    muster: Battle | None
    may_trade: bool
    unconfirmed: list[tuple[str, str]]  # battle and result
    captives: list[Unit]  # its own, and those that it holds


def to_do(req: Request, warband: Warband) -> ToDo:
    state, narrator = req.state, Narrator(req.timeline)
    own = [battle for battle in state.battles.values() if warband.id in battle.warbands]
    unconfirmed = [
        (battle.id, narrator.result(battle.report))
        for battle in own[-RECENT_BATTLES:]
        if battle.report and battle.confirmed and warband.id not in battle.confirmed
    ]
    captives = (unit for unit in state.captives() if warband.id in (unit.warband, unit.held_by))
    return ToDo(
        warband,
        next((battle for battle in own if not battle.report), None),
        warband.status == "active" and not before_trading(req.game, warband),
        unconfirmed,
        [unit for unit in captives if state.warband_of(unit).status == "active"],
    )


def terms_of(req: Request, offer: OfferMade) -> str:
    if offer.terms.isdecimal():
        return money(req.state, int(offer.terms))
    return Narrator(req.timeline).choice(offer.terms).replace(":", " for ")


def latest(req: Request) -> Entry | None:
    """What the visitor could take back. A player may share the organiser's name, but not the organiser's powers."""
    entry = own_latest(req.timeline, req.actor) if req.link.role != "viewer" else None
    if entry and not req.organiser:
        first = entry.acts[0].input
        if entry.about or not isinstance(first, _PLAYERS_OWN) or any(act.waivers for act in entry.acts[:1]):
            return None
        own = [id for id in req.state.warbands if req.plays(id)]
        if not (isinstance(first, c.Dispute) or news.concerns(req.timeline, entry, own)):
            return None
    return entry


def offered_back(req: Request) -> Entry | None:
    """The latest, unless the ledger would refuse it to this visitor for the dice that it has rolled."""
    entry = latest(req)
    return None if entry and not req.organiser and rolled_for(req.timeline, entry) else entry


def _take_back(req: Request, warband: str = "") -> Outcome:
    entry = latest(req)
    if not entry or entry.number != number("entry", "The entry"):
        raise Stale("That is not your latest operation")
    return req.campaign.take_back(entry.number, force=req.organiser, key=req.key)


def _confirm(req: Request, warband: str = "") -> Outcome:
    command = c.Confirm(text("battle"), text("warband"))
    req.permit(command)
    if any(entry.about == command.battle for entry in req.missed()):
        raise Stale("That report has been changed")
    return req.do(command)


def _offer_shown(req: Request, command: c.Command) -> Outcome:
    """Carry out a reply to an offer, provided that it is still the one that the page showed."""
    offer = req.state.offers.get(text("unit"))
    if not offer or (offer.by, offer.terms) != (text("by"), text("terms")):
        req.permit(c.Decline(text("unit")))
        raise Stale("That offer no longer stands")
    return req.do(command)


def _name_terms(req: Request, unit: Unit, warband: str, terms: str) -> Outcome:
    if not req.organiser and access.needs_consent(req.state, req.game, req.actor, unit.id):
        return req.do(c.Offer(unit.id, terms, warband))
    return req.do(c.Ransom(unit.id, terms))


HANDLERS: dict[str, Handler] = {
    "take-back": _take_back,
    "confirm": _confirm,
    "accept": lambda req, **_: _offer_shown(req, c.Ransom(text("unit"), text("terms"))),
    "decline": lambda req, **_: _offer_shown(req, c.Decline(text("unit"))),
}


@page("/", handlers=HANDLERS)
def home(req: Request) -> ResponseReturnValue:
    if req.link.role != "player":
        query = f"?done={req.done.number}" if req.done else ""
        return redirect(f"/desk{query}" if req.organiser else "/standings", 303)
    own = [warband for warband in req.state.warbands.values() if req.plays(warband.id)]
    req.about = [warband.id for warband in own]
    own.sort(key=lambda warband: warband.status != "active")
    return req.render("home.html", own=[to_do(req, warband) for warband in own])


def _answer(req: Request, warband: str) -> Outcome:
    id, value = text("question"), typed_answer()
    task = req.state.open_task(id)  # exactly: the ledger would take a closed `advance` to mean `advance.2`
    if task and not req.acts_for(task.warband):
        req.permit(c.Answer(id, value))
    if not task or text("prompt") not in (q.prompt for q in req.campaign.questions(task.warband) if q.task == task):
        raise Stale("That question is no longer being asked")
    if task.slot == "ransom" and value != "later":
        return _name_terms(req, req.unit(task.subject), task.warband, value)
    return req.do(c.Answer(id, value))


def _next(req: Request, questions: list[Question]) -> Question | None:
    """The one that was picked, else what the last answer led to. One that waits on an offer goes last."""
    acts = req.done.acts if req.done else ()
    raised = {
        e.task.id for act in acts if not isinstance(act.input, c.Fight) for e in act.events if isinstance(e, TaskOpened)
    }
    picked = request.form.get("question") or request.args.get("q")

    def command(question: Question) -> tuple[bool, ...]:
        task = question.task
        return task.id != picked, task.slot == "ransom" and task.subject in req.state.offers, task.id not in raised

    return min(questions, key=command, default=None)


def _recap(req: Request, warband: Warband) -> list[str]:
    """What the warband's latest post-game came to."""
    timeline, steps = req.timeline, []
    for act in reversed(timeline.acts) if warband.battles else ():
        if act.origin == warband.battles[-1]:
            steps.append(act)
            if isinstance(act.input, c.Fight):
                break
    state = req.state
    own = {warband.id, *(unit.id for unit in state.units.values() if unit.warband == warband.id)}
    events = (event for act in reversed(steps) for event in act.events if event.subject in own)
    return list(
        Narrator(timeline).tell(e for e in events if not isinstance(e, DiceRolled | ChoiceMade | ReportConfirmed))
    )


@page("/warbands/<warband>/play", "player", HANDLERS | {"answer": _answer})
def play(req: Request, warband: str) -> str:
    waiting = to_do(req, req.warband(warband))
    questions = req.campaign.questions(warband)
    if question := _next(req, questions):
        task = question.task
        bargains = task.slot == "ransom" and not req.organiser
        return req.render(
            "question.html",
            to_do=waiting,
            question=question,
            others=[other for other in questions if other is not question],
            rolled=bool(question.dice) and task.id in req.timeline.ledger_rolls,
            offering=bargains and access.needs_consent(req.state, req.game, req.actor, task.subject),
        )
    if muster := waiting.muster:
        req.about = list(muster.warbands)
        return req.render("mustered.html", to_do=waiting, briefing=req.game.briefing(req.state, muster))
    recap = _recap(req, waiting.warband)
    return req.render("finished.html", to_do=waiting, recap=recap, receipt=req.campaign.receipt())


def _terms(req: Request, warband: str) -> Outcome:
    unit = req.unit(request.args.get("unit", ""))
    req.permit(c.Decline(unit.id))
    if not all(map(news.only_talk, req.missed())):
        raise Stale
    return _name_terms(req, unit, warband, typed_answer())


def to_play(req: Request, entry: Entry) -> str:
    return f"/warbands/{(request.view_args or {})['warband']}/play?done={entry.number}"


@page("/warbands/<warband>/ransom", "player", HANDLERS | {"terms": _terms}, to_play)
def ransom(req: Request, warband: str) -> str:
    unit, question, obstacle = req.unit(request.args.get("unit", "")), None, ""
    try:
        question = ransom_question(req.state, req.game, unit)
    except Refusal as refusal:
        obstacle = str(refusal)
    offering = not req.organiser and access.needs_consent(req.state, req.game, req.actor, unit.id)
    waiting = to_do(req, req.warband(warband))
    return req.render("ransom.html", to_do=waiting, unit=unit, question=question, obstacle=obstacle, offering=offering)
