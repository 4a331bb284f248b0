"""Experiments as people type them, in the worlds that the server can judge and in `anything`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

from mailgame import laws
from mailgame.core.said import Text, said
from mailgame.games import IllegalMove, Photo
from mailgame.games.zendo.zendo_state import Specimen

ANYTHING = "anything"

LONGEST_TEXT = 500
_LONGEST_EXPERIMENT = 200


def description(world: str) -> Text:
    return said("moves.anything") if world == ANYTHING else laws.world(world).description


def sample_theory(world: str) -> str:
    return "it is something that you can eat" if world == ANYTHING else laws.world(world).samples[0]


@cache
def takes_any_word(world: str) -> bool:
    """Whether a word of a command, or of chat, is an experiment too."""
    return spelt(world, "success") is not None


def spelt(world: str, text: str) -> str | None:
    """The world's own spelling of an experiment, if `text` is one."""
    try:
        return None if world == ANYTHING else laws.world(world).read(text)
    except laws.BadExperiment:
        return None


def is_described(world: str, text: str) -> bool:
    return world != ANYTHING and laws.world(world).is_described(text[:_LONGEST_EXPERIMENT])


def is_meant_as_experiment(world: str, text: str) -> bool:
    if world == ANYTHING or len(text) > _LONGEST_EXPERIMENT:
        return False
    # A bare line of the world's shape was meant as an experiment, so its fault is worth explaining.
    if (shape := laws.world(world).shape) and shape.fullmatch(text):
        return True
    return not takes_any_word(world) and spelt(world, text) is not None


def read(world: str, text: str, photos: tuple[Photo, ...] = (), command: str = "{}") -> Specimen:
    """`command` is the line that the experiment stood in, for suggesting one that works."""
    text = " ".join(text.split())
    if world == ANYTHING:
        within(_LONGEST_EXPERIMENT, text, "experiment")
        captions = ", ".join(photo.caption for photo in photos)
        if not text and not captions:
            raise IllegalMove(said("moves.thing_wanted", sample=command.format("a kite")))
        return Specimen(f"{text} ({captions})" if text and captions else text or captions, photos)
    if not text:
        sample = command.format(laws.world(world).example)
        raise IllegalMove(said("moves.experiment_wanted", sample=sample, description=description(world)))
    try:
        experiment = laws.world(world).read(text)
    except laws.BadExperiment as error:
        suggestions = [command.format(meant) for meant in error.suggestions if spelt(world, meant)]
        several = re.split(",? and |[,;&] ?| ", text)
        if (
            command == "experiment {}"
            and several[1:]
            and not is_described(world, text)
            and all(spelt(world, each) for each in several)
        ):
            suggestions.append("\n".join(map(command.format, several)))
        raise IllegalMove(error.said, details=error.said_details, suggestions=suggestions) from None
    # After a keyword, spaces only group the digits.
    if world == "bits" and ("," in text or command == "{}"):
        _check_single(text, experiment, command)
    return Specimen(experiment)


def _check_single(text: str, experiment: str, command: str) -> None:
    parts = re.findall("[01]+", text)
    is_spaced_out = len(parts) == len(experiment) and not ("," in text and len(set(parts)) == len(parts))
    if len(parts) > 1 and not is_spaced_out:
        lines, takes_several = [*map(command.format, parts)], command in ("{}", "experiment {}")
        suggestions = [command.format(experiment), *(["\n".join(lines)] if takes_several else lines)]
        raise IllegalMove(said("moves.one_or_several", takes_several=takes_several), suggestions=suggestions)


def number_photos(ids: Sequence[str], earlier: Sequence[Photo]) -> tuple[Photo, ...]:
    """Number a mail's pictures after those that the game already has. One that it has is not taken again."""
    seen = {photo.id for photo in earlier}
    last = max((int(photo.caption.split()[-1]) for photo in earlier), default=0)
    fresh = [photo_id for photo_id in dict.fromkeys(ids) if photo_id not in seen]
    return tuple(Photo(photo_id, f"picture {number}") for number, photo_id in enumerate(fresh, last + 1))


def within(limit: int, text: str, what: Literal["experiment", "theory", "law", "question"]) -> str:
    if len(text) > limit:
        raise IllegalMove(said("moves.too_long", what=what, most=limit, length=len(text)))
    return text
