"""Clauses with a pronoun or a gap, and what it stands for in the clause before."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.clauses import of_number, of_phrase
from mailgame.laws.english.meanings.determiners import at_each_end
from mailgame.laws.english.meanings.inspection import is_kind, is_one, kind_within, narrowed, substituted
from mailgame.laws.english.meanings.lists import Listing, simple_predicates
from mailgame.laws.english.meanings.numbers import leaves_remainder, of_binary_value
from mailgame.laws.english.meanings.predicates import with_antecedent
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.meanings.subjects import of_a_number, of_the_whole, said_of
from mailgame.laws.english.sense import attempt, doubt, expect, need, world
from mailgame.laws.english.values import (
    PIECE,
    PIECES,
    PLAIN,
    Amount,
    Auxiliary,
    Clause,
    Noun,
    Phrase,
    Predicate,
    Quantified,
    Relation,
    Several,
)


def of_it(predicate: Predicate) -> Clause:
    need(predicate.mood != "may")
    return Clause(None, "it", predicate)


def of_them(predicate: Predicate) -> Clause:
    return replace(of_it(predicate), subject="they")


def of_some_of_them(amount: Amount, predicate: Predicate) -> Clause:
    need(predicate.mood != "may" or amount == t.ZERO)
    # In "11 appears" the number is a row of digits.
    need(not (amount in (0, 10, 11) and world().alphabet == t.DIGITS and predicate.sort == "times"))
    return Clause(None, "they", predicate, amount)


def tersely_of_some_of_them(amount: Amount, predicate: Predicate) -> Clause:
    need(isinstance(amount, str) or amount == t.ZERO)
    return of_some_of_them(amount, predicate)


def of_the_rest(*parts: Noun | Predicate) -> Clause:
    return replace(of_it(expect(Predicate, parts[-1])), subject="rest")


def echoing(subject: Phrase | t.Number, auxiliary: Auxiliary = PLAIN) -> Clause:
    # "Though consonants may" demands nothing.
    need(auxiliary.mood != "may")
    return Clause(None, "echo", Predicate("whole", None, denied=auxiliary.denies), echo=subject)


def nor_echoing(subject: Phrase | t.Number) -> Clause:
    return echoing(subject, Auxiliary(denies=True))


def loosely_echoing(subject: Phrase) -> Clause:
    """ "The first is red, or the last"."""
    need(isinstance(subject, Quantified) and is_one(subject.noun))
    doubt()
    return echoing(subject)


def alone_clause(said: Clause) -> list[Clause]:
    """The clause with nothing before it for a pronoun to stand for."""
    if said.claim is not None:
        return [said]
    need(said.subject not in ("rest", "echo"))
    assert said.predicate
    predicate = said.predicate
    claims = attempt(of_the_whole, predicate) if said.amount in ("the", "all") else []
    if said.subject == "they":
        claims += attempt(said_of, Quantified(said.amount, PIECES), predicate)
    return [Clause(claim, "whole" if said.subject == "it" else "them", predicate) for claim in claims]


def excused(said: Clause, condition: Listing) -> Iterator[Clause]:
    """ "No blues unless they are small"."""
    claim = expect(t.Is, said.claim or getattr(said.predicate, "part", None))
    need(claim.test == t.ZERO and len(condition) == 1 and condition[0].subject in ("it", "they"))
    items = expect(t.Count, claim.number).items
    return (Clause(t.Every(items, which), "after") for which in picking(Noun(items), condition[0].predicate))


def _antecedent(before: Clause) -> tuple[t.Part, t.Part]:
    """The last thing that the clause claims, and the rest."""
    *rest, last = a.conjuncts(before.settled) or (t.ANY,)
    return last, a.both(*rest)


def referring(before: Clause, said: Clause, supposed: bool = False) -> Iterator[tuple[t.Part, t.Part]]:
    """The two claims, where the pronoun of the second stands for what the first spoke of."""
    predicate, claim = expect(Predicate, said.predicate), before.settled
    last, rest = _antecedent(before)
    if before.subject == "number" and said.subject == "it" and isinstance(last, t.Is | t.Compare):
        number = last.number if isinstance(last, t.Is) else last.left
        yield from ((claim, each) for each in of_a_number(number, predicate))
        return
    test = getattr(last, "test", None)
    named = [
        each.number.items
        for each in a.conjuncts(claim)
        if isinstance(each, t.Is) and isinstance(each.number, t.Count) and each.test == t.SOME
    ]
    if said.subject == "they" and said.amount in ("the", "all") and len(named) == len(a.conjuncts(claim)) == 2:
        # "A red and a blue, and they touch".
        doubt(predicate.sort != "mutual" or predicate.denied or predicate.every)
        pair = Several("and", tuple(Quantified("a", Noun(items)) for items in named))
        yield from ((claim, each) for each in said_of(pair, predicate))
        return
    if isinstance(last, t.Contains) and len(last.pattern) == 1 and last.at in ("start", "end"):
        items: t.Items = t.Pieces(a.nth(1 if last.at == "start" else -1))
    elif isinstance(last, t.Every):
        items = last.items
    else:
        need(test != t.ZERO)
        items = expect(t.Count, expect(t.Is, last).number).items
    if places := [part for part in a.conjuncts(items.which) if a.is_single(part)]:
        items = replace(items, which=places[0])
    noun = Noun(items, plural=not places)
    *own, link = a.conjuncts(items.which) or (t.ANY,)
    if said.subject == "they" and isinstance(link, t.Related) and link.others == a.both(*own) and test == t.SOME:
        # "If two pieces touch, they are the same colour".
        need(
            said.amount in ("the", "all")
            and not link.also
            and not getattr(world().relations.get(link.where), "inverse", "")
        )
        if predicate.sort != "mutual":
            # "Two pieces touch, and they are both large".
            for which in picking(Noun(replace(items, which=link.others)), predicate):
                both = a.both(link.others, which)
                yield (
                    (claim, t.Every(items, which))
                    if supposed
                    else (rest, a.some(replace(items, which=both), replace(link, others=both)))
                )
            return
        need(supposed or not predicate.denied)
        pairs = Noun(
            replace(items, which=link.others),
            plural=True,
            mutual=Relation(link.where if link.where != "elsewhere" else None, link.like),
        )
        doubt(link.like)
        yield from (
            (claim if supposed else rest, each)
            for each in said_of(Quantified("all" if supposed else 2, pairs), predicate)
        )
        return
    doubt(
        any(isinstance(part, t.Is) and isinstance(part.number, t.Count) for part in a.conjuncts(rest))
        and said.subject != "it"
    )
    if said.subject == "rest":
        need(items.which != t.ANY)
        others = replace(noun, items=replace(items, which=a.negate(items.which)), plural=True)
        yield from ((claim, each) for each in said_of(Quantified("the", others), predicate))
    elif said.subject == "they":
        need(not places)
        if test == t.Range(2, 2) and said.amount == "the" and predicate.sort == "mutual":
            # There is just the one pair.
            said, predicate = replace(said, amount=2), replace(predicate, mood="must")
        yield from ((claim, each) for each in said_of(Quantified(said.amount, noun), predicate))
        if test == t.SOME and items.which != t.ANY:
            yield from ((claim, each.settled) for each in alone_clause(said))
    elif places:
        # After "the first vowel", "the next" may be the next vowel.
        doubt(isinstance(predicate.part, t.Related) and getattr(places[0], "among", t.ANY) != t.ANY)
        yield from ((claim, each) for each in said_of(Quantified("the", noun), predicate))
    else:
        need(test in (t.SOME, t.Range(1, 1)))
        for which in picking(replace(noun, plural=False), predicate):
            if test == t.SOME and not supposed:
                # "An e, but it cannot be last" may be about every e.
                every = [(claim, t.Every(items, which))] * predicate.denied
                yield from every * bool(predicate.mood)
                yield rest, a.some(narrowed(noun, which).items)
                yield from every
            else:
                yield claim, t.Every(items, which)


def _filled_in(said: Clause, before: Clause) -> list[Clause]:
    """ "The first vowel is a and the last is e" may be about the last vowel."""
    if not said.elided:
        return [said]
    nodes = list(t.walk(before.claim))
    doubt(any(isinstance(node, t.Groups) for node in nodes))
    counted = [node.which for node in nodes if isinstance(node, t.Pieces) and not a.is_single(node.which)]
    kind = next(
        (node.among for node in nodes if isinstance(node, t.Ranked)), kind_within(counted[-1]) if counted else t.ANY
    )
    place = next((node for node in t.walk(said.claim) if isinstance(node, t.Ranked)), None)
    if kind == t.ANY or not place:
        return [said]
    return [replace(said, claim=substituted(said.claim, place, replace(place, among=kind))), said]


def following(before: Clause, said: Clause, supposed: bool = False) -> list[tuple[Clause, Clause]]:
    """Both clauses, once any pronoun in the second is settled."""
    if said.subject == "echo":
        echoed = expect(Predicate, before.predicate)
        need(before.subject in ("items", "number"))
        # After "no vowel appears twice", it is unclear what "nor does a consonant" denies.
        doubt(before.amount == t.ZERO or (echoed.denied and not expect(Predicate, said.predicate).denied))
        predicate = replace(echoed, denied=expect(Predicate, said.predicate).denied)
        if isinstance(said.echo, Quantified) and (noun := said.echo.noun).where in ("next", "previous"):
            # "And so is the one before it".
            scope = Relation(noun.where, steps=noun.steps)
            return [pair for each in of_the_next(scope, predicate) for pair in following(before, each)]
        echoes = of_phrase(said.echo, predicate) if isinstance(said.echo, Phrase) else of_number(said.echo, predicate)
        return [pair for each in echoes for pair in following(before, each)]
    if said.claim is not None:
        return [(before, each) for each in _filled_in(said, before)]
    assert said.predicate
    if said.predicate.sort == "again":
        again = replace(said, predicate=with_antecedent(said.predicate, _antecedent(before)[0]))
        return [(before, each) for each in alone_clause(again)]
    plainly = alone_clause(said) if said.subject != "rest" else []
    is_whole = said.subject == "it" and before.subject in ("whole", "none", "fragment", "if", "verdict")
    if plainly and (before.subject == "them" or (is_whole and not t.has(before.claim, t.Groups))):
        return [(before, each) for each in plainly]
    pairs = attempt(referring, before, said, supposed)
    referred = [(replace(before, claim=one), Clause(other, "items", said.predicate)) for one, other in pairs]
    if referred and (said.subject != "it" or before.subject == "number"):
        return referred
    # "They" after other pieces that it cannot stand for is not surely all of them.
    doubt(
        said.subject == "they"
        and not referred
        and any(leaf.sort not in ("whole", "number") for leaf in simple_predicates(said.predicate))
    )
    return [*((before, each) for each in plainly), *referred]


def of_the_one_after(*parts: Noun | Relation | Predicate) -> list[Clause]:
    return of_the_next(expect(Relation, parts[-2]), parts[-1])


def of_the_next(scope: Relation, *parts: Noun | Relation | Predicate) -> list[Clause]:
    """ "The next one is a 0", of the piece that the clause before spoke of."""
    heads, predicate = parts[:-1], expect(Predicate, parts[-1])
    need(scope.where in ("next", "previous") and all(head in (PIECE, Noun(pun=True)) for head in heads))
    where = scope.where or "next"
    if predicate.sort == "mutual" and not predicate.part.where and not predicate.denied:
        return [of_it(Predicate("piece", t.Related(where, like=predicate.part.like, steps=scope.steps)))]
    return [
        of_it(Predicate("piece", t.Related(where, which, steps=scope.steps))) for which in picking(PIECE, predicate)
    ]


def of_that_item(noun: Noun, predicate: Predicate) -> Clause:
    need(not noun.plural)
    doubt(predicate.sort == "whole")
    return of_it(predicate)


def of_no_two(number: int, predicate: Predicate) -> Clause:
    """ "No two are the same colour"."""
    need(number > 1 and predicate.sort == "mutual" and not predicate.denied and not predicate.every)
    return Clause(None, "they", replace(predicate, denied=True, mood="must"), number)


def of_its(measure: t.Number, predicate: Predicate) -> list[Clause]:
    """ "Its length" may be that of a run."""
    return [of_it(Predicate("whole", claim, predicate.form)) for claim in of_a_number(measure, predicate)]


def one_end_only(one: Predicate, other: Predicate | None = None) -> Iterator[Clause]:
    """ "One end is red and the other is blue", or "is not"."""
    for which in picking(PIECE, one):
        for second in picking(PIECE, other) if other else [a.negate(which)]:
            need(is_kind(which) and is_kind(second))
            ends = [Quantified("a", Noun(t.Pieces(each))) for each in (which, second)]
            yield Clause(at_each_end(*ends).claim)


def goes_into_it(divisor: int, auxiliary: Auxiliary = PLAIN) -> Clause:
    need(auxiliary.mood != "may")
    return of_it(replace(leaves_remainder(0, divisor), denied=auxiliary.denies))


def read_in_binary(said: Clause) -> Iterator[Clause]:
    """ "Read as a binary number, 3 goes into it"."""
    need(said.subject == "it" and said.claim is None)
    return map(of_it, of_binary_value(expect(Predicate, said.predicate)))
