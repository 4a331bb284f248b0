"""From a player's words to the one law that they mean, to offers of what they may mean, or to a refusal.

A law is returned only if the text needs no repair and all of its parses agree on the whole world.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from mailgame.core.said import Text, said
from mailgame.laws import algebra as a
from mailgame.laws import engine, limits, refusals
from mailgame.laws import tree as t
from mailgame.laws.ambiguity import Unsure
from mailgame.laws.english.chart import FAR, Parse, TooTangled
from mailgame.laws.english.parser import Parser, Repairer
from mailgame.laws.english.tokens import plain
from mailgame.laws.exceptions import LawError, Unsettled
from mailgame.laws.law import Law, counterexample, sampled_counterexample, seem_alike
from mailgame.laws.notation import read_code
from mailgame.laws.worlds import World
from mailgame.laws.worlds import world as world_named

MOST_OFFERS = 3
_MOST_CANDIDATES, _MOST_PARSES, _MOST_TURNED_DOWN = 16, 60, 5
_MARGIN = 40  # how much dearer than the best an offer may be
_FIRST_REACH = 56  # beyond the least that a text can cost. It takes in one guess and its rivals


class Offer(NamedTuple):
    law: Law
    ignored: str = ""  # the typed words that it passes over or respells
    notes: tuple[Text, ...] = ()


def read(text: str, world: str, offering: bool = True) -> Law:
    """Raises NotUnderstood, Ambiguous, Unsure or Inadmissible. Without `offering`, no repair is tried."""
    home = world_named(world)
    limits.check_length(text.strip() if len(text) > 10 * limits.MAX_CHARACTERS else " ".join(text.split()))
    text = plain(text)
    limits.check_length(text)
    if claims := read_code(text, world):
        return _the_one(_laws(claims, home))
    parser = Parser(text, home)
    try:
        laws = _laws((parse.claim for parse in parser.exact()), home)
        if meant := _meant(laws, text) or _in_our_own_words(parser):
            return _the_one(meant)
    except TooTangled:
        raise refusals.too_tangled() from None
    raise _offers(parser, laws) if offering else refusals.not_understood(parser)


def _meant(laws: Sequence[Law], text: str) -> list[Law]:
    """The exact readings that somebody may have meant."""
    if own := [law for law in laws if str(law) == text]:
        return own
    # No piece is of two colours, and nobody means a law that marks everything alike, unless it plainly says so.
    possible = [law for law in laws if t.NONE not in t.walk(law.tree)]
    telling = [law for law in possible if _tells(law, prove=True)]
    return telling or (possible if all(map(_is_plainly_flat, possible)) else [])


def _in_our_own_words(parser: Parser) -> list[Law]:
    """What would be a guess at a player's words is none, if the server's wording of it is the very text."""
    if parser.text.endswith((".", "?", "!")) or parser.text[:1].isupper():
        return []  # it writes no whole sentences
    with suppress(TooTangled):
        laws = (Law(parser.world.name, a.tidy(parse.claim)) for parse in parser.exact(guessing=True)[:_MOST_PARSES])
        return [law for law in laws if limits.can_be_judged(law.tree, parser.world) and str(law) == parser.text]
    return []


def _laws(claims: Iterable[t.Part], world: World) -> list[Law]:
    trees = [tree for tree in dict.fromkeys(map(a.tidy, claims)) if limits.is_about(tree, world)]
    if len(trees) > _MOST_CANDIDATES:
        raise refusals.too_tangled()
    for tree in trees:
        limits.check_size(tree, world.name)
    # Each may have to be checked against another on the whole world.
    if len(trees) > 1 and sum(limits.work(tree, world.name) for tree in trees) > 2 * limits.MAX_WORK:
        raise refusals.too_tangled()
    return [Law(world.name, tree) for tree in trees]


def _is_plainly_flat(law: Law) -> bool:
    """Claims that contradict each other, or pieces that cannot stand so, are more likely a misreading."""
    return not isinstance(law.tree, t.And) and not t.has(law.tree, t.Related)


def _tells(law: Law, prove: bool = False) -> bool:
    """Whether some experiment succeeds under it, and some fails."""
    marks = set[bool]()
    for rows in world_named(law.world).search(law.tree):
        truth = engine.truth(law.tree, rows)
        marks |= {bool(truth.any()), bool(truth.all())}
        if len(marks) > 1:
            return True
    return prove and not _agree(law, Law(law.world, t.ANY if marks.pop() else t.NONE), prove)


def _the_one(laws: Sequence[Law]) -> Law:
    meanings: list[Law] = []
    for law in laws:
        at = next((at for at, other in enumerate(meanings) if _agree(law, other, prove=len(meanings) == 1)), None)
        if at is None:
            meanings.append(law)
        elif len(str(law)) < len(str(meanings[at])):
            meanings[at] = law
    if len(meanings) > 1:
        reason = said("laws.readings", count=len(meanings), is_cut=len(meanings) > MOST_OFFERS)
        raise _unsure(reason, [Offer(law) for law in meanings[:MOST_OFFERS]])
    return meanings[0]


def _agree(one: Law, other: Law, prove: bool = False) -> bool:
    if not seem_alike(one, other):
        return False
    try:
        return not (prove and counterexample(one, other, Random(0)))
    except Unsettled:
        return False


def _likeliest(repairer: Repairer) -> list[tuple[Parse, Law]]:
    """The different laws that are worth offering. A far search is slow, so a near one comes first."""
    is_worthy = cache(lambda law: limits.can_be_judged(law.tree, repairer.world) and _tells(law))
    agree = cache(_agree)
    most = repairer.least + _FIRST_REACH
    while True:
        found: list[tuple[Parse, Law]] = []
        enough = FAR  # no dearer parse could be offered
        # Each that is turned down has been tried on the whole sample, so only a few are.
        for parse, law in islice(_candidates(repairer, most), MOST_OFFERS + _MOST_TURNED_DOWN):
            if parse.cost > enough or len(found) == MOST_OFFERS:
                break
            if is_worthy(law) and not any(agree(law, other) for _, other in found):
                found.append((parse, law))
                enough = parse.cost if len(found) == MOST_OFFERS else found[0][0].cost + _MARGIN
        if enough <= most:
            return found
        most = enough


def _candidates(repairer: Repairer, most: int) -> Iterator[tuple[Parse, Law]]:
    seen = set()
    for parse in filter(repairer.keeps_enough, repairer.parses(most)[:_MOST_PARSES]):
        if (law := Law(repairer.world.name, a.tidy(parse.claim))) not in seen:
            seen.add(law)
            yield parse, law


def _offers(parser: Parser, flat: Sequence[Law]) -> LawError:
    """The likeliest repaired readings, or why there are none. `flat` are exact ones that mark everything alike."""
    repairer = Repairer(parser)
    found = _likeliest(repairer)
    if refusal := refusals.objection(repairer, found[0][0] if found else None):
        return refusal
    offers = [Offer(law, *repairer.describe(parse)) for parse, law in found]
    if flat:
        reason = said("laws.reads_flat", succeeds=flat[0].holds(parser.world.example))
        return _unsure(reason, [*offers[: MOST_OFFERS - 1], Offer(flat[0])])
    if offers:
        return _unsure(said("laws.unsure"), offers)
    return refusals.not_understood(parser)


def _unsure(reason: Text, offers: Sequence[Offer]) -> Unsure:
    laws = [offer.law for offer in offers]
    experiments: list[str] = []
    details = []
    for number, (law, _, notes) in enumerate(offers, 1):
        if len(laws) > 1:
            # Where only a proof could tell two apart, any experiment will do.
            telling = experiments[0] if number == 2 else sampled_counterexample(law, laws[number == 1], Random(0))
            experiments.append(telling or world_named(law.world).example)
        shown = "".join(experiments[-1:])
        succeeds = bool(shown) and law.holds(shown)
        details.append(said("laws.offer", number=number, law=law, notes=notes, experiment=shown, succeeds=succeeds))
    return Unsure(
        reason,
        readings=laws,
        ignored=[offer.ignored for offer in offers],
        experiments=experiments,
        details=details,
        suggestions=map(str, laws),
    )
