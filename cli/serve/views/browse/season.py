"""The schedule, a round's news, the leaderboards, and the page for a projector."""

from flask import request

from cli.serve.request import Request
from cli.serve.routing import page
from cli.serve.views.browse.books import league_table
from ledger.rules import labels
from projections import results
from projections.leaders import boards
from projections.round_news import round_news
from projections.schedule import draws, meetings, table_views
from projections.tonight import tonight

PAGE_OF_ROUNDS = 12


@page("/schedule", long_read=True)
def schedule(req: Request) -> str:
    until = request.args.get("until", type=int)
    rounds = [each for each in draws(req.narrator).items() if until is None or each[0] <= until][::-1]
    earlier = next((round for round, _ in rounds[PAGE_OF_ROUNDS:]), 0)
    return req.render("schedule.html", rounds=rounds[:PAGE_OF_ROUNDS], earlier=earlier, met=meetings(req.state))


@page("/news", long_read=True)
def news(req: Request) -> str:
    rounds = sorted(req.state.rounds)
    round = request.args.get("round", max(rounds, default=None), int)
    if round is None:
        return req.render("news.html", round=None)
    told = req.copy.remember(("news", round), lambda: round_news(req.narrator, req.timeline.after_round(round), round))
    fought = results.battle_views(req.narrator, req.state.rounds[round])
    return req.render("news.html", round=round, rounds=rounds, news=told, battles=fought)


@page("/leaders", long_read=True)
def leaders(req: Request) -> str:
    found = req.copy.remember("boards", lambda: boards(req.timeline))
    return req.render("leaders.html", boards=[board for board in found if board.rows])


@page("/tonight", long_read=True)
def wall(req: Request) -> str:
    state, round = req.state, request.args.get("round", type=int)
    tables = req.allowed.tonight if round is None else req.allowed.tables(round)
    seated = {table.battle for table in tables}
    others = state.rounds.get(tables[0].round, ()) if tables else tonight(req.timeline)
    unseated = [] if state.finished else [battle for battle in others if battle not in seated]
    return req.render(
        "wall.html",
        tables=table_views(req.narrator, tables),
        others=results.battle_views(req.narrator, unseated),
        label=labels(state),
        **league_table(req.timeline),
    )
