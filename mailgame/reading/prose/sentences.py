"""What a passage of prose asks for: one thing plainly, something that is worth offering, or nothing.

Its possible parts are spotted, each is scored by its clues, and the likeliest sets of them are assembled.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile, groupby

from msgspec import Struct
from msgspec.structs import replace

from mailgame.reading.intents import PAGES, Table, Verb
from mailgame.reading.prose.caution import REASONS, is_outright_yes
from mailgame.reading.prose.choosing import LAG_TO_OFFER, readings_of, to_offer, to_play
from mailgame.reading.prose.clues import Clues
from mailgame.reading.prose.part import REPLIES, VALUES, Kind, Part
from mailgame.reading.prose.passage import Passage
from mailgame.reading.prose.spotting import parts_of
from mailgame.reading.prose.tagging import BREAK, CUE, POLITE, UNKNOWN, Role, Word, roles
from mailgame.reading.prose.weights import learnt
from mailgame.reading.writers import stands_for_several

_INITIALS = re.compile(r"[,.!\n]\s*([A-Z](?:\. ?[A-Z])*)\.?(?: x+)*$")
_LONGEST_LEAD_IN, _LEAST_NEWS = 5, 2
_NEWSWORTHY = (Verb.AWAY, Verb.BACK, Verb.REMATCH, Verb.RESIGN, Verb.DRAW, Verb.REMIND)
_FOR_THE_WORD_ASKED = 2.5
"""The examples teem with traps, but a reply that says the very word that we asked for mostly means it."""
_END_OF_LETTER = 500
"""Of a longer letter only so much is read at each end, and nothing in it is played at once."""


class Gist(Struct, frozen=True):
    options: tuple[str, ...] = ()
    """The likeliest first. One may have several lines."""
    is_plain: bool = False
    chat: str | None = None
    """The sentences that name none of them, if any other does."""
    retracts: bool = False
    """It takes back whatever was typed before it."""
    is_faint: bool = True
    """Its options are long shots."""
    is_everyday: bool = False
    """It is all common talk."""
    adds_to_yes: bool = False
    """It takes our offer, and goes on to something else."""
    besides: tuple[str, ...] = ()
    """What else it asks of the club, such as a new name, to be offered after the rest is done."""
    sequel: str = ""
    """The words after its first option, which may be a next step."""


def understand(text: str, tables: Sequence[Table], name: str = "", is_asked: bool = False, topic: str = "") -> Gist:
    """`name` is the writer's."""
    if is_long := len(text) > 2 * _END_OF_LETTER:
        text = f"{text[:_END_OF_LETTER].rpartition(' ')[0]}\n{text[-_END_OF_LETTER:].partition(' ')[2]}"
    passage, weights = Passage(text, tables, is_asked, topic), learnt()
    own = [] if stands_for_several(name) else name.lower().split()
    signed = {at for at, word in enumerate(passage.words) if word.text.istitle() and word.form in own}
    unsaid = [verb for each in passage.settings for verb in weights.get(f"unsaid when {each}", ()) if not is_long]
    parts = parts_of(passage, unsaid)
    clues = Clues(passage, parts, weights["known"].keys())
    parts = [part for part in parts if part.kind is Kind.TEXT or not signed & {*part.span[:1]}]
    initials = _initials(passage, name)
    scores = {replace(p, is_hint=True) if initials & {*p.span[:1]} else p: clues.score(p, weights) for p in parts}
    for part in (part for part in parts if is_asked and part.name == Verb.YES):
        if part.span and is_outright_yes(passage, part.span[0]):
            scores[part] += _FOR_THE_WORD_ASKED
        elif any(each.kind in VALUES and scores[each] > 0 for each in scores):
            del scores[part]  # The "ok" of "ok 5 and 9" only leads up to the move.
    gist = _in_light_of_topic(gist_of(passage, scores), passage, scores)
    if not (is_long or passage.other_games):
        return gist
    routed = [f"{Verb.GAME} {number}\n{option}" for number in sorted(passage.other_games) for option in gist.options]
    return Gist((*routed, *gist.options), retracts=gist.retracts, is_faint=gist.is_faint)


def _initials(passage: Passage, name: str) -> set[int]:
    """Capitals that close a mail, and may sign it: "Cheers, J", "L please. J.B."."""
    found = _INITIALS.search(passage.text)
    span = passage.between(*found.span(1)) if found else range(0)
    is_own = found and found[1][0] == name[:1] and passage.words[span[0] - 1].role is Role.STOP
    is_signed = is_own or (span and roles(passage.words[: span[0]][-4:]) & Role.CLOSING) or (found and "." in found[1])
    return {*span} if is_signed else set()


def gist_of(passage: Passage, scores: Mapping[Part, float]) -> Gist:
    words, readings = passage.words, readings_of(passage, scores)
    best, chat, sequel = readings[0], _chat(passage, readings[0].parts), _sequel(passage, readings[0].parts)
    opening = next((word for word in words if not word.role & (POLITE | BREAK)), words[-1])
    retracts = opening.role in Role.CHANGE | Role.BUT | Role.NOT or opening.meaning == Verb.NO
    retracts &= bool(best.lines) or not roles(words) & UNKNOWN
    if played := to_play(passage, readings):
        rest = tuple(line for line in best.lines if line not in (*played, *REPLIES))
        rest = tuple(dict.fromkeys(("\n".join(rest), *rest))) if rest else ()
        gist = Gist(("\n".join(played),), True, chat, is_faint=False, besides=rest, sequel=sequel)
        beside = (passage.reach(part.span[0], 1, Role.STOP) if part.span else words for part in best.parts)
        if Verb.YES in played and (len(best.lines) > 1 or any(roles(each) & UNKNOWN for each in beside)):
            acts = "\n".join(line for line in played if line != Verb.YES)
            return replace(gist, options=(acts,) if acts else rest, is_plain=bool(acts), adds_to_yes=True)
        return replace(gist, retracts=retracts)
    offers, long_shots = to_offer(passage, readings), [*_long_shots(passage, scores)]
    options = tuple(dict.fromkeys((*offers, *long_shots) if best.lines else (*long_shots, *offers)))
    if not options and "?" in passage.text and roles(words) & (Role.NOUN | Role.KEY) and passage.is_alone:
        options = (Verb.RULES,) * bool(passage.tables)
    if passage.tables and passage.is_alone and options[:1] in [(page,) for page in PAGES]:
        return Gist(options[:1], True, chat, retracts, is_faint=False)  # With nobody to chat to, it beats silence.
    is_everyday = len(passage.text) > 1 and not roles(words) & ~(Role.CHAT | POLITE | BREAK)
    if best.lines and options and not is_everyday:
        return Gist(options, False, chat, retracts, is_faint=False, sequel=sequel)
    return Gist(options, retracts=retracts, is_everyday=is_everyday)


def _in_light_of_topic(gist: Gist, passage: Passage, scores: Mapping[Part, float]) -> Gist:
    """Whatever is taken from the mail before is only offered."""
    best, topic = "".join(gist.options[:1]), passage.topic
    values = [part.meaning for part in scores if part.kind is Kind.ITEM and scores[part] > -LAG_TO_OFFER]
    addresses = [part.meaning for part in scores if part.kind is Kind.GUEST and "@" in part.meaning]
    if best.startswith("new "):
        is_solo = any(word.meaning == "alone" for word in passage.words) and not roles(passage.words) & Role.NOT
        amended = topic.completions(best, with_guests=not is_solo)
    elif topic.game and addresses and not (best.startswith(Verb.YES) or gist.adds_to_yes):
        amended = topic.completions(f"new {topic.game.name} with {', '.join(addresses)}")
    elif len(values) == 1 and not gist.is_plain and best not in passage.legal:
        amended = [*filter(None, map(passage.move, topic.with_value(values[0])))]
    else:
        return gist
    options = tuple(dict.fromkeys((*amended, *gist.options)))
    return gist if options == gist.options else Gist(options, chat=gist.chat, is_faint=False)


def _long_shots(passage: Passage, parts: Iterable[Part]) -> Iterator[str]:
    """Free text that is announced ("my theory is") but not recognised, and what a game makes of the first sentence."""
    texts = [part for part in parts if part.kind is Kind.TEXT and not part.is_known]
    texts = [part for part in texts if part.name.endswith(":") or (part.name in passage.run_on and len(part.span) > 3)]
    yield from [part.meaning for part in texts if not roles(passage.words[: part.span[0]]) & Role.NOT][:1]
    if length := next(at for at, word in enumerate(passage.words) if word.role is Role.STOP):
        guesses = passage.guesses(passage.typed(range(length)))
        yield from (line for line in guesses if line.split()[0] not in passage.run_on)
    yield from _obvious_moves(passage, parts)


def _obvious_moves(passage: Passage, parts: Iterable[Part]) -> Iterator[str]:
    """A legal move that opens the passage, or is described at length, whatever banter follows. A count is neither."""
    words = passage.words
    opening = next((at for at, word in enumerate(words) if not word.role & (POLITE | BREAK)), 0)
    for part in (part for part in parts if part.kind in (Kind.ITEM, Kind.LETTER) and part.meaning not in ("a", "i")):
        is_led = part.meaning in passage.legal and words[part.span[0] - 1].role & (CUE | Role.COMMANDS)
        stands_out = len(part.span) > 2 or ((part.span[0] == opening or is_led) and not part.meaning.isdigit())
        around = roles((*passage.reach(part.span[0], -1, Role.STOP), words[part.span.stop]))
        if stands_out and not around & (Role.NOT | Role.ELSEWHEN) and passage.move(part.meaning) in passage.legal:
            yield str(passage.move(part.meaning))


def _sequel(passage: Passage, parts: Sequence[Part]) -> str:
    """From the end of the last part's clause, or of its sentence if the rest of that gives a reason."""
    later = passage.words[max((part.span.stop for part in parts if part.span), default=len(passage.words)) :]
    later = list(dropwhile(lambda word: not word.role & (BREAK | Role.JOIN), later))
    if any(word.form in REASONS and word.sentence == later[0].sentence for word in later):
        later = list(dropwhile(lambda word: word.role is not Role.STOP, later))
    later = list(dropwhile(lambda word: word.role & (BREAK | POLITE), later))
    return passage.text[later[0].start :] if later else ""


def _is_table_talk(sentence: Sequence[Word]) -> bool:
    """It is all in the game's own words, and leads up to nothing: "Second place!", "A move is a move"."""
    is_cry = sentence[-1].text == "!" and roles(sentence) & ~(POLITE | BREAK | Role.COMMANDS)
    return bool(is_cry) or (len(sentence) > _LONGEST_LEAD_IN and roles(sentence) & CUE is Role.KEY)


def _chat(passage: Passage, parts: Sequence[Part]) -> str | None:
    used = {passage.words[at].sentence: part for part in parts for at in part.span}
    own = {passage.words[at] for part in parts for at in part.span}

    def is_talk(words: Sequence[Word]) -> bool:
        if part := used.get(words[0].sentence):  # "I am off fishing until Monday" is news as well as a request.
            news = sum(word.role is Role.OTHER and word not in own for word in words)
            return news >= _LEAST_NEWS and part.name.startswith(_NEWSWORTHY) and not passage.is_alone
        return bool(roles(words) & (UNKNOWN | Role.ASIDE | Role.ELSEWHEN)) or _is_table_talk(words)

    talk = filter(is_talk, (list(words) for _, words in groupby(passage.words, lambda word: word.sentence)))
    said = (passage.text[words[0].start : words[-1].start + 1] for words in talk)
    return " ".join(" ".join(said).split()) if used else "" if parts and passage.is_alone else None
