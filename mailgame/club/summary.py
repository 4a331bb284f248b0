"""A game or a contest as data, for `mailgame show`."""

from typing import Any

from mailgame.club.club import Club
from mailgame.club.contests import puzzles
from mailgame.club.contests.owning import games_of
from mailgame.club.contests.ranking import placings
from mailgame.club.rooms.room import Room
from mailgame.store import Member, Player, Standing, Status


def report(club: Club, room: Room, member: Member | None) -> dict[str, Any]:
    """What `member`, or the public, may know. A bot's address is its name."""
    match, names = room.match, room.names()

    def label(sitter: Member) -> str:
        return _label(room.player_of(sitter), names[sitter.key]) if sitter.player else names[sitter.key]

    labels = [label(sitter) for sitter in room.seated]
    view = room.view(member)
    scores = match.outcome.scores if match.outcome else {} if view is None else room.game.scores(view)
    moves: list[str] = []
    if member and member.standing is Standing.INVITED:
        moves = ["accept", "decline"]
    elif room.seat_of(member) is not None and match.status is Status.PLAYING:
        moves = list(room.game.legal_moves(view))
    playing = [other for other in room.waiting_for if other.seat is not None]
    return {
        "id": match.id,
        "game": match.game,
        "status": match.status.value,
        "waiting_for": [label(other) for other in playing or room.waiting_for],
        "scores": {labels[seat]: int(score) if score == int(score) else score for seat, score in scores.items()},
        "winners": [labels[seat] for seat in match.outcome.winners] if match.outcome else [],
        "legal_moves": moves,
        "view": {} if view is None else room.game.summary(view, labels),
        **(_of_contest(club, room) if match.contest else {}),
    }


def _of_contest(club: Club, room: Room) -> dict[str, Any]:
    """Its secret is left out until the close."""
    contest, ranked, is_over = room.contest, placings(room), not room.match.running

    def label(number: int) -> str:
        return _label(player := club.work.players[number], player.name)

    asked = [room, *(game for _, game in games_of(club, room, open_only=True))]
    view: dict[str, Any] = {"kind": contest.kind.value, "games": [each.game for each in contest.pairings if each.game]}
    if contest.dealt and is_over:
        view |= {"solution": str(room.game.solution(puzzles.opening_state(room))), "par": contest.par}
    return {
        "waiting_for": list(dict.fromkeys(label(m.player) for each in asked for m in each.waiting_for if m.player)),
        "scores": {label(each.player): each.score if each.score % 1 else int(each.score) for each in ranked},
        "winners": [label(each.player) for each in ranked if each.place == 1 and is_over],
        "view": view,
    }


def _label(player: Player, if_forgotten: str) -> str:
    return f"{player.name} <{player.address}>" if player.shares_address else player.address or if_forgotten
