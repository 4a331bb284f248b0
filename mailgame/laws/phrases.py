"""The nouns, verbs and amounts of the server's own English."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from mailgame.core.phrasing import plural_of
from mailgame.laws import tree as t
from mailgame.laws.algebra import OPPOSITE, both, conjuncts, is_single, nth
from mailgame.laws.declarations import own_word
from mailgame.laws.worlds import World

NUMBER_NAMES = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"),
    *("twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth"),
    "twentieth",
)
_PLACED = {
    "next": "directly followed by",
    "previous": "directly preceded by",
    "beside": "next to",
    "later": "somewhere before",
    "earlier": "somewhere after",
    "opposite": "opposite",
    "elsewhere": "accompanied by",
    "anywhere": "in an experiment with",
}
_OTHER = {"next": "the next", "previous": "the previous", "opposite": "the opposite"}
_SCOPE = {"elsewhere": "other ", "later": "later ", "earlier": "earlier ", "beside": "neighbouring "}


def spelt(number: int) -> str:
    return NUMBER_NAMES[number] if 0 <= number <= 20 else str(number)


def amount(test: t.Test) -> str | None:
    """What goes before a noun: "at least two"."""
    match test:
        case t.Range(0, 0):
            return "no"
        case t.Range(int(low), high) if low == high:
            return f"exactly {spelt(low)}"
        case t.Range(int(low), None):
            return f"at least {spelt(low)}"
        case t.Range(0 | None, int(high)):
            return f"at most {spelt(high)}"
        case t.Range(int(low), int(high)):
            return f"between {spelt(low)} and {spelt(high)}"
        case t.Remainder(2, remainder):
            return f"an {'odd' if remainder else 'even'} number of"
        case t.Special("prime" | "square" as name):
            return f"a {name} number of"
    return None


def times(test: t.Test) -> str | None:
    phrase = amount(test)
    if phrase and not phrase.startswith("between"):
        return f"{phrase} times".replace(" one times", " once").replace(" two times", " twice")
    return phrase and f"{phrase} times"


def how_often(related: t.Related, items: t.Items) -> str | None:
    return times(related.times) if isinstance(items, t.Pieces) else None


def quality(test: t.Test) -> str:
    """What goes after "is": "a multiple of 3"."""
    match test:
        case t.Range(low, high):
            if low == high:
                return str(low)
            if high is None:
                return f"at least {low}"
            return f"at most {high}" if low is None else f"between {low} and {high}"
        case t.Remainder(2, remainder):
            return "odd" if remainder else "even"
        case t.Remainder(modulus, remainder):
            return f"{f'{remainder} more than ' if remainder else ''}a multiple of {modulus}"
        case t.OneOf(values):
            return f"one of {{{', '.join(map(str, values))}}}"
        case t.Special(name):
            return {"prime": name, "power of two": f"a {name}"}.get(name, f"a {name} number")


def _amount(test: t.Test) -> str:
    return amount(test) or f"({quality(test)})"


def _plural(test: t.Test) -> bool:
    return not (isinstance(test, t.Range) and (test.high or test.low or 0) <= 1)


def _a(noun: str) -> str:
    word = noun.lstrip("(")
    vowel = word[1] in "aefhilmnorsx" if word[0] == '"' else word[0] in "aeiou"
    return f"{'an' if vowel else 'a'} {noun}"


class Phrases:
    def __init__(self, world: World) -> None:
        self.world, self.piece, self.alphabet = world, world.piece, world.alphabet

    def trait(self, trait: str, items: t.Items, plural: bool) -> str:
        if trait == "piece":
            if not self.alphabet:
                return f"kind{'s' * plural} of {self.piece}"
            trait = self.piece
        elif trait == self.world.counted and isinstance(items, t.Groups):
            trait = f"{self.world.unit} count"
        elif trait == "length" and isinstance(items, t.Groups) and items.by:
            trait = self.world.groupings[items.by].trait
        elif attribute := self.world.attribute(trait):
            trait = own_word(attribute.nouns)
        return (trait.replace("frequency", "frequencie") + "s") if plural else trait

    def head(self, items: t.Items, plural: bool) -> tuple[str, t.Part]:
        """A noun with its adjectives, and what is left to say of it."""
        s = "s" * plural
        if isinstance(items, t.Groups):
            if items.of is None:
                return (items.by or "group") + s, items.which
            return f"run{s} of {self.inner(t.Pieces(items.of), True)}", items.which
        kinds = [part.values for part in conjuncts(items.which) if isinstance(part, t.Kind)]
        rest = both(*(part for part in conjuncts(items.which) if not isinstance(part, t.Kind)))
        if not self.alphabet or not kinds:
            return self.named(kinds, plural), rest
        values = kinds[0]
        if len(values) == 1:
            return self.quoted(values[0]) + s * (values != ("s",)), rest
        if values in (t.VOWELS, t.CONSONANTS):
            return ("vowel" if values == t.VOWELS else "consonant") + s, rest
        if len(values) > 2 and "".join(values) in "".join(t.LETTERS):
            return f'letter{s} from "{values[0]}" to "{values[-1]}"', rest
        if len(values) > 13:
            return f'letter{s} outside "{"".join(x for x in t.LETTERS if x not in values)}"', rest
        return f'letter{s} from "{"".join(values)}"', rest

    def named(self, kinds: Sequence[tuple[str, ...]], plural: bool) -> str:
        """ "Small red piece", "red king", "king of hearts"."""
        order = [each.trait for each in self.world.attributes]
        kinds = sorted(kinds, key=lambda values: -order.index(self.world.owners[values[0]].trait))
        nouns = [self.adjective(values) for values in kinds if self.is_noun(values)]
        head, *rest = nouns or [self.piece]
        adjectives = [self.adjective(values) for values in kinds if not self.is_noun(values)]
        return " ".join([*adjectives, plural_of(head) if plural else head, *(f"of {plural_of(noun)}" for noun in rest)])

    def is_noun(self, values: tuple[str, ...]) -> bool:
        return values in self.world.names and self.world.names[values][1]

    def adjective(self, values: tuple[str, ...]) -> str:
        names = self.world.names
        if values in names:
            return names[values][0]
        missing = tuple(value for value in self.world.owners[values[0]].values if value not in values)
        return f"non-{names[missing][0]}" if missing in names else "/".join(values)

    def noun(self, items: t.Items, plural: bool) -> str:
        head, rest = self.head(items, plural)
        return head if rest == t.ANY else f"{head} that {self.verb(rest, items, plural)}"

    def inner(self, items: t.Items, plural: bool) -> str:
        """A noun that more words may follow without seeming to belong to it."""
        noun = self.noun(items, plural)
        return f"({noun})" if " that " in noun else noun

    def definite(self, items: t.Items, place: t.Part) -> str:
        """The one item in this place: "the second vowel"."""
        if not isinstance(place, t.Ranked):
            return f"the middle {self.inner(replace(items, which=t.ANY), False)}"
        assert isinstance(place.test, t.Range)
        rank = place.test.low or 0
        ordinal = ORDINALS[rank - 1] if 1 <= rank <= 20 else f"{rank}th"
        if place.from_end:
            ordinal = "last" if rank == 1 else f"{ordinal}-to-last"
        return f"the {ordinal} {self.inner(replace(items, which=place.among), False)}"

    def pattern(self, pattern: Sequence[t.Part], is_all: bool = False) -> str:
        # "In a row" goes by the world's own neighbours, where they are not those of the written row.
        is_repeated = len(pattern) > 1 and len(set(pattern)) == 1 and "left" not in self.world.relations
        if is_repeated and not is_all and pattern[0] != t.ANY and not self.symbol(pattern[0]):
            return f"{spelt(len(pattern))} {self.inner(t.Pieces(pattern[0]), True)} in a row"
        for end, where in ((-1, "later"), (0, "earlier")):
            *own, link = conjuncts(pattern[end]) or (t.ANY,)
            rest = [both(*own) if at == end % len(pattern) else part for at, part in enumerate(pattern)]
            if (
                len(rest) > 1
                and all(map(self.symbol, rest))
                and isinstance(link, t.Related)
                and link.where == where
                and link == t.Related(link.where, link.others)
            ):
                return f"{self.pattern(rest)} {self.related(link, t.Pieces())}"
        nouns = []
        for is_spelt, parts in groupby(pattern, lambda part: bool(self.symbol(part))):
            if is_spelt:
                nouns.append(self.quoted("".join(map(self.symbol, parts))))
            else:
                nouns += [_a(self.inner(t.Pieces(part), False)) for part in parts]
        if len(nouns) == 2 and "(" not in "".join(nouns):
            return " directly followed by ".join(nouns)
        return nouns[0] if len(nouns) == 1 else f"the sequence [{', '.join(nouns)}]"

    def symbol(self, which: t.Part) -> str:
        """The one digit or letter that it picks, if it picks one."""
        return which.values[0] if isinstance(which, t.Kind) and len(which.values) == 1 and self.alphabet else ""

    def quoted(self, symbols: str) -> str:
        return symbols if symbols.isdigit() else f'"{symbols}"'

    def spelt_row(self, which: t.Part, onward: bool) -> str:
        """The symbols, if it is a chain of them that goes this way."""
        head, *rest = conjuncts(which) or (t.ANY,)
        if not rest or not self.symbol(head):
            return self.symbol(head)
        others = getattr(rest[0], "others", t.ANY)
        tail = self.spelt_row(others, onward) if rest == [t.Related("next" if onward else "previous", others)] else ""
        return tail and (self.symbol(head) + tail if onward else tail + self.symbol(head))

    def verb(self, which: t.Part, items: t.Items, plural: bool, denied: bool = False) -> str:
        """What is said of the items: "is next to a red piece"."""
        be = ("are" if plural else "is") + " not" * denied
        have = ("do not have" if plural else "does not have") if denied else "have" if plural else "has"
        match which:
            case t.Not(part) if not denied:
                return self.verb(part, items, plural, True)
            case t.Holds(measure, test):
                many = _plural(test)
                if isinstance(measure, t.Count):
                    return f"{have} {_amount(test)} {self.inner(measure.items, many)}"
                if measure.how == "total":
                    return f"{have} {_amount(test)} {self.world.unit}{'s' * many}"
                return f"{have} {_amount(test)} different {self.trait(measure.trait, t.Pieces(), many)}"
            case t.Ranked(t.Range(1, int(high)), from_end, t.And(())) if high > 1 and isinstance(items, t.Pieces):
                return f"{be} among the {'last' if from_end else 'first'} {spelt(high)} {self.piece}s"
            case t.Ranked(test, from_end, among) if not is_single(which):
                within = "" if among == t.ANY else f" among the {self.inner(replace(items, which=among), True)}"
                place = f"an {quality(test)} position" if test in (t.EVEN, t.ODD) else f"a position ({quality(test)})"
                return f"{be} in {place}{' from the end' * from_end}{within}"
            # "The second piece is the first piece" would say that they are alike.
            case t.Ranked(among=t.And(())) | t.Middle() if isinstance(items, t.Pieces):
                return f"{be} in {self.definite(items, which).removesuffix(self.piece)}position"
            case t.Ranked() | t.Middle():
                return f"{be} {self.definite(items, which)}"
            case t.Or(parts) if set(parts) == {nth(1), nth(-1)} and items == t.Pieces(items.which):
                return f"{be} at an end"
            case t.GroupEnd(last):
                return f"{be} {'last' if last else 'first'} in {'their groups' if plural else 'its group'}"
            case t.Half(second):
                return f"{be} strictly in the {'second' if second else 'first'} half"
            case t.Inside(groups):
                return f"{be} in {_a(self.inner(groups, False))}"
            case t.Related(where, t.And(()), None, t.SOME, also=None) if where == "elsewhere":
                only = "are" if plural else "is"
                return f"{only}{' not' * (not denied)} the only {self.inner(replace(items, which=t.ANY), False)}"
            case t.Related("elsewhere", others, None, t.ZERO, also=t.Also(where, True)) if not denied:
                return f"{be} {self.placed(where)} every other {self.inner(t.Pieces(others), False)}"
            case t.Related("elsewhere", others, None, t.SOME, also=t.Also(where, True)) if denied:
                return self.verb(replace(which, times=t.ZERO), items, plural)
            case t.Related(like=None, times=t.ZERO):
                return self.verb(replace(which, times=t.SOME), items, plural, not denied)
            case t.Related("anywhere", t.And(()), t.Like(trait, "=", 0)) if how_often(which, items):
                of = "of " * (trait != "piece" or plural or not self.alphabet)
                return f"{be} {of}{_a(self.trait(trait, items, False))} that appears {how_often(which, items)}"
            case t.Related():
                return f"{be} {self.related(which, items)}"
            case t.Or(()):
                return self.verb(t.ANY, items, plural, not denied)
        head, rest = self.head(replace(items, which=which), plural)
        if rest == t.ANY:
            if not self.alphabet and isinstance(which, t.Kind) and not self.is_noun(which.values):
                said = f"{be} {self.adjective(which.values)}"
                owner = self.world.owners[which.values[0]]
                # But "a top piece", and "a two/three card".
                if (len(which.values) > 1 and which.values in self.world.names) or not (
                    owner.are_nouns or owner.worked_out
                ):
                    return said.replace("is non-", "is not ").replace("are non-", "are not ")
            return f"{be} {head if plural else _a(head)}"
        if denied or not isinstance(which, t.And | t.Or):
            noun = self.inner(replace(items, which=which), plural)
            return f"{be} {noun if plural else _a(noun)}"
        joiner = " and " if isinstance(which, t.And) else " or "
        return f"({joiner.join(self.verb(part, items, plural) for part in which.parts)})"

    def related(self, related: t.Related, items: t.Items) -> str:
        where, like, others = related.where, related.like, replace(items, which=related.others)
        noun = self.inner(others, _plural(related.times))
        if related.also or (like and where not in t.PLACES):
            return self.linked(related)
        if like is None:
            target = _a(noun) if related.times == t.SOME else f"{_amount(related.times)} {noun}"
            if related.times == t.SOME and is_single(related.others) and not isinstance(related.others, t.And):
                target = self.definite(items, related.others)
            row = self.spelt_row(related.others, where in ("next", "later"))
            if len(row) > 1 and related.times == t.SOME and where in ("next", "later", "previous", "earlier"):
                target = self.quoted(row)
            if where not in t.PLACES and (related.others, related.times) == (t.ANY, t.SOME):
                target = f"another {noun}"
            if related.steps > 1:
                return f"{spelt(related.steps)} places {'before' if where == 'next' else 'after'} {target}"
            return f"{self.placed(where)} {target}"
        if (related.times, where, like.plus) == (t.ZERO, "elsewhere", 0):
            kinds = [part for part in conjuncts(items.which) if isinstance(part, t.Kind)]
            every = "every" if both(*kinds, related.others) == t.NONE else "every other"
            like, target = t.Like(like.trait, OPPOSITE[like.op]), f"{every} {self.inner(others, False)}"
        elif related.times == t.SOME and where in _OTHER:
            target = f"{_OTHER[where]} {self.inner(replace(items, which=t.ANY), False)}"
            if related.steps > 1:
                way = "later" if where == "next" else "earlier"
                target = f"the {self.piece} {spelt(related.steps)} places {way}"
            if related.others != t.ANY:
                target += f" (which {self.verb(related.others, items, False)})"
        elif (related.times, where) == (t.SOME, "anywhere") and len(conjuncts(related.others)) == 1 == is_single(
            related.others
        ):
            target = self.definite(items, related.others)
        elif (related.times, where, related.others) == (t.SOME, "elsewhere", t.ANY) and isinstance(items, t.Pieces):
            target = f"another {noun}"
        else:
            scope = {"anywhere": "", "next": "directly following ", "previous": "directly preceding "} | _SCOPE
            target = f"{_amount(related.times)} {scope.get(where, where + ' ')}{noun}"
            target += " (itself included)" * (where == "anywhere")
        return f"{self.likeness(like, items)} {target}"

    def placed(self, where: t.Where) -> str:
        return _PLACED.get(where) or self.world.relations[where].said

    def linked(self, related: t.Related) -> str:
        """In a relation that the world declares, and in another way too: "on top of a smaller piece"."""
        where, like, also, many = related.where, related.like, related.also, _plural(related.times)
        noun = self.inner(t.Pieces(related.others), many)
        if like and not also and related.times == t.SOME and not like.plus and "(" not in noun:
            name, words = self.trait(like.trait, t.Pieces(), False), self.comparatives(like.trait, t.Pieces())
            if like.op in ("=", "!=") and like.trait != "piece":
                return f"{self.placed(where)} {_a(noun)} of {'the same' if like.op == '=' else 'a different'} {name}"
            if like.op in ("<", ">") and words:
                return f"{self.placed(where)} {_a(words[like.op == '<'] + ' ' + noun)}"
        target = _a(noun) if related.times == t.SOME else f"{_amount(related.times)} {noun}"
        if like and not also:
            if related.times == t.ZERO and not like.plus:
                like, target = t.Like(like.trait, OPPOSITE[like.op]), f"every {noun}"
            return f"{self.likeness(like, t.Pieces())} {target} that it is {self.placed(where)}"
        assert also
        target += f" that it is {'not ' * also.denied}{self.placed(also.where)}"
        return f"{self.placed(where)} {target}" + (f" and is {self.likeness(like, t.Pieces())}" if like else "")

    def comparatives(self, trait: t.Trait, items: t.Items) -> tuple[str, str] | None:
        """The words for less of it, and for more."""
        if isinstance(items, t.Groups):
            scale = self.world.groupings[items.by].scale if items.by else ("shorter", "longer")
            return (own_word(scale[0]), own_word(scale[1])) if trait == "length" else None
        attribute = self.world.attribute(trait)
        if attribute and attribute.scale and len(attribute.kinds) > 2:
            return own_word(attribute.scale.less), own_word(attribute.scale.more)
        return None

    def likeness(self, like: t.Like, items: t.Items) -> str:
        name = self.trait(like.trait, items, False)
        plain = like.trait == "piece" and isinstance(items, t.Pieces)
        if like.plus:
            way = "higher" if like.plus > 0 else "lower"
            return f"exactly {spelt(abs(like.plus))} {way} in {'value' if plain else name} than"
        if like.op in ("=", "!="):
            if plain:
                return "the same as" if like.op == "=" else "different from"
            return f"the same {name} as" if like.op == "=" else f"a different {name} from"
        words = self.comparatives(like.trait, items) or (f"lower in {name}", f"higher in {name}")
        less, more = (f"{word} than" for word in words)
        return {"<": less, ">": more, "<=": f"no {more}", ">=": f"no {less}"}[like.op]
