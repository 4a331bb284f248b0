"""Whether all is well, for `mailgame status`."""

from collections.abc import Iterator
from typing import Any

from mailgame.app.app import App
from mailgame.core.durations import DAY, HOUR, spell_duration
from mailgame.core.phrasing import counted
from mailgame.games import game_faults, game_names, match_fault
from mailgame.store import overview
from mailgame.store.clocks import is_downtime
from mailgame.store.failures import blameless_bounces
from mailgame.store.thinking import stalled_games
from mailgame.store.unerased import unerased


def health(app: App) -> dict[str, Any]:
    database, now = app.database, app.clock()
    database.verify()
    incoming, outgoing = overview.queued(database, "incoming"), overview.queued(database, "outgoing")
    waiting_in, waiting_out = ([m for m in queue if m["status"] != "aside"] for queue in (incoming, outgoing))
    aside_in, aside_out = len(incoming) - len(waiting_in), len(outgoing) - len(waiting_out)
    sent, daily_limit = app.outbox.sent_since(now - DAY), app.config.smtp.daily_limit if app.config.smtp else None
    problems = [*_fetching(app), *_sending(app, waiting_out), *_games(app), *erasures_that_wait(app)]
    if aside_in or aside_out:
        problems.append(f"{counted(aside_in + aside_out, 'mail')} set aside: see `mailgame queue`.")
    for queue, what in ((waiting_in, "played"), (waiting_out, "sent")):
        if queue and now - queue[0]["at"] > HOUR:
            why = "see `mailgame queue`"
            if queue is waiting_out and daily_limit and sent >= daily_limit:
                why = "smtp.daily_limit is reached"
            elif queue is waiting_out and daily_limit and not (queue[0]["attempts"] or app.relay_backoff.outage):
                why = "whoever caused it has had their share of smtp.daily_limit"
            problems.append(f"Mail has waited {spell_duration(now - queue[0]['at'])} to be {what}: {why}.")
    games = overview.count_games(database)
    return {
        "ok": not problems,
        "problems": problems,
        "address": app.config.address,
        "last_fetch": database.note("fetched_at"),
        "players": overview.count_players(database),
        "games": {status: games.get(status, 0) for status in ("forming", "playing", "finished", "abandoned")},
        "incoming": {"waiting": len(waiting_in), "set_aside": aside_in},
        "outgoing": {"waiting": len(waiting_out), "set_aside": aside_out},
        "sent_in_last_day": sent,
        "daily_limit": daily_limit,
    }


def _fetching(app: App) -> Iterator[str]:
    fetched_at, now = app.database.note("fetched_at"), app.clock()
    outage = app.mailbox_backoff.outage if app.config.imap else None
    advice = "" if outage else " Run `mailgame poll` to see why."
    if outage:
        yield outage.why
    if fetched_at is None and app.config.imap:
        yield f"No fetch has finished yet.{advice}"
    if fetched_at is not None and is_downtime(app.database, now - fetched_at):
        yield f"No fetch has finished for {spell_duration(now - fetched_at)}.{advice}"


def _sending(app: App, waiting: list[dict[str, Any]]) -> Iterator[str]:
    if app.config.imap and not app.config.smtp:
        yield f"There is [imap] but no [smtp], so no answer reaches anyone: they go to {app.config.data_dir}/outgoing."
    if outage := app.relay_backoff.outage:
        yield outage.why
    elif refused := [mail for mail in waiting if mail["attempts"]]:
        yield f"{counted(len(refused), 'mail')} could not be sent yet. {refused[-1]['note']}"
    if undrawn := app.outbox.undrawn_since(app.clock() - DAY):
        yield undrawn
    if bounces := blameless_bounces(app.database, app.clock() - DAY):
        recipient, why = bounces[-1]
        yield (
            f"{counted(len(bounces), 'mail')} bounced in the last day, through no fault of the address; the latest was"
            f" to {recipient} ({why}). Clocks wait, and positions are sent again. Check your provider's sending limits."
        )


def _games(app: App) -> Iterator[str]:
    wanted = [*overview.games_in_play(app.database), ("zendo", {"world": app.config.daily_world})]
    in_play = (match_fault(*each) for each in wanted)
    yield from dict.fromkeys([*game_faults(game_names()), *filter(None, in_play)])
    for number in stalled_games(app.database, app.clock()):
        yield f"The bots of game {number} have failed, and are tried each hour. `mailgame abort {number}` ends it."


def erasures_that_wait(app: App) -> Iterator[str]:
    for each in {each.match: each for each in unerased(app.database)}.values():
        why = match_fault(each.game, each.options) or "It can be now."
        yield f"A forgotten player's words stay in game {each.match} until a poll finds that it can be loaded. {why}"
