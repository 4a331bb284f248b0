"""Nouns picked by their place or rank: "the third", "the longest", "the next"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import and_so_on, remainder
from mailgame.laws.english.meanings.constants import ENDS
from mailgame.laws.english.meanings.inspection import is_one, is_plain, is_simple
from mailgame.laws.english.meanings.nouns import half_of_alphabet, plain_pieces, such
from mailgame.laws.english.sense import doubt, expect, need, world
from mailgame.laws.english.values import PIECES, Noun, Relation, Several

ELIDED = Noun(elided=True)


def place_of(rank: int, among: t.Part = t.ANY) -> t.Part:
    need(abs(rank) <= world().longest and (rank or among == t.ANY))
    return a.nth(rank, among) if rank else t.Middle()


def from_end(rank: int) -> int:
    need(rank > 1)
    return -rank


def ranked_noun(rank: int, *rest: Noun | int) -> Noun:
    head = rest[0] if rest and isinstance(rest[0], Noun) else ELIDED
    if rest and isinstance(side := rest[-1], int):
        need(rank > 0)
        rank *= side
    need(not (head.row or head.unit or head.mutual) and (not head.trait or head.items == t.Pieces()))
    need(not head.trait or head.trait != "piece")
    place = head.place or (head.elided and not rank)
    return replace(head, items=replace(head.items, which=place_of(rank, head.items.which)), place=place)


def first_few(rank: int, count: int, head: Noun = PIECES) -> Noun:
    need(abs(rank) == 1 and 1 < count <= world().longest and head.plural and is_simple(head))
    return replace(
        head, items=replace(head.items, which=t.Ranked(t.Range(1, count), rank < 0, head.items.which)), size=count
    )


def half(rank: int) -> Iterator[Noun]:
    need(rank in (1, 2, -1))
    yield Noun(t.Pieces(t.Half(rank != 1)), plural=True, place=True)
    doubt()
    yield half_of_alphabet(rank)


def at_the_ends(head: Noun) -> Noun:
    need(plain_pieces(head).items == t.Pieces() and head.plural)
    return replace(such(head, ENDS), size=2)


def position(number: int) -> Noun:
    need(number > 0)
    return Noun(t.Pieces(place_of(number)), place=True)


def positions(test: t.Test, side: int = 1) -> Noun:
    return Noun(t.Pieces(t.Ranked(test, side < 0)), place=True, plural=True)


def best(like: t.Like, head: Noun = ELIDED) -> Noun:
    need(not head.row and not head.literal and (is_plain(head) or head.trait == like.trait))
    if head.elided and like.trait == "length":
        head = replace(head, items=t.Groups())
    return replace(head, best=like, trait=None)


def scoped(relation: Relation, head: Noun = ELIDED) -> Noun:
    need(not (head.row or head.unit or head.mutual))
    return replace(
        head, where=relation.where, steps=relation.steps, elided=head.elided or (head.pun and not head.literal)
    )


def places_on(way: Relation, steps: int) -> Relation:
    need(0 < steps < world().longest)
    return replace(way, steps=steps)


def itself_included(noun: Noun) -> Noun:
    need(is_plain(noun))
    return replace(noun, where="anywhere")


def last_but(rank: int, *rest: Noun | int) -> Noun:
    *head, places = rest
    need(rank == -1 and places)
    return ranked_noun(-1 - expect(int, places), *head)


def numbered(head: Noun, number: int) -> Noun:
    """ "Piece 2"."""
    need(not head.plural and not head.pun)
    return position(number)


def both_numbered(head: Noun, one: int, other: int) -> Several:
    need(head.plural and not head.pun and one != other)
    return Several("and", (position(one), position(other)))


def next_to_a_place(head: Noun, relation: Relation, place: Noun) -> Noun:
    """ "The letter before the last" is the second from the end."""
    ranked = expect(t.Ranked, place.items.which)
    need(is_one(place) and ranked.among == t.ANY and head.items == t.Pieces() and not head.plural)
    need(relation.where in ("later", "earlier", "next", "previous") and relation.steps == 1)
    rank = (expect(t.Range, ranked.test).low or 0) * (-1 if ranked.from_end else 1)
    moved = rank + (-1 if relation.where in ("later", "next") else 1)
    need(moved)
    # "The first one" may be the first 1.
    doubt(place.elided and world().alphabet == t.DIGITS)
    return ranked_noun(moved, head)


def index(number: int) -> Noun:
    return position(number + 1)


def at_intervals(step: int, piece: Noun, start: int, again: Noun | None = None) -> Noun:
    """ "Every third letter, starting from the second"."""
    need(start <= step and not piece.plural)
    return such(piece, t.Ranked(remainder(start % step, step)))


def at_such_ranks(ranks: tuple[int, ...], piece: Noun = PIECES) -> Noun:
    """ "The 1st, 3rd, 5th and so on"."""
    return replace(such(piece, t.Ranked(and_so_on(ranks))), plural=True)
