"""Why a theory has no reading, and what the player can do about it."""

import re
from collections.abc import Iterable

from mailgame.core.phrasing import plural_of, shortened
from mailgame.core.said import Text, said, together
from mailgame.laws.ambiguity import Ambiguous
from mailgame.laws.english.chart import Parse
from mailgame.laws.english.lexicon import vocabulary
from mailgame.laws.english.parser import Parser, Repairer
from mailgame.laws.exceptions import Inadmissible, LawError, NotUnderstood
from mailgame.laws.worlds import WORLDS, World

_THING = (
    r"(?:experiments?|guess(?:es)?|koans?|moves?|turns?|attempts?|entry|submissions?|tries|results?|examples?"
    r"|mails?|rounds?)"
)
# What a law may not depend on: phrases that rule out an offer, and words that explain a text that has none.
_OUTSIDE = {
    said("laws.other_experiments"): (
        rf"(?:last|previous|prior|earlier|preceding|next|first|other|earliest|latest) {_THING}|(?:previous"
        r"|prior|earlier|last) (?:words?|strings?)|last time",
        r"(?:on|in) the table|so far|already been|previously|ever before|been (?:tried|played|tested|used"
        r"|seen)|history|yet|previous (?:one|row|arrangement)|(?:the )?one before(?= $)",
    ),
    said("laws.the_players"): (
        r"number of (?:players|scientists|people)",
        r"players?|scientists?|universe|master|organi[sz]e[sdr]|submit\w*|sen[td]|sender|played|proposed"
        r"|wrote|written by|made by|built by|chose|"
        r"my|me|mine|his|her|someone|somebody|who|whoever|name|initials|birthday|age"
        r"|phone|author|favou?rite",
    ),
    said("laws.the_time"): (
        r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|weekdays?|weekends?|noon|midnight",
        r"today|yesterday|tomorrow|noon|midnight|morning|afternoon|evening|night|o'clock|clock|date|day|hour"
        r"|minutes?|month|year(?! \d)|week|pm|current",
    ),
    said("laws.taste"): (
        r"looks? (?:pretty(?! sure)|nice|good|cool|ugly|random|beautiful)",
        r"pretty|beautiful|ugly|nice(?:ly)?|elegant|cool|cute|pleas(?:ing|ant)|interesting|boring|funny"
        r"|lovely|tidy|neat|attractive|aesthetic\w*|"
        r"lucky|harmonious|rhythm|feels?|sounds?|vibes?|random|weird|sad|rude|shiny|tasteful|clash\w*",
    ),
    said("laws.the_world_outside"): (
        r"(?:the|a) (?:window|door|weather|moon|floor)|cn tower",
        r"door|room|north|south|east|west|weather|rain\w*|moon|sun|sky|stock|price"
        r"|temperature|coin|dice|flag|city|country|scrabble",
    ),
}
_VAGUE = (
    r"(?:lots?|loads|plenty) of(?! (?:test|thought|think|fun|love|luck|tr[iy]))"
    r"|(?<!as )(?<!how )(?<!too )many|(?<!too )(?:a )?few(?! (?:tries|tests|goes|experiments|minutes|days))"
    r"|several|roughly|approximately|nearly|almost"
    r"|(?:big|large|small|long|short) (?:group|run)s?",
    r"long|short|near|close to|towards?|usually|sometimes|enough|fairly|quite|similar|balanced",
)
_LIFTED = r"(?:do|does|did) not (?:have to|need(?: to)?|always)|need not"


def objection(parser: Repairer, offer: Parse | None) -> LawError | None:
    """What rules out every offer: words that the best one passes over, in the very sentences that it reads."""
    tokens, world = parser.tokens, parser.world
    unread = (
        parser.skipped(offer) | {each.start for each in offer.repairs if each.end > each.start}
        if offer
        else set(range(len(tokens)))
    )
    unread -= parser.skipping.dismissed if offer else set()
    words = [token.text for token in tokens]

    def find(pattern: str, stops: str = ".:") -> str | None:
        within = parser.sentences_used(offer, stops) if offer else range(len(tokens))
        line = f" {' '.join(words[at] for at in within)} "
        for found in re.finditer(f"(?<= )(?:{pattern})(?= )", line):
            first = line.count(" ", 1, found.start())
            if unread.intersection(within[first : first + found[0].count(" ") + 1]):
                return found[0]
        return None

    suggestions = _samples(words, world)
    for subject, patterns in _OUTSIDE.items():
        if typed := find(patterns[0]):
            return _inadmissible(typed, subject, suggestions)
    for what, pattern in world.lacks.items():
        if typed := find(f"(?:{pattern})s?"):
            reason: Text = said("laws.lacking", typed=typed, what=what, pieces=plural_of(world.piece))
            if what in world.found_in:
                reason = together(reason, said("laws.found_in", world=world.found_in[what]))
            return NotUnderstood(reason, details=[world.description], suggestions=suggestions)
    for other in WORLDS.values():
        if other is not world and (typed := find(_own_words(other, world))):
            return NotUnderstood(
                said("laws.other_world", typed=typed, world=other.name),
                details=[world.description],
                suggestions=suggestions,
            )
    if typed := find(_LIFTED, ".,;:()"):
        return NotUnderstood(said("laws.only_allowed", typed=typed), suggestions=suggestions)
    if typed := find(_VAGUE[0], ".,;:()") or (None if offer else find(_VAGUE[1])):
        return Ambiguous(said("laws.vague", typed=typed), suggestions=suggestions)
    if offer:
        return None
    for subject, patterns in _OUTSIDE.items():
        if typed := find(patterns[1]):
            return _inadmissible(typed, subject, suggestions)
    return None


def _own_words(other: World, world: World) -> str:
    """The other world's words for kinds of piece, where this one has no use for them."""
    known = vocabulary(world).phrases
    # "Top" and "flat" are everyday words to one who plays with letters.
    attributes = other.attributes if other.alphabet or not world.alphabet else other.attributes[:2]
    names = [phrases.partition("|")[0] for attribute in attributes for phrases in (*attribute.kinds, attribute.unit)]
    return (
        "|".join(f"{re.escape(name)}s?" for name in (*names, other.piece) if len(name) > 2 and name not in known)
        or "$^"
    )


def _inadmissible(typed: str, subject: Text, suggestions: list[str]) -> Inadmissible:
    return Inadmissible(said("laws.outside", typed=typed, subject=subject), suggestions=suggestions)


def _samples(words: Iterable[str], world: World) -> list[str]:
    """Those that share most words with the player's text."""
    typed = {word.removesuffix("s") for word in words} - {"it", "the", "a", "an", "i", "ha", "of"}
    return sorted(world.samples, key=lambda text: -len(typed & {word.removesuffix("s") for word in text.split()}))[:3]


def not_understood(parser: Parser) -> LawError:
    tokens, world = parser.tokens, parser.world
    suggestions = _samples((token.text for token in tokens), world)
    if not tokens:
        return NotUnderstood(said("laws.empty"), suggestions=suggestions)
    if parser.reached < len(tokens):
        reason = said("laws.stopped", rest=parser.typed(parser.reached, len(tokens)))
    else:
        reason = said("laws.senseless")
    unknown = dict.fromkeys(
        f'"{shortened(token.text, 40)}"'
        for token in tokens
        if token.text.isalpha() and token.text not in parser.vocabulary.words
    )
    details = [said("laws.unknown_words", words=list(unknown)[:3])] if unknown else []
    if unknown and len(world.alphabet) > 2:
        details.append(said("laws.quote_letters"))
    return NotUnderstood(reason, details=details, suggestions=suggestions)


def too_tangled() -> NotUnderstood:
    return NotUnderstood(said("laws.tangled"))
