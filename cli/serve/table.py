"""A player's own pages: what is theirs to do, one question a screen, captives, and taking back."""

from typing import NamedTuple

from flask import redirect, request
from flask.typing import ResponseReturnValue

from cli.serve import access, news
from cli.serve.answers import typed_answer
from cli.serve.pages import Deed, page
from cli.serve.visit import Stale, Visit, number, text
from ledger import Outcome, Refusal
from ledger import commands as c
from ledger.decide.tasks import ransom_question
from ledger.decide.trade import before_trading
from ledger.effects import money
from ledger.entries import Entry
from ledger.events import ChoiceMade, DiceRolled, OfferMade, ReportConfirmed, TaskOpened
from ledger.questions import Question
from ledger.state import Battle, Unit, Warband
from ledger.undo import own_latest, rolled_for
from projections.narrator import Narrator

RECENT_BATTLES = 5  # that a warband is still asked to confirm
_PLAYERS_OWN = (
    *(c.Found, c.Join, c.Recruit, c.Buy, c.Sell, c.Give, c.Dismiss, c.Rename, c.Perform, c.Muster, c.Fight),
    *(c.Confirm, c.Answer, c.Ransom, c.Offer, c.Decline, c.Dispute),
)


class Matters(NamedTuple):
    """What waits for one warband."""

    warband: Warband
    muster: Battle | None
    may_trade: bool
    unconfirmed: list[tuple[str, str]]  # battle and result
    captives: list[Unit]  # its own, and those that it holds


def matters(visit: Visit, warband: Warband) -> Matters:
    state, narrator = visit.state, Narrator(visit.timeline)
    own = [battle for battle in state.battles.values() if warband.id in battle.warbands]
    unconfirmed = [
        (battle.id, narrator.result(battle.report))
        for battle in own[-RECENT_BATTLES:]
        if battle.report and battle.confirmed and warband.id not in battle.confirmed
    ]
    captives = (unit for unit in state.captives() if warband.id in (unit.warband, unit.held_by))
    return Matters(
        warband,
        next((battle for battle in own if not battle.report), None),
        warband.status == "active" and not before_trading(visit.game, warband),
        unconfirmed,
        [unit for unit in captives if state.warband_of(unit).status == "active"],
    )


def terms_of(visit: Visit, offer: OfferMade) -> str:
    if offer.terms.isdecimal():
        return money(visit.state, int(offer.terms))
    return Narrator(visit.timeline).choice(offer.terms).replace(":", " for ")


def latest(visit: Visit) -> Entry | None:
    """What the visitor could take back. A player may share the organiser's name, but not the organiser's powers."""
    entry = own_latest(visit.timeline, visit.actor) if visit.link.role != "viewer" else None
    if entry and not visit.organiser:
        first = entry.acts[0].input
        if entry.about or not isinstance(first, _PLAYERS_OWN) or any(act.waivers for act in entry.acts[:1]):
            return None
        own = [id for id in visit.state.warbands if visit.plays(id)]
        if not (isinstance(first, c.Dispute) or news.concerns(visit.timeline, entry, own)):
            return None
    return entry


def offered_back(visit: Visit) -> Entry | None:
    """The latest, unless the ledger would refuse it to this visitor for the dice that it has rolled."""
    entry = latest(visit)
    return None if entry and not visit.organiser and rolled_for(visit.timeline, entry) else entry


def _take_back(visit: Visit, warband: str = "") -> Outcome:
    entry = latest(visit)
    if not entry or entry.number != number("entry", "The entry"):
        raise Stale("That is not your latest operation")
    return visit.campaign.take_back(entry.number, force=visit.organiser, key=visit.key)


def _confirm(visit: Visit, warband: str = "") -> Outcome:
    order = c.Confirm(text("battle"), text("warband"))
    visit.permit(order)
    if any(entry.about == order.battle for entry in visit.missed()):
        raise Stale("That report has been changed")
    return visit.do(order)


def _offer_shown(visit: Visit, order: c.Command) -> Outcome:
    """Carry out a reply to an offer, provided that it is still the one that the page showed."""
    offer = visit.state.offers.get(text("unit"))
    if not offer or (offer.by, offer.terms) != (text("by"), text("terms")):
        visit.permit(c.Decline(text("unit")))
        raise Stale("That offer no longer stands")
    return visit.do(order)


def _name_terms(visit: Visit, unit: Unit, warband: str, terms: str) -> Outcome:
    if not visit.organiser and access.needs_consent(visit.state, visit.game, visit.actor, unit.id):
        return visit.do(c.Offer(unit.id, terms, warband))
    return visit.do(c.Ransom(unit.id, terms))


DEEDS: dict[str, Deed] = {
    "take-back": _take_back,
    "confirm": _confirm,
    "accept": lambda visit, **_: _offer_shown(visit, c.Ransom(text("unit"), text("terms"))),
    "decline": lambda visit, **_: _offer_shown(visit, c.Decline(text("unit"))),
}


@page("/", deeds=DEEDS)
def home(visit: Visit) -> ResponseReturnValue:
    if visit.link.role != "player":
        query = f"?done={visit.done.number}" if visit.done else ""
        return redirect(f"/desk{query}" if visit.organiser else "/standings", 303)
    own = [warband for warband in visit.state.warbands.values() if visit.plays(warband.id)]
    visit.about = [warband.id for warband in own]
    own.sort(key=lambda warband: warband.status != "active")
    return visit.render("home.html", own=[matters(visit, warband) for warband in own])


def _answer(visit: Visit, warband: str) -> Outcome:
    id, value = text("question"), typed_answer()
    task = visit.state.open_task(id)  # exactly: the ledger would take a closed `advance` to mean `advance.2`
    if task and not visit.acts_for(task.warband):
        visit.permit(c.Answer(id, value))
    if not task or text("prompt") not in (q.prompt for q in visit.campaign.questions(task.warband) if q.task == task):
        raise Stale("That question is no longer being asked")
    if task.slot == "ransom" and value != "later":
        return _name_terms(visit, visit.unit(task.subject), task.warband, value)
    return visit.do(c.Answer(id, value))


def _next(visit: Visit, questions: list[Question]) -> Question | None:
    """The one that was picked, else what the last answer led to. One that waits on an offer goes last."""
    acts = visit.done.acts if visit.done else ()
    raised = {
        e.task.id for act in acts if not isinstance(act.input, c.Fight) for e in act.events if isinstance(e, TaskOpened)
    }
    picked = request.form.get("question") or request.args.get("q")

    def order(question: Question) -> tuple[bool, ...]:
        task = question.task
        return task.id != picked, task.slot == "ransom" and task.subject in visit.state.offers, task.id not in raised

    return min(questions, key=order, default=None)


def _recap(visit: Visit, warband: Warband) -> list[str]:
    """What the warband's latest post-game came to."""
    timeline, steps = visit.timeline, []
    for act in reversed(timeline.acts) if warband.battles else ():
        if act.origin == warband.battles[-1]:
            steps.append(act)
            if isinstance(act.input, c.Fight):
                break
    state = visit.state
    own = {warband.id, *(unit.id for unit in state.units.values() if unit.warband == warband.id)}
    events = (event for act in reversed(steps) for event in act.events if event.subject in own)
    return list(
        Narrator(timeline).tell(e for e in events if not isinstance(e, DiceRolled | ChoiceMade | ReportConfirmed))
    )


@page("/warbands/<warband>/play", "player", DEEDS | {"answer": _answer})
def play(visit: Visit, warband: str) -> str:
    waiting = matters(visit, visit.warband(warband))
    questions = visit.campaign.questions(warband)
    if question := _next(visit, questions):
        task = question.task
        bargains = task.slot == "ransom" and not visit.organiser
        return visit.render(
            "question.html",
            matters=waiting,
            question=question,
            others=[other for other in questions if other is not question],
            rolled=bool(question.dice) and task.id in visit.timeline.ledger_rolls,
            offering=bargains and access.needs_consent(visit.state, visit.game, visit.actor, task.subject),
        )
    if muster := waiting.muster:
        visit.about = list(muster.warbands)
        return visit.render("mustered.html", matters=waiting, briefing=visit.game.briefing(visit.state, muster))
    recap = _recap(visit, waiting.warband)
    return visit.render("finished.html", matters=waiting, recap=recap, receipt=visit.campaign.receipt())


def _terms(visit: Visit, warband: str) -> Outcome:
    unit = visit.unit(request.args.get("unit", ""))
    visit.permit(c.Decline(unit.id))
    if not all(map(news.only_talk, visit.missed())):
        raise Stale
    return _name_terms(visit, unit, warband, typed_answer())


def to_play(visit: Visit, entry: Entry) -> str:
    return f"/warbands/{(request.view_args or {})['warband']}/play?done={entry.number}"


@page("/warbands/<warband>/ransom", "player", DEEDS | {"terms": _terms}, to_play)
def ransom(visit: Visit, warband: str) -> str:
    unit, question, obstacle = visit.unit(request.args.get("unit", "")), None, ""
    try:
        question = ransom_question(visit.state, visit.game, unit)
    except Refusal as refusal:
        obstacle = str(refusal)
    offering = not visit.organiser and access.needs_consent(visit.state, visit.game, visit.actor, unit.id)
    waiting = matters(visit, visit.warband(warband))
    return visit.render(
        "ransom.html", matters=waiting, unit=unit, question=question, obstacle=obstacle, offering=offering
    )
