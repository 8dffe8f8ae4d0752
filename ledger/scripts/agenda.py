"""The order in which a script runs: its lists, repetitions and questions. `verbs` says what each effect does."""

from msgspec.structs import replace

from ledger import effects
from ledger import events as e
from ledger.errors import Refusal
from ledger.game import GameStep
from ledger.rulebook import Effect
from ledger.scripts.turn import MOST_TIMES, Turn
from ledger.scripts.verbs import VERBS, concerns_the_warband, slot_asked
from ledger.state import Unit
from ledger.words import ids

MOST_EFFECTS = 1000
DEEPEST = 100  # lists that are begun and not finished


def run_script(step: GameStep, script: e.Script) -> None:
    """Run it up to its next question, or until the game has opened one. A new task then holds the rest."""
    _Agenda(step, script).run()


def _harms(events: list[e.Event], unit: Unit) -> bool:
    own = (event for event in events if event.subject == unit.id)
    return any(isinstance(it, e.InjurySuffered) or (isinstance(it, e.ValueChanged) and it.delta < 0) for it in own)


class _Agenda:
    def __init__(self, step: GameStep, script: e.Script) -> None:
        self.step, self.script = step, script
        # A task that a correction kept as played may speak of a unit that it took out of the books.
        self.due = [due for due in script.due if due.subject in step.state.holders]
        self.ran, self.may_ask = script.ran, script.asks
        if not script.order:  # a declared step waits for the game's follow-ups in any case
            step.follows += (script.root,)

    def run(self) -> None:
        step, open_before = self.step, len(self.step.warband.tasks)
        while self.due and step.warband.status == "active":
            due = self.due[-1]
            if due.turns is not None:
                self.next_turn(due, due.turns)
            elif self.ran >= MOST_EFFECTS or len(self.due) > DEEPEST:
                return self.give_up()
            elif len(step.warband.tasks) > open_before or (slot := self.try_effect(due)) is None:
                waiter = step.warband.id if self.script.order else self.due[0].subject  # a unit keeps its place
                return self.hand_on(ids.slot_of_root(self.script.root), waiter, asks=False)
            elif slot:
                of_warband = slot in step.game.asked_of_warbands and not self.script.order
                return self.hand_on(slot, step.warband.id if of_warband else due.subject, asks=True)
        return None

    def hand_on(self, slot: str, subject: str, *, asks: bool) -> None:
        script = replace(self.script, due=tuple(self.due), asks=asks, ran=self.ran)
        self.step.open(slot, self.step.state.holders[subject], warband=self.step.warband, script=script)

    def give_up(self) -> None:
        limit = f"{MOST_EFFECTS:,} effects" if self.ran >= MOST_EFFECTS else f"{DEEPEST} lists within each other"
        text = f"{self.due[0].why} was stopped for {self.step.warband.name} after {limit}. The rest of it is left out."
        effects.no_effect(self.step, self.step.warband, text)
        self.step.warnings.append(text)

    def next_turn(self, loop: e.Due, turns: tuple[str, ...]) -> None:
        """A `times` that has no turn left stays until its last is over, since a `stop` there means this one."""
        self.due.pop()
        if not turns:
            return
        unit, counting = self.step.state.units.get(turns[0]), not ids.is_unit(turns[0])
        if turns[1:] or counting:
            self.due.append(replace(loop, turns=turns[1:]))
        if counting or (unit and unit.living):
            self.due.append(replace(loop, subject=unit.id if unit else loop.subject, path=loop.paths()[0], turns=None))

    def try_effect(self, due: e.Due) -> str | None:
        """As `next_effect`, or none if it cannot run. The answer before it stands, and only the rest is then stuck."""
        agenda, ran, emitted = self.due[:], self.ran, len(self.step.events)
        try:
            return self.next_effect(due)
        except Refusal:
            if not self.step.given or ran == self.script.ran or len(self.step.events) > emitted:
                raise
        self.due, self.ran = agenda, ran
        return None

    def next_effect(self, due: e.Due) -> str:
        """Run one effect. If it has to ask and this task has asked already, give the question's slot instead."""
        effect, turn = due.effects[0], Turn(self.step, due)
        passed_over = self.for_the_dead(turn, effect) or (effect.when and not turn.number(effect.when))
        if not passed_over:
            effect = replace(effect, when="")
            if (slot := slot_asked(self.step, effect)) and not self.may_ask:
                self.due[-1] = replace(due, effects=(effect, *due.effects[1:]))
                return slot
        self.may_ask, self.ran = False, self.ran + 1
        self.due.pop()
        if due.effects[1:]:
            self.due.append(replace(due, effects=due.effects[1:], first=due.first + 1))
        if not passed_over:
            self.perform(turn, effect)
        return ""

    def for_the_dead(self, turn: Turn, effect: Effect) -> bool:
        """What the dead bring their warband still counts. Nothing else is done to them, or asked of them."""
        if not isinstance(turn.subject, Unit) or turn.subject.living:
            return False
        holds_others = effect.verb == "stop" or any(effect.branches)
        if holds_others and not slot_asked(self.step, effect):
            return False
        return not concerns_the_warband(self.step, effect)

    def perform(self, turn: Turn, effect: Effect) -> None:
        if effect.times:
            times = min(turn.amount(effect.times, "how many times"), MOST_TIMES)
            turn.repeat(replace(effect, times=""), map(str, range(1, times + 1)))
        elif effect.verb == "stop":
            self.stop()
        else:
            before = len(self.step.events)
            VERBS[effect.verb](turn, effect)
            if isinstance(unit := turn.subject, Unit) and unit.living and _harms(self.step.events[before:], unit):
                self.step.game.harmed(self.step, unit)
        self.due += turn.begun
        self.ran += turn.extra

    def stop(self) -> None:
        for place, due in reversed(list(enumerate(self.due))):
            if due.turns is not None and not any(map(ids.is_unit, due.turns[:1])):
                del self.due[place:]
                return
