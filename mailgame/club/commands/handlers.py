"""The function that runs each of the club's commands."""

from collections.abc import Callable

from mailgame.club.commands import at_table, coaching, host, information, joining, rematch, sending_ahead, settings
from mailgame.club.commands.visit import Visit
from mailgame.reading import Command, Verb


def _about_contests(visit: Visit, command: Command) -> None:
    from mailgame.club.commands import competing  # Most mail needs none of this.

    competing.HANDLERS[command.verb](visit, command)


HANDLERS: dict[Verb, Callable[[Visit, Command], None]] = {
    **information.HANDLERS,
    **settings.HANDLERS,
    **joining.HANDLERS,
    **rematch.HANDLERS,
    **at_table.HANDLERS,
    **host.HANDLERS,
    **sending_ahead.HANDLERS,
    **coaching.HANDLERS,
    **dict.fromkeys((Verb.STANDINGS, Verb.RESULTS, Verb.PUZZLE), _about_contests),
}

_PAGES = (Verb.HELP, Verb.RULES)
_HARMLESS = (*_PAGES, Verb.GAME, Verb.BOARD, Verb.HISTORY, Verb.SAY, Verb.ACCEPT)
_MOST_UNPROVEN_COMMANDS = 2


def run_command(visit: Visit, command: Command) -> None:
    if command.verb in _PAGES and command in visit.commands:
        return
    # The answer to an unproven mail may reach someone who never wrote, so it is kept short and carries no talk.
    is_long = len(visit.commands) >= _MOST_UNPROVEN_COMMANDS or command.verb is Verb.SAY
    if (not visit.sender.is_proven and is_long) or (visit.sender.is_disowned and command.verb not in _HARMLESS):
        visit.prove()
    visit.commands.append(command)
    HANDLERS[command.verb](visit, command)
