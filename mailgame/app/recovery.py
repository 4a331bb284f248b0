"""What the worker puts right before it plays more mail. It holds the lock."""

from mailgame.app.deaths import Caught
from mailgame.app.desk import Desk
from mailgame.club.erasure import finish_erasing
from mailgame.club.errands import follow_up
from mailgame.club.restoring import take_up
from mailgame.club.undelivered import hear_of
from mailgame.games import match_fault
from mailgame.store import carrying
from mailgame.store.failures import next_failure
from mailgame.store.rewind import rewind
from mailgame.store.unerased import unerased


def recover(desk: Desk) -> None:
    rewind(desk.database, desk.clock())
    take_up_restore(desk)
    if any(not match_fault(each.game, each.options) for each in unerased(desk.database)):
        with Caught("erasing a forgotten player's words failed (%s)"):
            finish_erasing(club := desk.new_club())
            desk.commit(club, follow_up(club), has_erased=True)


def take_up_restore(desk: Desk) -> None:
    if carried := carrying.carried(desk.database):
        desk.commit(club := desk.new_club(), take_up(club, carried))


def tell_of_undelivered(desk: Desk) -> bool:
    """Tell its game of one mail that did not arrive. Returns whether there was one."""
    if not (failure := next_failure(desk.database)):
        return False
    with Caught(f"outgoing mail {failure.id} did not arrive, and telling its game failed (%s)") as caught:
        desk.commit(club := desk.new_club(), hear_of(club, failure))
    if caught.fault:
        work = desk.new_club().work
        work.mark_heard(failure)
        work.commit()
    return True
