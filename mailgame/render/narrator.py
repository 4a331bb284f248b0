"""Words for one reader: what is said, and a game's own templates."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2.environment import TemplateModule
from msgspec.structs import replace

from mailgame.core.errors import MailgameError
from mailgame.core.events import Event, Seat
from mailgame.core.notice import Scene
from mailgame.core.own_templates import from_either
from mailgame.core.resources import TEMPLATES
from mailgame.core.said import Text, ids_in, said
from mailgame.games import load_game
from mailgame.render.plain import plain, verbatim
from mailgame.render.templates import filled, template

_CLUB = TEMPLATES / "club"


def reader_variables(seat: Seat | None = None, names: Sequence[str] = (), over: bool = False) -> dict[str, Any]:
    """What every template of a game may use."""

    def either(other: Seat | None, mine: str, theirs: str) -> str:
        return mine if other is not None and other == seat else theirs

    @cache
    def called(other: Seat | None, capital: bool, owning: bool) -> str:
        if other is not None and other != seat:
            return str(said("layout.owner", name=names[other])) if owning else names[other]
        words = str(said("layout.someone" if other is None else "layout.reader", owning=owning))
        return words[:1].upper() + words[1:] if capital else words

    return {
        "seat": seat,
        "names": names,
        "over": over,
        "who": lambda other: called(other, capital=False, owning=False),
        "Who": lambda other: called(other, capital=True, owning=False),
        "whose": lambda other: called(other, capital=False, owning=True),
        "Whose": lambda other: called(other, capital=True, owning=True),
        "verb": either,
    }


@cache
def _template_in(folder: Path, name: str) -> Path | None:
    return folder / name if (folder / name).exists() else None


@cache
def _events_in(folder: Path) -> Path:
    return folder / "events.txt.j2"


class Narrator:
    def __init__(self, scene: Scene | None) -> None:
        self.game = load_game(scene.game) if scene else None
        self._variables = (
            reader_variables(scene.seat, verbatim(scene.names), scene.over) if scene else reader_variables()
        )
        self._macros: dict[tuple[Path, bool], TemplateModule] = {}
        self.ids: list[str] = []
        """Of all that has been worded. An event's is `event.` and its kind."""

    def text(self, text: Text) -> str:
        self.ids += ids_in(text)
        return plain(str(text))

    def batch_of(self, event: Event) -> str | None:
        """The macro that tells a run of such events at once, if the template's `batches` names one for its kind."""
        batches: dict[str, str] = self._macros_in(self._file_for(event), False).get("batches", {})
        return None if event.photos else batches.get(event.kind)

    def _file_for(self, event: Event) -> Path:
        return _events_in(_CLUB if event.by_club or self.game is None else self.game.templates)

    def _macros_in(self, file: Path, history: bool) -> dict[str, Any]:
        if (file, history) not in self._macros:
            self._macros[file, history] = template(file).make_module(self._variables | {"history": history})
        return vars(self._macros[file, history])

    def events(self, batch: Sequence[Event], history: bool) -> list[str]:
        """The sentence for one event or a batch, then its details. Nothing, if there is nothing to tell this reader."""
        ours, kind = self._file_for(batch[0]), batch[0].kind
        safe = [replace(event, data=verbatim(event.data)) for event in batch]

        def tell(file: Path) -> str:
            macros = self._macros_in(file, history)
            if file == ours and kind not in macros:
                raise MailgameError(f"{file} has no macro for the event {kind!r}: add one.")
            return str(macros[self.batch_of(batch[0]) or ""](safe) if safe[1:] else macros[kind](safe[0]))

        lines = from_either(ours, tell).strip().splitlines()
        self.ids += [f"event.{event.kind}" for event in batch] if lines else []
        return [plain(line).strip().removeprefix("- ") for line in lines if line.strip()]

    def board(self, name: str, view: object) -> str:
        file = self.game and _template_in(self.game.templates, name)
        return filled(file, view=view, **self._variables) if file else ""
