"""The one place that hears of a game's end, however that came."""

from mailgame.store import Match, Rating, Standing, Status, Work
from mailgame.store.records import FinalScore, Owed

_START = 1000
_POINTS_PER_UNIT = 40


def conclude(work: Work, match: Match, score: FinalScore, *, abandoned: bool) -> None:
    match.status = Status.ABANDONED if abandoned else Status.FINISHED
    match.outcome, match.takebacks, match.proposal, match.ended_at = score, [], None, work.now
    for member in match.members:
        if member.standing is Standing.INVITED:
            member.standing = Standing.OUT
        elif member.standing is not Standing.OUT:
            member.owed = Owed.TURN
    if match.rated and not abandoned:
        _rate(work, match, score)


def _rate(work: Work, match: Match, outcome: FinalScore) -> None:
    """Each game has a ladder. Only people are rated, and only against each other."""
    rivals = {member.player: member for member in match.members if member.player and member.seat in outcome.scores}
    if len(rivals) < 2:
        return
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    fresh = model.rating()
    ratings = [
        work.rating(player, match.game)
        or work.ratings.add(Rating(work.ratings.next_id(), player, match.game, fresh.mu, fresh.sigma))
        for player in rivals
    ]
    # Whoever left comes last, however well their bot did.
    merits = [
        (member.standing is Standing.IN, member.seat in outcome.winners, outcome.scores[member.seat or 0])
        for member in rivals.values()
    ]
    ranks: list[float] = [sum(other > merit for other in merits) for merit in merits]
    teams = model.rate([[model.rating(rating.mu, rating.sigma)] for rating in ratings], ranks=ranks)
    for rating, (after,), (stayed, won, _) in zip(ratings, teams, merits, strict=True):
        rating.mu, rating.sigma = after.mu, after.sigma
        rating.points = round(_START + _POINTS_PER_UNIT * after.ordinal())
        rating.played += 1
        rating.won += stayed and won
