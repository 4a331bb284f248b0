"""The meanings that need no parts, by the names that the grammar gives them."""

from typing import Any, get_args

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.values import (
    NEVER,
    SUBJECT,
    Auxiliary,
    Clause,
    Noun,
    Predicate,
    Quantified,
    Relation,
    Remark,
    Share,
)

SAME = t.Like("piece", "=")
DIFFERENT = Relation(like=t.Like("piece", "!="), vague=True)
ENDS = a.either(a.nth(1), a.nth(-1))
ALONE = t.Inside(t.Groups(which=t.Holds(t.LENGTH, t.Range(1, 1))))
PRESENT = t.Is(SUBJECT, t.SOME)
_AN_END = Noun(t.Pieces(ENDS), place=True, size=2)
_REMARKS = (
    "ties_allowed no_ties inclusive overlaps repeats_count apart untouching zero_counts any_order or_both not_both"
    " if_any exactly in_order alphabet_values vice_versa somewhere repeats_are_one nowhere_else from_one"
    " no_wrapping"
    " backwards taken_back turned or_turned and_turned not_turned or_tied or_more no_more y_is_a_vowel"
)
CONSTANTS: dict[str, Any] = {
    # Joints. The loose ones bind less tightly than "and" and "or".
    **{"and": "and", "or": "or", "xor": "xor", "comma": ",", "but": "but", "stop": "."},
    **{"loose_and": ", and", "loose_or": ", or"},
    # Clauses
    **{"succeeds": True, "fails": False, "prefix": "prefix", "suffix": "suffix"},
    **{"always": Clause(t.ANY, "whole"), "never": Clause(t.NONE, "whole")},
    "palindromic": Clause(t.Shape("palindrome"), "whole"),
    **{name: Remark(name) for name in _REMARKS.split()},
    # Auxiliaries
    "plain": Auxiliary(),
    "must": Auxiliary("must"),
    "may": Auxiliary("may"),
    "not": Auxiliary(denies=True),
    "must_not": Auxiliary("must", denies=True),
    "ever": Auxiliary("must", always=True),
    "not_ever": NEVER,
    # Determiners and amounts
    **{name: name for name in ("a", "any", "single", "the", "every", "each", "all", "only", "another")},
    **{"some": t.SOME, "zero": t.ZERO, "several": t.Range(2, None), "half": Share("=", 1, 2), "most": Share(">", 1, 2)},
    **{"nought": 0, "one": 1, "two": 2, "three": 3, "four": 4, "even": t.EVEN, "odd": t.ODD},
    **{name.lower().replace(" ", "_"): t.Special(name) for name in get_args(t.SpecialName)},
    # Numbers
    **{"above": ">", "below": "<", "at_least": ">=", "at_most": "<=", "equal": "=", "unequal": "!="},
    **{"plus": "+", "minus": "-", "product": "*", **{op: op for op in ("mod", "gap", "gcd", "rising", "falling")}},
    **{"most_of": "most", "least_of": "least", "total_of": "total", "the_length": t.LENGTH},
    # Traits
    **{"size": Noun(trait="size"), "length": Noun(trait="length"), "piece": Noun(trait="piece")},
    **{"position_trait": Noun(trait="position"), "frequency": Noun(trait="frequency")},
    **{"longer": t.Like("length", ">"), "shorter": t.Like("length", "<")},
    "same": Relation(like=SAME, vague=True),
    "different": DIFFERENT,
    # Places. A rank counts from the end when it is negative, and 0 is the middle.
    **{"first": 1, "last": -1, "penultimate": -2, "antepenultimate": -3, "middle": 0},
    **{where: Relation(where) for where in t.PLACES},
    **{"before": Relation("later", vague=True), "after": Relation("earlier", vague=True)},
    "position": Noun(place=True),
    "positions": Noun(place=True, plural=True),
    **{"run": Noun(t.Groups()), "runs": Noun(t.Groups(), plural=True)},
    "start": Noun(t.Pieces(a.nth(1)), place=True),
    "end": Noun(t.Pieces(a.nth(-1)), place=True),
    "ends": replace(_AN_END, plural=True),
    "others": Noun(plural=True, where="elsewhere", elided=True),
    "neighbours": Noun(plural=True, mutual=Relation("beside")),
    **{"pronoun_it": "it", "pronoun_one": "one", "at_start": "start", "at_end": "end"},
    "either_end": Quantified("any", _AN_END),
    "neither_end": Quantified(t.ZERO, _AN_END),
    "one_end": Quantified("a", _AN_END),
    "each_end": Quantified("each", replace(_AN_END, plural=True)),
    "something_else": Quantified("a", Noun(where="elsewhere")),
    # Predicates
    **{name: Predicate("whole", t.Shape(name)) for name in get_args(t.ShapeName)},
    "first_in_group": Predicate("piece", t.GroupEnd()),
    "last_in_group": Predicate("piece", t.GroupEnd(last=True)),
    "alone": Predicate("piece", ALONE),
    "not_at_an_end": Predicate("piece", a.negate(ENDS)),
    "in_a_row": Predicate("mutual", Relation("beside")),
    "again_later": Predicate("piece", t.Related("later", like=SAME)),
    "again_earlier": Predicate("piece", t.Related("earlier", like=SAME)),
    "again_at_once": Predicate("running", t.Range(2, None)),
    "present": Predicate("times", PRESENT),
    "absent": Predicate("times", PRESENT, denied=True),
    "allowed": Predicate("times", PRESENT, mood="may"),
    # "Not required" bans nothing, and "only two are required" sets no limit.
    "required": Predicate("times", PRESENT, mood="must", hedged=True),
    "repeated": Predicate("times", t.Is(SUBJECT, t.Range(2, None))),
    "unique": Predicate("times", t.Is(SUBJECT, t.Range(0, 1))),
    "majority": Predicate("times", t.Compare(">", t.Arithmetic("*", 2, SUBJECT), t.LENGTH)),
    "minority": Predicate("times", t.Compare("<", t.Arithmetic("*", 2, SUBJECT), t.LENGTH)),
}


def constant(value: Any, *parts: object) -> Any:
    return value


def itself(value: Any) -> Any:
    return value
