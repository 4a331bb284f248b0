"""What an operator does to players and games. Each takes the worker's lock, and queues the mail that it causes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mailgame.app.app import App
from mailgame.app.locks import locking
from mailgame.app.recovery import take_up_restore
from mailgame.app.viewing import find_room
from mailgame.club import erasure
from mailgame.club.club import Club
from mailgame.club.errands import follow_up
from mailgame.core.errors import MailgameError
from mailgame.core.events import Weight
from mailgame.mail.headers import clean_address
from mailgame.store.upkeep import tidy


@contextmanager
def as_operator(app: App) -> Iterator[Club]:
    desk = app.worker.desk
    try:
        with locking(app.config.data_dir, "worker", wait=True):
            take_up_restore(desk)
            yield (club := desk.new_club())
            desk.commit(club, follow_up(club))
    except MailgameError:
        with suppress(MailgameError):
            app.catch_up()  # Even a refused command has kept other processes from answering what they took.
        raise
    app.worker.drain()


def ban(app: App, address: str, *, lift: bool = False) -> None:
    with as_operator(app) as club:
        player = club.enrol(_checked(address))
        if lift and not player.banned:
            raise MailgameError(f"{address} is not banned.")
        if lift:
            player.banned = False
        else:
            erasure.ban(club, player)


def abort(app: App, number: int) -> None:
    with as_operator(app) as club:
        room = find_room(club, number)
        if not room.match.running:
            raise MailgameError(f"Game {number} has already ended.")
        room.announce("aborted", weight=Weight.HEADLINE)
        room.stop(abandoned=True)


def forget(app: App, address: str) -> None:
    with as_operator(app) as club:
        if club.work.player_at(_checked(address)) is None:
            raise MailgameError(f"No player has the address {address}.")
        erasure.forget_address(club, _checked(address))
    tidy(app.database)


def _checked(address: str) -> str:
    clean = clean_address(address.strip())
    if not clean:
        raise MailgameError(f"{address!r} is not a mail address.")
    return clean
