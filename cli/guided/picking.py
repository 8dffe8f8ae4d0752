"""Putting a recruit together, from what the warband's lists still allow."""

from cli.guided import prompts
from cli.terminal.remedies import worded
from cli.terminal.show import say
from ledger import commands as c
from ledger.decide.offers import Draft
from ledger.words.text import aside, joined

_DONE, _BACK = "done", "back"


def picked_recruit(draft: Draft) -> c.Recruit | None:
    while True:
        shelves = draft.shelves()
        taken = ", ".join(label for shelf in shelves for label in shelf.taken.values())
        say(joined(taken, draft.account(), between=". "))
        open_ = {shelf.pick.name: shelf for shelf in shelves if shelf.options or shelf.pick.typed}
        if draft.needs and not open_:
            for cause in dict.fromkeys(worded(quote.obstacle) for quote in draft.ruled_out() if quote.obstacle):
                say(cause, fg="red")
        elif draft.quote.obstacle and not draft.needs:
            say(worded(draft.quote.obstacle), fg="red")
        if draft.needs or draft.quote.obstacle:
            wanted = next(iter(open_)) if draft.needs and open_ else _BACK
        else:
            menu = [
                (aside(it.pick.label, f"{it.pick.left} more" if it.pick.left else ""), name)
                for name, it in open_.items()
            ]
            wanted = prompts.choose("Next:", [*menu, ("Name and recruit", _DONE), ("Take the last pick back", _BACK)])
        if wanted == _DONE:
            return draft.command(prompts.name(f"Name (Enter for {draft.name}):", optional=True))
        if wanted != _BACK:
            pick, _, options = open_[wanted]
            choices: list[tuple[str, str | None]] = [(aside(it.label, it.hint), it.value) for it in options]
            choices += [(pick.typed, "")] if pick.typed else []
            if (value := prompts.choose(f"{pick.label}:", [*choices, ("Back", None)])) is not None:
                draft = draft.plus(pick.name, value or prompts.name("Its name:"))
            if value is not None or not pick.required:
                continue
        if not draft.taken:
            return None
        draft = draft.without(len(draft.taken) - 1)
