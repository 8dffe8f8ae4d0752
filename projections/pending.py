"""Who still owes what."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.game import Remark
from ledger.log.timeline import Timeline
from ledger.rules.names import Names
from ledger.rules.questions import Question
from projections.audit_flags import Flag, disputes, remarked
from projections.narrator import Narrator


class OpenQuestion(Struct):
    id: str
    warband: str
    prompt: str
    dice: str | None
    options: list[str] | None


class Sidelined(Struct):
    unit: str
    warband: str
    held_by: str | None


class Pending(Struct):
    questions: list[OpenQuestion]
    captives: list[Sidelined]
    disputes: list[Flag]
    resting: list[Sidelined]
    musters: list[str]
    remarks: list[Flag]


def pending(
    timeline: Timeline, questions: Iterable[Question], warband: str = "", remarks: Iterable[Remark] = ()
) -> Pending:
    """The questions and remarks come from `Campaign`, since only the game knows them."""
    state, narrator = timeline.state, Narrator(timeline)
    ids = {Names(state).warband(warband).id} if warband else set(state.warbands)
    units = [
        u for w in state.warbands.values() for u in w.units if ids & {u.warband, u.held_by} and w.status == "active"
    ]
    sidelined = {
        status: [
            Sidelined(u.name, state.name_of(u.warband), state.name_of(u.held_by) or None)
            for u in units
            if u.status == status
        ]
        for status in ("captive", "resting")
    }
    return Pending(
        [
            OpenQuestion(
                narrator.ref(q.task.id),
                state.name_of(q.task.warband),
                q.prompt,
                str(q.dice) if q.dice else None,
                None if q.dice else q.forms(),
            )
            for q in questions
        ],
        sidelined["captive"],
        disputes(timeline),
        sidelined["resting"],
        [battle.id for battle in state.battles.values() if not battle.report and ids.intersection(battle.warbands)],
        remarked(timeline, remarks),
    )
