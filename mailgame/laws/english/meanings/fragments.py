"""Clauses that have no verb."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import tree as t
from mailgame.laws.english.meanings.clauses import of_phrase, of_whole, of_wholes
from mailgame.laws.english.meanings.counting import UNIVERSAL
from mailgame.laws.english.meanings.inspection import is_kind, is_one
from mailgame.laws.english.meanings.lists import leaves
from mailgame.laws.english.meanings.possession import free_from, has
from mailgame.laws.english.meanings.pronouns import of_them
from mailgame.laws.english.sense import doubt, need, unlikely
from mailgame.laws.english.values import Amount, Clause, Fact, Phrase, Predicate, Quantified, Several, Subject


def of_item_tersely(phrase: Phrase, predicate: Predicate) -> Iterator[Clause]:
    """ "First piece blue", "all reds small", "no two vowels adjacent"."""
    parts = leaves(phrase)
    need(all(isinstance(part, Quantified) and not part.noun.elided for part in parts))
    definite = all(part.amount in UNIVERSAL or part.noun.trait for part in parts) or isinstance(
        predicate.part, t.Ordered
    )
    need(definite or predicate.sort in ("times", "mutual"))
    need(not any(part.noun.modified for part in parts))
    loose = not definite and parts[0].amount in ("a", "bare")
    return (replace(each, subject="loose") if loose else each for each in of_phrase(phrase, predicate))


def fragment(phrase: Phrase) -> list[Clause]:
    """A phrase with no verb is something that the experiment has, if nothing else could be meant."""
    parts = leaves(phrase)
    loose = [
        part
        for part in parts
        if isinstance(part, Quantified)
        and (part.amount in ("bare", "the", "a") or (isinstance(part.amount, int) and part.noun.items.which != t.ANY))
    ]
    negative = isinstance(phrase, Several) and phrase.how == "not"
    # "Anything but blue" is about experiments, and not about a piece.
    doubt(any(getattr(part, "amount", "") == "any" and part.noun.modified for part in parts))
    doubt(
        not negative
        and any(
            part.amount in ("bare", "the")
            and not (part.noun.modified or part.noun.mutual or not is_kind(part.noun.items.which))
            for part in loose
        )
    )
    subject: Subject = "loose" if loose and not negative and loose[0] is parts[0] else "fragment"
    amount: Amount = "all" if any(getattr(part, "amount", "") in ("all", "only") for part in parts) else "the"
    return [Clause(each.part, subject, each, amount) for each in has(phrase)]


def fragment_of_whole(predicate: Predicate) -> list[Clause]:
    need(predicate.sort in ("whole", "mutual"))
    if predicate.sort == "mutual" and not predicate.every:
        doubt()
        return [of_them(predicate)]
    # "A single vowel" is more often something that it has, than all that it is.
    unlikely(isinstance(predicate.part, t.And))
    amount: Amount = "all" if isinstance(predicate.part, t.Every) else "the"
    return [replace(each, subject="fragment", amount=amount) for each in of_whole(predicate)]


def never(phrase: Phrase) -> list[Clause]:
    return of_wholes(free_from(phrase), "fragment")


def denied_fragment(predicate: Predicate) -> list[Clause]:
    need(isinstance(predicate.part, t.Shape | t.Ordered))
    return fragment_of_whole(replace(predicate, denied=True))


def it_is_fragment(said: Phrase | t.Part) -> Iterator[Clause]:
    if not isinstance(said, Phrase):
        yield Clause(said, "whole")
        return
    for each in fragment(said):
        doubt(
            each.subject == "loose"
            or any(isinstance(getattr(part, "amount", 0), int) and not isinstance(part, Fact) for part in leaves(said))
        )
        doubt(getattr(said, "amount", "") == "single" or getattr(said, "how", "") == "not")
        # "It is exactly two reds" may be all that there is.
        doubt(isinstance(said, Quantified) and getattr(said.amount, "high", None) and said.noun.items.which != t.ANY)
        yield replace(each, subject="whole")


def loose_clause(predicate: Predicate) -> list[Clause]:
    return of_wholes([predicate], "loose")


def after_a_comma(phrase: Phrase, predicate: Predicate) -> Iterator[Clause]:
    """ "The second, a consonant"."""
    need(isinstance(phrase, Quantified) and is_one(phrase.noun))
    doubt()
    return of_phrase(phrase, predicate)
