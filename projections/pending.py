"""Who still owes what."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.game import Remark
from ledger.log import Timeline
from ledger.rules.names import Names
from ledger.rules.questions import Question, Stuck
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
    stuck: list[Flag]  # steps that cannot run


def pending(
    timeline: Timeline,
    questions: Iterable[Question],
    warband: str = "",
    remarks: Iterable[Remark] = (),
    stuck: Iterable[Stuck] = (),
) -> Pending:
    """The questions, remarks and stuck steps come from `Campaign`, since only the game knows them."""
    state, narrator = timeline.state, Narrator(timeline)
    ids = {Names(state).warband(warband).id} if warband else set(state.warbands)
    units = [unit for side in state.warbands.values() if side.status == "active" for unit in side.units]

    def sidelined(status: str) -> list[Sidelined]:
        own = [unit for unit in units if unit.status == status and ids & {unit.warband, unit.held_by}]
        return [Sidelined(u.name, state.name_of(u.warband), state.name_of(u.held_by) or None) for u in own]

    def asked(question: Question) -> OpenQuestion:
        ref, side = narrator.ref(question.task.id), state.name_of(question.task.warband)
        dice, options = (str(question.dice), None) if question.dice else (None, question.forms())
        return OpenQuestion(ref, side, question.prompt, dice, options)

    musters = [battle.id for battle in state.battles.values() if not battle.report and ids & set(battle.warbands)]
    captives, resting, flags = sidelined("captive"), sidelined("resting"), remarked(narrator, remarks)
    held_up = [Flag(narrator.ref(task.id), narrator.about(task.id), cause) for task, cause in stuck]
    return Pending(list(map(asked, questions)), captives, disputes(narrator), resting, musters, flags, held_up)
