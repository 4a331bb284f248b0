"""Nouns with their adjectives."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.constants import ALONE, SAME
from mailgame.laws.english.meanings.counting import merged
from mailgame.laws.english.meanings.inspection import (
    TWIN,
    all_of_kind,
    grouping_of,
    is_kind,
    is_one,
    is_pieces,
    is_plain,
    is_simple,
    row_of,
    scale,
    traits_for,
    values_of,
)
from mailgame.laws.english.meanings.lists import Listing
from mailgame.laws.english.sense import doubt, expect, need, sole, world
from mailgame.laws.english.values import PIECE, PIECES, End, Form, Noun, Phrase, Quantified, Relation


def plain_pieces(noun: Noun) -> Noun:
    need(is_pieces(noun) and not noun.place)
    return noun


def such(noun: Noun, which: t.Part) -> Noun:
    return replace(noun, items=a.narrow(noun.items, which), literal=False)


def kind_of(kind: Noun, head: Noun = PIECE) -> Noun:
    which = plain_pieces(kind).items.which
    need(not kind.plural and (head.unit or not (head.row or head.place)))
    need(not kind.numeral or kind.literal)
    if grouping_of(head.items):
        # "A red stack". A "small" one need not be of small pieces.
        need(trait_of_kind(which) == world().attributes[0].trait)
        return such(head, all_of_kind(which))
    if isinstance(head.items, t.Groups):
        need(head.items == t.Groups())
        need(world().alphabet or trait_of_kind(which) != scale())
        doubt(not world().alphabet)
        return replace(head, items=t.Groups(which))
    need(head.items == t.Pieces() or not world().alphabet)
    need(not (kind.pun or (kind.literal and world().alphabet == t.LETTERS and values_of(which) in (("a",), ("i",)))))
    if head.trait and not head.unit:
        # "Red colours" are red pieces.
        need(not world().alphabet and (trait_of_kind(which) == head.trait or which in world().kinds_of(head.trait)))
        head = replace(head, trait=None)
    need(a.both(which, head.items.which) not in (t.NONE, head.items.which))
    return replace(such(head, which), literal=kind.literal)


def kind_of_kinds(kind: Noun, other: Noun) -> Noun:
    """ "Queen of spades"."""
    owners = [world().owners[values_of(each.items.which)[0]] for each in (kind, other)]
    need(other.plural and all(each.are_nouns for each in owners) and owners[0] != owners[1])
    return replace(such(kind, other.items.which), literal=not kind.plural, numeral=False)


def trait_of_kind(which: t.Part) -> t.Trait:
    return world().owners[values_of(which)[0]].trait


def kinds_of(kind: Noun, others: tuple[Noun, ...], head: Noun) -> Noun:
    return kind_of(Noun(t.Pieces(a.either(*(plain_pieces(noun).items.which for noun in (kind, *others))))), head)


def of_size(pips: int, head: Noun = PIECE) -> Noun:
    need(1 <= pips <= len(sizes := world().kinds_of("size")))
    return replace(kind_of(Noun(t.Pieces(sizes[pips - 1])), head), pun=head is PIECE)


def non(kind: Noun, head: Noun | None = None) -> Noun:
    opposite = replace(kind, items=t.Pieces(a.negate(plain_pieces(kind).items.which)), literal=False, pun=False)
    opposite = replace(opposite, numeral=False)
    return kind_of(opposite, head) if head else opposite


def trait_noun(trait: Noun) -> Noun:
    """ "Letters" are pieces, unless they are "different letters"."""
    need(trait.trait != "piece")
    return trait


def distinct(head: Noun) -> Noun:
    if isinstance(head.items, t.Groups):
        doubt()
        return head
    need(not head.unit and not head.literal)
    return head if head.trait else replace(plain_pieces(head), trait="piece")


def differing_in(*nouns: Noun) -> Noun:
    trait = nouns[0].trait if len(nouns) == 2 else "colour"
    need(trait and world().attribute(trait) and nouns[-1].plural and nouns[0].trait != "piece")
    return replace(plain_pieces(nouns[-1]), mutual=Relation(like=t.Like(trait or "piece", "!=")))


def separate(head: Noun) -> Noun:
    need(isinstance(head.items, t.Groups))
    return head


def mutually(verb: Relation, head: Noun) -> Noun:
    need(verb.form == Form.ING and verb.where in world().relations and not world().relations[verb.where or ""].inverse)
    return paired(Relation(verb.where), head)


def paired(relation: Relation, noun: Noun) -> Noun:
    need(not (noun.unit or noun.best or noun.place or is_one(noun) or noun.elided))
    if noun.trait and relation.like:
        need(relation.like.trait in ("piece", noun.trait))
        relation, noun = replace(relation, like=replace(relation.like, trait=noun.trait)), replace(noun, trait=None)
    need(not noun.trait and not (relation.like and noun.literal))
    return replace(noun, mutual=merged(noun.mutual, replace(relation, vague=False)))


def compared_with(like: t.Like, head: Noun) -> Noun:
    """ "A smaller piece", as the object of a relation."""
    need(not head.plural and is_simple(head))
    return replace(head, mutual=Relation(like=a.mirrored(like)))


def units_of(unit: Noun, noun: Noun) -> Noun:
    """ "The pips on the red pieces"."""
    need(is_pieces(noun) and not noun.place)
    return replace(unit, items=noun.items)


def repeating(times: int, head: Noun) -> Noun:
    """ "Double e", "a triple letter"."""
    if head.literal:
        return replace(head, row=row_of(head) * times, items=t.Pieces(), literal=False)
    need(world().alphabet)
    return such(plain_pieces(head), a.both(*(replace(TWIN, steps=steps) for steps in range(1, times))))


def repeated(head: Noun = PIECES) -> Iterator[Noun]:
    """Each repeated letter counts once."""
    need(not (head.unit or head.row or head.literal or head.mutual) and isinstance(head.items, t.Pieces))
    doubt(not head.trait and not world().alphabet)
    trait = head.trait or "piece"
    like = t.Like(trait, "=")
    first_of_several = a.both(t.Related("later", like=like), t.Related("earlier", like=like, times=t.ZERO))
    yield such(replace(head, trait=None), first_of_several)
    if world().alphabet == t.DIGITS:
        yield repeating(2, replace(head, trait=None))


def at_edge(at: End, noun: Noun) -> Noun:
    """ "Leading 0s"."""
    if isinstance(noun.items, t.Groups):
        return such(noun, t.Holds(t.Count(t.Pieces(a.nth(1 if at == "start" else -1))), t.SOME))
    need(is_kind(which := plain_pieces(noun).items.which))
    if which == t.ANY:
        need(not noun.plural)
        return such(noun, a.nth(1 if at == "start" else -1))
    return such(noun, t.Related("earlier" if at == "start" else "later", a.negate(which), times=t.ZERO))


def isolated(head: Noun) -> Noun:
    need(plain_pieces(head).literal or not world().alphabet or head.items == t.Pieces())
    doubt(world().alphabet and not head.literal)
    return such(head, ALONE)


def occurrences_of(phrase: Quantified) -> Noun:
    need(phrase.amount in ("a", "bare", *range(2, 6)))
    noun = phrase.noun
    if isinstance(phrase.amount, int):
        need(noun.mutual == Relation("beside"))
        return Noun(row=row_of(replace(noun, mutual=None)) * phrase.amount, plural=True)
    need(is_plain(noun))
    return replace(noun, plural=True, modified=False, literal=False)


def among(counted: Noun, noun: Noun) -> Noun:
    """ "Different colours among the large pieces"."""
    need(counted.trait and counted.items == t.Pieces() and is_simple(noun))
    trait = sole(traits_for(noun.items, counted.trait or "piece", counted.unit))
    need(trait == counted.trait or grouping_of(noun.items))
    return replace(counted, items=noun.items, trait=trait)


def group_of(group: Noun, members: Noun | Phrase) -> Iterator[Noun]:
    for each in run_of(group, members):
        run = expect(t.Groups, each.items)
        which = a.both(run.which, all_of_kind(run.of) if run.of else t.ANY)
        if grouping_of(group.items):
            # "A stack of three reds" has no other pieces.
            yield such(group, which)
        elif world().alphabet or run.of is None:
            yield each
        else:
            # Its pieces touch, and it may or may not have others.
            doubt()
            yield replace(each, items=t.Groups(which=which))


def run_of(group: Noun, members: Noun | Phrase) -> Iterator[Noun]:
    amount, noun = (members.amount, members.noun) if isinstance(members, Quantified) else (None, members)
    noun = expect(Noun, noun)
    need(amount != "bare")
    if noun.mutual in (Relation("beside"), Relation(like=SAME) if world().alphabet else Relation("touching")):
        noun = replace(noun, mutual=None)
    need((is_plain(noun) or noun.unit) and isinstance(noun.items, t.Pieces) and not noun.row and not noun.modified)
    need(noun.plural or amount is not None or noun.literal)
    line = t.Groups(None if noun.items.which == t.ANY else noun.items.which)
    if amount is None:
        yield replace(group, items=line)
    else:
        measure = t.Aggregate("total", world().counted) if noun.unit else t.LENGTH
        yield from (replace(group, items=a.narrow(line, t.Holds(measure, test))) for test in tests_of(amount))


def letter_range(*nouns: Noun) -> Noun:
    (low,), (high,) = (_letters(noun, 1) for noun in nouns[-2:])
    need(low < high)
    return Noun(t.Pieces(a.kind(x for x in t.LETTERS if low <= x <= high)), len(nouns) > 2 and nouns[0].plural)


def letters_from(head: Noun, letters: Noun) -> Noun:
    need(letters.row)
    return such(head, a.kind(_letters(letters, len(letters.row))))


def letters_outside(head: Noun, letters: Noun) -> Noun:
    return such(head, a.negate(a.kind(_letters(letters, len(letters.row) or 1))))


def _letters(noun: Noun, count: int) -> list[str]:
    need(world().alphabet == t.LETTERS and noun.literal and not noun.plural)
    parts = noun.row or (noun.items.which,)
    need(len(parts) == count)
    return [values_of(part)[0] for part in parts]


def half_of_alphabet(rank: int) -> Noun:
    need(world().alphabet == t.LETTERS and rank in (1, 2, -1))
    return Noun(t.Pieces(a.kind(t.LETTERS[:13] if rank == 1 else t.LETTERS[13:])), place=True)


def sequence_of(trait: Noun) -> Noun:
    return replace(trait, plural=True)


def of_the_alphabet(noun: Noun) -> Noun:
    need(world().alphabet == t.LETTERS and noun.items == t.Pieces() and is_plain(noun))
    return noun


def on_the_keyboard(row: int) -> Noun:
    need(world().alphabet == t.LETTERS)
    return Noun(t.Pieces(a.kind(("qwertyuiop", "asdfghjkl", "zxcvbnm")[row])), plural=True)


def spelt_out(noun: Noun, members: Noun | Listing) -> Noun:
    """ "The first half of the alphabet (a to m)", "the vowels a, e, i, o, u"."""
    nouns = [members] if isinstance(members, Noun) else members[::2]
    need(isinstance(noun.items.which, t.Kind) and all(map(is_plain, nouns)) and (nouns[1:] or nouns[0] != noun))
    need(a.either(*(part for each in nouns for part in each.row or [each.items.which])) == noun.items.which)
    return noun


def changes_of_symbol(piece: Noun = PIECE) -> Noun:
    """ "Bit flips"."""
    need(world().alphabet and not piece.plural)
    return such(PIECES, t.Related("next", like=t.Like("piece", "!=")))
