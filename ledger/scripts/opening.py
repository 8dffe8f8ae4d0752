"""Where scripts begin: with a battle's report, and with a row that the game has rolled."""

from collections.abc import Iterator

from ledger import effects
from ledger import events as e
from ledger.facts import STAKE, Key, stake_field
from ledger.game import Game, GameStep
from ledger.rulebook import Effect, Rulebook, StepRule
from ledger.scripts.battle_scope import BattleScope, figure_key
from ledger.scripts.in_force import nodes_in_force
from ledger.state import Battle, Warband
from ledger.words import ids
from ledger.words.text import label_for


def store_figures(step: GameStep, battle: Battle) -> None:
    """What `own` and `enemy` will read."""
    state = step.state
    asked = (node for node in nodes_in_force(state) if node.kind == "call" and node.word in ("own", "enemy"))
    wanted = {figure_key(node): node.parts[0] for node in asked}
    for warband in map(state.warbands.__getitem__, battle.warbands if wanted else ()):
        scope = BattleScope(state, warband, step.game, battle)
        effects.take_figures(step, warband, {key: scope.worked_out(node, warband) for key, node in wanted.items()})


def move_stake(step: GameStep, report: e.Report) -> None:
    state = step.state
    if STAKE not in report.facts or not state.rulebook.assets:
        return
    name = step.names.asset(report.facts[STAKE]).name
    if name not in state.stakes(side.warband for side in report.sides):
        holder = state.warbands[state.assets[name]]
        with Key().field(next(stake_field([name]))).blamed(step):
            step.breach("stake", holder, f"{name} cannot be staked: {holder.name} hold it, and did not fight.")
    if report.winners and state.assets.get(name) not in report.winners:  # one ally takes nothing from another
        effects.take_asset(step, state.warbands[report.winners[0]], name, "staked")


def place_of(game: Game, book: Rulebook, rule: StepRule) -> tuple[int, int]:
    """A declared step's phase, and its order there. The game's own step of that phase comes first."""
    order, phases = book.steps.index(rule) + 2, game.anchors()
    if rule.after in phases:
        return phases[rule.after], order
    if rule.before in phases:
        return phases[rule.before] - 1, order
    return (phases[rule.name], 1) if rule.name in game.phases else (game.trading_phase - 1, order)


def _declared(step: GameStep, warband: Warband) -> Iterator[tuple[tuple[int, int], str, str, tuple[Effect, ...]]]:
    book = step.state.rulebook
    for rule in book.steps:
        why = label_for(rule.name)
        yield place_of(step.game, book, rule), ids.script_root(rule.name, "step"), why, (rule.effect,)
    for order, asset in enumerate(step.state.assets_of(warband), len(book.steps) + 2):
        if asset.do:
            yield (step.game.trading_phase - 1, order), ids.script_root(asset.name, "asset"), asset.name, asset.do


def open_steps(step: GameStep, battle: Battle) -> None:
    """Each task holds its step as it is written today, whatever the club changes before it comes up."""
    for warband in map(step.state.warbands.__getitem__, battle.warbands):
        for (phase, order), root, why, do in _declared(step, warband):
            script = e.Script(root, (e.Due(warband.id, root, do, why),), order)
            step.open(ids.slot_of_root(root), warband, phase, script=script)


def open_rolled_row(step: GameStep) -> None:
    """It waits for what the row's procedure has opened, short of the trading step."""
    if not step.rolled or step.warband.status != "active":
        return
    (row, total, subject), root, task = step.rolled, step.follows[-1], step.task
    opened = (event.task for event in step.events if isinstance(event, e.TaskOpened))
    phases = [other.phase for other in opened if other.warband == task.warband and other.origin == task.origin]
    phase = max([task.phase, *(phase for phase in phases if phase < step.game.trading_phase)])
    script = e.Script(root, (e.Due(subject or task.subject, root, row.do, row.name, rolled=total),))
    step.origin = task.origin
    step.open(ids.slot_of_root(root), step.subject, phase, warband=step.warband, script=script)
