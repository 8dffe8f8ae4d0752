"""Commands that answer an argument."""

from collections import Counter
from typing import TYPE_CHECKING

import click
from msgspec import to_builtins

from cli.terminal.options import Session, command
from cli.terminal.remedies import worded
from cli.terminal.show import as_json, byline, say, section, when
from ledger import Refusal
from ledger.log import Ref, resolve
from ledger.rules import Names
from ledger.words.text import counted, joined, signed
from projections import fairness
from projections.act_history import act_history, belongs_to
from projections.audit_flags import audit_flags
from projections.contrasts import contrast, recounts
from projections.narrator import Narrator, Running, values_before
from projections.trails import trail

if TYPE_CHECKING:
    from ledger.decide.offers import Replayed


@command("audit b1/Greta/injury", "audit Reavers/gold", "audit", reads=True)
@click.argument("ref", required=False)
def audit(session: Session, ref: str | None) -> None:
    """Tell the story of a roll, battle or number. Alone, list what deserves a look."""
    if not ref:
        _show_flags(session)
    elif (meant := resolve(session.campaign.timeline, ref)).kind == "value":
        _show_trail(session, ref)
    else:
        _show_history(session, meant, ref)


def _show_trail(session: Session, ref: str) -> None:
    found = trail(session.campaign.timeline, ref)
    if session.json:
        return as_json(found)
    say(f"{found.title}: {'not set' if found.value is None else found.value}", bold=True)
    lines = [f"{'Entry':>6}  {'When':<12} {'Change':>7} {'Total':>6}  Why"]
    for change in found.changes:
        source = joined(change.battle, change.author, change.reason and f"“{change.reason}”", change.mark)
        numbers = f"{change.played_entry:>6}  {when(change.played_at):<12} {signed(change.delta):>7} {change.total:>6}"
        lines.append(f"{numbers}  {change.text} [{source}]")
    return say("\n".join(lines), hang=37)


def _show_history(session: Session, meant: Ref, ref: str) -> None:
    timeline = session.campaign.timeline
    told, narrator = act_history(Narrator(timeline), ref), Narrator(timeline, typed=True)
    replayed = list(session.campaign.replay(lambda act: belongs_to(meant, act)))
    disagreements = [_disagreement(narrator, each) for each in replayed if each.verdict != "agrees"]
    if session.json:
        return as_json(to_builtins(told) | {"disagreements": disagreements})
    say(f"{told.title} ({told.ref})" if meant.subject else told.title, bold=True)
    say()
    for moment in told.moments:
        step = moment.ref if moment.is_step and moment.ref != told.ref else ""
        say(byline(moment, step, f"({moment.status})" if moment.status else ""), 2, bold=not moment.status)
        for line in moment.lines:
            say(line, 6, dim=bool(moment.status))
    say()
    if told.open:
        say("It is waiting for its answer.")
    if told.disputed:
        say("It is disputed. `uphold` lets the record stand; `amend` or a `ruling --about` settles it too.")
    if replayed:
        say("\n".join(disagreements) or "Today's rules agree with what is recorded.")
    return None


def _disagreement(narrator: Narrator, replayed: "Replayed") -> str:
    act = replayed.act
    if replayed.new_rule:
        return f"{narrator.act(act)} was kept as played, before this rule came in: {replayed.new_rule}"
    if replayed.objection:
        how = f"it would stop at: {narrator.naming(replayed.objection)}"
    else:
        lines = [*contrast(narrator, act.events, replayed.would)]
        lines += map(" ".join, recounts(narrator, act.events, replayed.would))
        how = "; ".join(lines) or "no roster is any different for it"
    verdict = "was kept as played" if replayed.verdict == "kept" else "differs under today's rules"
    return f"{narrator.act(act)} {verdict}: {how}"


def _show_flags(session: Session) -> None:
    found = audit_flags(session.campaign.timeline, session.campaign.remarks())
    if session.json:
        return as_json(found)
    listed = {
        "Open disputes": found.disputes,
        "Waivers": found.waivers,
        "Debts": found.debts,
        "Kept as played": found.kept,
        "Checks that no longer hold": found.checks,
        "Remarks": found.remarks,
    }
    say("These deserve a look." if found.rolls or any(listed.values()) else "Nothing deserves a look.")
    for title, entries in listed.items():
        section(title, map(str, entries))
    lost = (f"{row.person}: {row.replaced} replaced, {row.abandoned} abandoned" for row in found.rolls)
    return section("Rolls that no longer count (`log --all --kind roll` shows them)", lost)


@command("dice", reads=True)
def dice(session: Session) -> None:
    """Compare each player's table dice with fair ones."""
    rows = fairness.dice(session.campaign.timeline)
    if session.json:
        return as_json({"dice": rows})
    for row in rows:
        say(f"{row.player}, {counted(sum(row.counts), 'face')} of a d{row.sides}: {row.verdict}", bold=True)
        if row.chance is None:
            say(f"A test needs {fairness.LEAST_EXPECTED * row.sides}.", 2, dim=True)
        scale = min(1.0, 40 / max(row.counts))
        for face, count in enumerate(row.counts, 1) if row.sides <= 20 else ():
            bar = list(("█" * round(count * scale)).ljust(round(row.expected * scale) + 1))
            bar.insert(round(row.expected * scale), "|")
            say(f"{face:>3} {count:>4} {''.join(bar).rstrip()}", 1)
        say()
    if not rows:
        return say("No table dice have been entered face by face yet.")
    return say(
        "| marks what fair dice give on average. The ledger's own rolls and bare totals are left out, and verdicts "
        "allow for the number of players compared. An unlikely run can be luck, or a worn die: it proves no cheating."
    )


@command("replay b3", reads=True)
@click.argument("battle", required=False)
def replay(session: Session, battle: str | None) -> None:
    """Run post-games again from their recorded dice, and compare. Never writes."""
    timeline = session.campaign.timeline
    narrator = Narrator(timeline, typed=True)
    origin = battle and Names(timeline.state).battle(battle).id
    replayed = list(session.campaign.replay(lambda act: not origin or act.origin == origin))
    verdicts = Counter(each.verdict for each in replayed)
    if session.json:
        acts = [
            {"ref": narrator.ref(each.act.ref), "verdict": each.verdict}
            | ({"text": _disagreement(narrator, each)} if each.verdict != "agrees" else {})
            for each in replayed
        ]
        as_json({"ok": not verdicts["differs"], "acts": acts})
    else:
        for each in replayed:
            running: Running = values_before(timeline, each.act) if origin else {}
            if origin and (lines := list(narrator.tell(each.act.events, running))):
                say(narrator.about(each.act.ref), bold=True)
                say("\n".join(lines), 4)
            if each.verdict != "agrees":
                say(_disagreement(narrator, each), fg="yellow")
        kept = f", and {verdicts['kept']} knowingly kept as played" if verdicts["kept"] else ""
        say(f"{counted(len(replayed), 'act')} replayed: today's rules agree with {verdicts['agrees']}{kept}.")
    if verdicts["differs"]:
        raise Refusal(f"Today's rules disagree with {counted(verdicts['differs'], 'act')}. The record stands as it is.")


@command("verify --receipt warledger:…", reads=True)
@click.option("--receipt", default="", help="Also prove that history up to this receipt is untouched.")
def verify(session: Session, receipt: str) -> None:
    """Check the hash chain and the books."""
    try:
        vouched = session.campaign.verify(receipt)
    except Refusal as refusal:
        if session.json:
            as_json({"ok": False, "entry": getattr(refusal, "entry", None), "error": worded(refusal)})
        raise
    entries = session.campaign.timeline.entries
    events = sum(len(act.events) for entry in entries for act in entry.acts)
    if session.json:
        return as_json({"ok": True, "entries": len(entries), "events": events, "head": session.campaign.head})
    say(f"The chain and the books are sound: {counted(len(entries), 'entry', 'entries')}, {counted(events, 'event')}.")
    click.echo(f"Head: {session.campaign.head}")
    return say(f"The receipt holds: history up to entry {vouched} is untouched.") if vouched else None


@command("receipt", reads=True)
def receipt(session: Session) -> None:
    """Print one line that later proves the history untouched."""
    line = session.campaign.receipt()
    return as_json({"receipt": line}) if session.json else click.echo(line)
