"""Commands for battles and post-games."""

import re
from typing import Any

import click

from cli.terminal.files import output_file, read_report
from cli.terminal.options import Session, command, file_name, interactive, planning
from cli.terminal.outcomes import report
from cli.terminal.remedies import WORDING
from cli.terminal.show import as_json, quoted, say, section, suggest
from ledger import Campaign, Insert, Refusal
from ledger import commands as c
from ledger.rules import Names, WouldRoll
from ledger.store import is_address, label_of
from projections.pending import pending as view


@command("muster Wolves Ravens", writes=True)
@click.argument("sides", nargs=-1, required=True)
@click.option("--absent", multiple=True, metavar="UNIT", help="A unit that stays at home; may be repeated.")
def muster(session: Session, sides: tuple[str, ...], absent: tuple[str, ...]) -> None:
    """See who refuses and who has the edge (Flagrant Coasts)."""
    session.do(c.Muster(sides, absent))


def _template(campaign: Campaign, named: tuple[str, ...]) -> tuple[str, str]:
    """A report to edit, and the command that then takes it."""
    from ledger.intake.readers import recorded_template, report_template

    state = campaign.timeline.state
    if len(named) == 1 and named[0].lower().removeprefix("b").isdecimal():
        _, before, _, told = campaign.as_played(named[0])
        if not told:
            raise Refusal(f"{named[0]} has no report.")
        then = f'warledger amend {told.battle} FILE --reason "…"'
        title = f"The report of {told.battle}. Edit it, then run: {then}"
        return f"# {title}\n{recorded_template(told, before, campaign.game)}", then
    if len(named) < 2:
        raise click.UsageError("--template needs the names of two or more warbands, or a recorded battle such as b4.")
    book, sides = state.rulebook, list(map(Names(state).warband, named))
    then = "warledger battle FILE"
    title = f"A {book.title} {book.words.battle}. Fill it in, then record it with: {then}"
    return f"# {title}\n{report_template(state, campaign.game, sides)}", then


def _write_template(session: Session, named: tuple[str, ...], file: str, overwrite: bool) -> None:
    text, then = _template(session.campaign, named)
    if file == "-" or session.dry_run:
        return click.echo(text, nl=False)
    if is_address(file):
        raise Refusal("A report goes to a file, such as week1.yaml.")
    with output_file(session, file, "yaml", overwrite) as out:
        out.write(text.encode())
    say(f"Wrote {label_of(file)}. Edit it, then run:")
    return suggest(then.replace("FILE", quoted(file)))


@command(
    "battle",
    "battle --template Reavers Rats --write week1.yaml",
    "battle week1.yaml",
    "battle --template b4 --write corrected.yaml",
    writes=True,
)
@click.argument("file", nargs=-1)
@click.option("--template", is_flag=True, help="Print a report to fill in: name warbands, or a recorded battle.")
@click.option("--write", type=file_name, metavar="FILE", help="With --template: write it there instead.")
@click.option("--overwrite", is_flag=True, help="Let --write replace a file.")
@click.option("--before", metavar="BATTLE", help="It was played before that one, and is entered late.")
@planning
def battle(
    session: Session,
    file: tuple[str, ...],
    template: bool,
    write: str | None,
    overwrite: bool,
    before: str | None,
    **planned: Any,
) -> None:
    """Record a battle and open its post-games. Without a file, it asks."""
    campaign = session.campaign
    if template:
        _write_template(session, file, write or "-", overwrite)
    elif write is not None or overwrite:
        raise click.UsageError("--write and --overwrite go with --template.")
    elif len(file) > 1 or not (file or (interactive() and not before)):
        raise click.UsageError("Give one report file, or - for standard input. In a terminal, `battle` alone asks.")
    elif before:
        from cli.guided.correction import correct

        correct(session, Insert(read_report(file[0]), before), **planned)
    elif file:
        report(session.campaign, campaign.battle(read_report(file[0]), **session.writing))
    else:
        from cli.guided.battle import guided_battle

        guided_battle(session)


@command("pending Reavers", reads=True)
@click.argument("warband", default="")
def pending(session: Session, warband: str) -> None:
    """Show open questions, captives, disputes and who is resting."""
    campaign = session.campaign
    state = campaign.timeline.state
    active = [id for id, side in state.warbands.items() if side.status == "active"]
    remarks = campaign.remarks(*([warband] if warband else active))
    owed = view(
        campaign.timeline,
        campaign.questions(warband) if campaign.playable else [],
        warband,
        remarks,
        campaign.stuck(warband),
    )
    if session.json:
        return as_json(owed)
    if not owed.questions:
        say("No question is open.")
    for name in dict.fromkeys(question.warband for question in owed.questions):
        asked = [q for q in owed.questions if q.warband == name]
        section(name, (f"{q.id}: {q.prompt} [{q.dice or ', '.join(q.options or ())}]" for q in asked))
    section("Steps that cannot run", map(str, owed.stuck))
    if owed.stuck and campaign.playable:
        say(WORDING["skip"].format(quoted(owed.stuck[0].ref)))
    for id in owed.musters if campaign.playable else ():
        section(f"{id} is mustered, and not reported yet", campaign.allowed.briefing(state.battles[id]) or [""])
    section("Captives", (f"{unit.unit} of {unit.warband}, held by {unit.held_by}" for unit in owed.captives))
    section("Disputes", map(str, owed.disputes))
    section("Remarks", map(str, owed.remarks))
    resting = f"Sitting out the next {state.rulebook.words.battle}"
    return section(resting, (f"{unit.unit} of {unit.warband}" for unit in owed.resting))


def _as_typed(session: Session, *words: str) -> str:
    """These commands let unknown options through, so that `-5` is read as an answer, and `-Ace` as a name."""
    for word in words:
        if word.startswith("-") and not word[1:].isdecimal():
            names = Names(state := session.campaign.timeline.state)
            if not any(names.matching(part, list(state.holders.values())) for part in (word, *re.split("[/,]", word))):
                raise click.NoSuchOption(word)
    return " ".join(words)


def _rolling(session: Session, given: c.Command) -> None:
    try:
        session.do(given)
    except WouldRoll:
        say("A dry run: the ledger would roll here, and a preview never rolls. Nothing was written.")


@command("answer Greta/injury 3,4", "answer b1/Greta/injury roll", writes=True)
@click.argument("question")
@click.argument("value", nargs=-1, required=True)
def answer(session: Session, question: str, value: tuple[str, ...]) -> None:
    """Answer one question: with dice, `roll`, or a choice."""
    _rolling(session, c.Answer(_as_typed(session, question), _as_typed(session, *value)))


@command("postgame Reavers", writes=True)
@click.argument("warband", default="")
@click.option("--roll", is_flag=True, help="The ledger rolls all dice, and asks only choices.")
def postgame(session: Session, warband: str, roll: bool) -> None:
    """Go through the open questions. Stop at any point; nothing is lost."""
    from cli.guided.postgame import guided_postgame

    guided_postgame(session, [warband] if warband else [], roll)


@command("ransom Greta gold", writes=True)
@click.argument("unit")
@click.argument("terms")
def ransom(session: Session, unit: str, terms: str) -> None:
    """Free a held captive."""
    session.do(c.Ransom(_as_typed(session, unit), _as_typed(session, terms)))


answer.context_settings = ransom.context_settings = {"ignore_unknown_options": True}


@command('roll 2d6 --reason "who picks the scenario"', writes=True, needs_reason=True)
@click.argument("dice")
@click.option("--faces", default="", help="What table dice showed; without it the ledger rolls.")
def roll(session: Session, dice: str, faces: str) -> None:
    """Put any other roll on record."""
    _rolling(session, c.Roll(dice, session.reason, faces))
