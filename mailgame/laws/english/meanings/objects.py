"""A relation with its object, as a predicate: "touches a red"."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.constants import SAME
from mailgame.laws.english.meanings.counting import INDEFINITE, UNIVERSAL
from mailgame.laws.english.meanings.inspection import (
    chained,
    fitted,
    grouping_of,
    in_the_row,
    is_a_level,
    is_kind,
    is_linked,
    is_one,
    is_plain,
    is_simple,
    line_of,
    row_of,
    values_of,
)
from mailgame.laws.english.meanings.lists import leaves, mapped, over
from mailgame.laws.english.meanings.predicates import under_negation
from mailgame.laws.english.meanings.relations import INVERSE, directly, somewhere
from mailgame.laws.english.meanings.sequences import in_a_line
from mailgame.laws.english.sense import attempt, doubt, expect, need, world
from mailgame.laws.english.values import Amount, Form, Noun, Phrase, Predicate, Quantified, Relation, Several, Sort


def related(relation: Relation, phrase: Phrase) -> Iterator[Predicate]:
    parts = leaves(phrase)
    need(all(isinstance(part, Quantified) for part in parts))
    if is_linked(relation.where) and any(grouping_of(part.noun.items) for part in parts):
        phrase = mapped(phrase, partial(_by_its_pieces, relation))
        parts = leaves(phrase)
    nouns = [part.noun for part in parts]
    form, relation = relation.form or Form.BASE, replace(relation, form=None)
    if (
        relation.where in ("next", "previous")
        and isinstance(phrase, Several)
        and phrase.how == "and"
        and all(isinstance(part, Quantified) for part in phrase.parts)
    ):
        phrase = in_a_line(phrase.parts)
    if relation.like == SAME and len(nouns) == 1 and (nouns[0].size or isinstance(nouns[0].items.which, t.Half)):
        yield Predicate("copy", nouns[0].items.which, form)
    lines: set[t.Items | None] = {line_of(noun.items) for noun in nouns if not noun.elided}
    need(len(lines) <= 1)
    elided = any(noun.elided or (noun.pun and (is_one(noun) or _is_named(noun))) for noun in nouns)
    for each in _readings(relation, parts):
        for line in lines or (t.Pieces(), None):
            sort: Sort = "piece" if isinstance(line, t.Pieces) else "group"
            for fit in fitted(each, line or t.Groups()):
                for which in attempt(over, phrase, partial(_toward, fit)):
                    said = Predicate(sort, which, form, elided=elided, line=line if sort == "group" else None)
                    yield under_negation(phrase, said)


def _by_its_pieces(relation: Relation, phrase: Quantified) -> Quantified:
    """To point at a stack is to point at one of its pieces, from outside it."""
    if not (grouping := grouping_of(phrase.noun.items)):
        return phrase
    need(relation.where not in grouping.inner and is_plain(phrase.noun))
    need(phrase.amount in (*INDEFINITE, t.ZERO, "the"))
    inside = t.Pieces(t.Inside(expect(t.Groups, phrase.noun.items)))
    doubt(phrase.amount == "the")
    amount = t.ZERO if phrase.amount == t.ZERO else t.SOME
    return Quantified(amount, Noun(inside, where=grouping.inner[0], apart=True))


def _is_named(noun: Noun) -> bool:
    return not noun.literal and isinstance(noun.items.which, t.Kind)


def _readings(relation: Relation, objects: list[Quantified]) -> Iterator[Relation]:
    if not relation.vague or not relation.where:
        yield relation
        return
    if world().alphabet == t.LETTERS and all(
        is_one(each.noun) and isinstance(each.noun.items, t.Pieces) for each in objects
    ):
        yield Relation(like=t.Like("piece", "<" if relation.where == "later" else ">"))
    yield Relation(relation.where)
    if not all(
        each.amount in ("every", "each", "all") or (each.amount == "the" and each.noun.plural) for each in objects
    ):
        yield directly(relation)
    if world().alphabet == t.LETTERS and all(o.amount == "bare" and o.noun.literal and not o.noun.row for o in objects):
        yield Relation(like=t.Like("piece", "<" if relation.where == "later" else ">"))


def _toward(relation: Relation, phrase: Quantified) -> Iterator[t.Part]:
    amount, noun, where, like = phrase.amount, phrase.noun, relation.where, relation.like
    need(not (noun.best or noun.unit or phrase.contrary or (noun.place and not is_one(noun))))
    if noun.trait:
        like = expect(t.Like, like)
        need(like.trait in ("piece", noun.trait) and (is_one(noun) or noun.where) and not noun.modified)
        like = replace(like, trait=noun.trait)
    if like and noun.pun and noun.literal:
        need(not is_one(noun) and not noun.where)
    if like and amount == "bare" and not noun.plural and not noun.row and is_kind(noun.items.which):
        yield _by_value(like, noun.items.which)
        return
    if like and amount == "a" and isinstance(kind := noun.items.which, t.Kind) and is_plain(noun) and not where:
        # "Higher than a seven" need not ask for one.
        owner = world().owners[kind.values[0]]
        if owner.are_nouns and owner.scale and like.trait == owner.trait and not (like.plus or kind.values[1:]):
            yield _by_value(like, kind)
    also, is_definite = None, amount == "the" and not noun.plural and is_linked(noun.where)
    # "Points to the left" is not about the first piece.
    need(not (noun.place and where not in (None, "touching", *t.PLACES) and in_the_row(where) == where))
    # Nor is "on top" about standing on a top piece.
    need(not (amount == "bare" and not noun.plural and is_linked(where) and is_a_level(noun.items.which)))
    if is_definite and noun.where and not where:
        # "The piece below it" is the nearest.
        noun = replace(noun, where=world().relations[noun.where].directly or noun.where)
    if is_linked(noun.where) and (where or noun.apart):
        need(is_linked(where) or where in (None, "beside", "later", "earlier", "elsewhere"))
        also, where = t.Also(noun.where or "", noun.apart), where or "elsewhere"
        noun = replace(noun, where=None, apart=False)
    need(not (like and noun.size) and not t.has(like and noun.items, t.Half))
    if noun.mutual and not noun.mutual.where and where and not like and amount in (*INDEFINITE, t.ZERO):
        like, noun = noun.mutual.like, replace(noun, mutual=None)
    if noun.mutual and where in ("next", "previous") and noun.mutual == Relation("beside"):
        noun = replace(noun, mutual=None)
    if noun.mutual or noun.where not in (None, "elsewhere"):
        need(like and not where and not (noun.mutual and noun.mutual.like))
        where = noun.mutual.where if noun.mutual else noun.where
    else:
        where = where or ("anywhere" if is_one(noun) else "elsewhere")
    assert where
    others = noun.items.which
    if where in ("next", "previous") and not like and isinstance(noun.items, t.Pieces) and relation.steps == 1:
        least = (
            amount if isinstance(amount, int) else amount.low if isinstance(amount, t.Range) and not amount.high else 1
        )
        row = row_of(replace(noun, where=None)) * min(least or 1, 99)
        need(len(row) < world().longest)
        # Only a row of symbols can stretch.
        doubt(noun.plural and amount == t.SOME and not world().alphabet)
        if (least and least > 1) or amount == 1:
            yield t.Related(where, chained(row, where))
            if not isinstance(amount, int):
                return
            amount = t.Range(amount, amount)
        if isinstance(amount, t.Range) and amount.low == amount.high != 0:
            row = row_of(noun) * min(amount.high or 0, 99)
            need(len(row) < world().longest and not noun.row and others != t.ANY)
            beyond = t.Not(t.Related(where, others))
            row = (*row[:-1], a.both(row[-1], beyond)) if where == "next" else (a.both(row[0], beyond), *row[1:])
            yield t.Related(where, chained(row, where))
            return
        need(amount in (*INDEFINITE, t.ZERO, "only") or is_one(noun))
        others = chained(row, where)
    elif noun.row or (where in ("later", "earlier") and isinstance(noun.items, t.Pieces) and not like):
        need(where in INVERSE and not like)
        others = chained(row_of(replace(noun, where=None)), "next" if where in ("next", "later") else "previous")
    found = t.Related(where, others, like, steps=max(relation.steps, noun.steps), also=also)
    if is_definite and like:
        # "Smaller than the piece below it" may ask nothing of a piece with none there.
        yield from _toward_all(found, noun, "every")
    if amount == "only":
        need(not like and not noun.row)
        if where in ("next", "previous") and noun.plural:
            # "Followed by only 0s", to the very end.
            yield t.Related("later" if where == "next" else "earlier", a.negate(others), times=t.ZERO)
        yield replace(found, others=a.negate(others), times=t.ZERO)
    elif amount in UNIVERSAL and not (amount == "the" and not noun.plural):
        yield from _toward_all(found, noun, amount)
    elif amount in (*INDEFINITE, "the"):
        doubt(amount == "the" and not (is_one(noun) or noun.where or noun.literal))
        need(noun.where != "elsewhere" or amount != "the")
        if (amount == "any" and like and like.op in ("<", ">", "!=")) or (
            amount == "bare" and noun.plural and (like or in_the_row(where) in ("later", "earlier"))
        ):
            yield from _toward_all(found, noun, "every")
        yield found
    else:
        # With "two pieces on top of it", only one is directly so.
        is_stacked = any(where in each.inner for each in world().groupings.values())
        for each in dict.fromkeys([where, *[somewhere(Relation(where)).where or where] * is_stacked]):
            tests = tests_of(t.Range(1, 1) if amount == "single" else amount)
            yield from (replace(found, where=each, times=test) for test in tests)


def _toward_all(found: t.Related, noun: Noun, amount: Amount) -> Iterator[t.Part]:
    if found.like:
        none_unlike = replace(found, like=replace(found.like, op=a.OPPOSITE[found.like.op]), times=t.ZERO)
        yield none_unlike
        if amount == "the" and found.where == "elsewhere":
            # "The others" may be taken to be there.
            yield a.both(none_unlike, replace(found, like=None))
    elif is_linked(found.where):
        need(not found.also)
        yield t.Related("elsewhere", found.others, times=t.ZERO, also=t.Also(found.where, denied=True))
    else:
        need(found.where in ("later", "earlier") and not noun.row and not found.also)
        yield replace(found, where=INVERSE[found.where], times=t.ZERO)


def _by_value(like: t.Like, kind: t.Part) -> t.Part:
    """ "Later in the alphabet than r", "bigger than small"."""
    if like.op in ("=", "!=") and not like.plus:
        need(like.trait == "piece" or not world().alphabet)
        return kind if like.op == "=" else a.negate(kind)
    values = values_of(kind)
    owner = world().owners[values[0]]
    family = owner.values
    need(len(values) == 1 and like.trait == owner.trait and owner.scale and not like.plus)
    bound = a.bound(like.op, family.index(values[0]))
    return world().kind(family[bound.low or 0 : None if bound.high is None else bound.high + 1])


def related_only(relation: Relation, phrase: Phrase) -> Iterator[Predicate]:
    if isinstance(phrase, Quantified) and phrase.amount == "bare" and is_linked(relation.where) and phrase.noun.mutual:
        # "Only point at pieces of their own colour".
        like = expect(t.Like, phrase.noun.mutual.like)
        need(not phrase.noun.mutual.where and not like.plus and phrase.noun.items == t.Pieces())
        unlike = t.Related(relation.where or "", like=t.Like(like.trait, a.OPPOSITE[like.op]), times=t.ZERO)
        return iter([Predicate("piece", unlike, relation.form or Form.BASE, every=True)])
    parts = leaves(phrase)
    need(all(isinstance(part, Quantified) and part.amount == "bare" and is_simple(part.noun) for part in parts))
    need(all(isinstance(part.noun.items, t.Pieces) for part in parts))
    kinds = Noun(t.Pieces(a.either(*(part.noun.items.which for part in parts))), plural=True)
    return (replace(each, every=True) for each in related(relation, Quantified("only", kinds)))
