"""Acts that set the rules in force."""

from ledger import commands as c
from ledger import events as e
from ledger.errors import Refusal
from ledger.game import STANDINGS, GameStep, complete
from ledger.rulebook import RESULTS, Additions, HouseRule, Setting
from ledger.rules.names import Names, keyword, pick, pick_word
from ledger.words.text import whole_number, within

_RESULT_WORDS = {"wins": "won", "draws": "drawn", "losses": "lost"}


def start(step: GameStep, command: c.Start) -> None:
    step.emit(e.CampaignStarted(command.id, command.name, complete(step.game.rulebook())))


def house(step: GameStep, command: c.House) -> None:
    from ledger.scripts.checks import faults_of

    adds = command.additions != Additions()
    faults = faults_of(step.state, step.game, command) if adds or command.tables else ()
    if faults:  # with no heading, since a correction's preview shows the first line as the cause
        raise Refusal("\n".join(dict.fromkeys(f"{fault.owner}: {fault.text}" for fault in faults)))
    if adds:
        step.emit(e.RulesAdded(command.additions))
    for name, value in command.set.items():
        step.emit(e.HouseRuleSet(name, value))
    for name, table in command.tables.items():
        step.emit(e.TableSet(name, table))


def setting(names: Names, name: str, typed: Setting) -> tuple[str, Setting]:
    """A house rule and its setting, as they are stored."""
    rule = pick(name, names.state.rulebook.house, "house rule", lambda rule: [rule.name])
    return rule.name, _setting_of(names, rule, str(typed))


def _setting_of(names: Names, rule: HouseRule, typed: str) -> Setting:
    if isinstance(rule.default, bool):
        return pick_word(typed, ["true", "false", "yes", "no"], f"setting of {rule.name}") in ("true", "yes")
    if isinstance(rule.default, int):
        return within(whole_number(typed, rule.name), rule.name, rule.floor, rule.cap)
    if rule.name != STANDINGS.name:
        return pick_word(typed, rule.choices, f"setting of {rule.name}")
    return ",".join(standings_keys(names, typed))


def standings_keys(names: Names, typed: str) -> list[str]:
    bands = [derived.name for derived in names.state.rulebook.derived if derived.table]
    keys = [_RESULT_WORDS.get(word, word) for word in map(keyword, typed.split(","))]
    keys = [key if key in RESULTS else names.value(key, "warband", derived=True) for key in keys if key]
    if worded := [key for key in keys if key in bands]:
        raise Refusal(f"Standings are ordered by numbers, and {worded[0]} is a word.")
    return keys


def stock(step: GameStep, command: c.Stock) -> None:
    step.emit(e.CatalogueLoaded(command.catalogue))
