"""Requests and offers lapse. Time that the server was down does not count: an answer may have been waiting for it."""

from mailgame.core.durations import DAY
from mailgame.store import Player, Request, Work
from mailgame.store.records import Pending

PENDING_LIFE = 7 * DAY


def is_open(work: Work, pending: Pending) -> bool:
    return not pending.done and pending.at >= work.uptime_ago(PENDING_LIFE)


def open_requests(work: Work, player: Player) -> list[Request]:
    return [request for request in work.tokens_of(player, Request) if is_open(work, request)]
