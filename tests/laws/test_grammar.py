"""grammars/laws.lark is Lark's notation, and fits the functions that give it meaning."""

import inspect
import re
from collections import Counter
from pathlib import Path

from lark.load_grammar import load_grammar

from mailgame.core.resources import GRAMMARS
from mailgame.laws import WORLDS
from mailgame.laws.english.grammar import expand, grammar
from mailgame.laws.english.meanings import CONSTANTS, MODULES, meaning

SOURCE = (GRAMMARS / "laws.lark").read_text(encoding="utf-8")


def test_lark_finds_the_same_rules():
    def outline(name, symbols, alias):
        return name, tuple(symbol if symbol[0].islower() else "terminal" for symbol in symbols), alias

    _, rules, _ = load_grammar(SOURCE, "laws.lark", [], False)[0].compile(["start"], set())
    theirs = {outline(str(rule.origin.name), [each.name for each in rule.expansion], rule.alias) for rule in rules}
    assert {outline(*rule) for rule in grammar().rules} == theirs


def test_phrases_are_all_that_their_pattern_matches():
    pattern = r"(a|the) bits? (of (it|them) )?\+"
    assert len(set(expand(pattern))) == 12
    assert all(re.fullmatch(pattern, phrase) for phrase in expand(pattern))


def test_every_rule_hands_its_meaning_the_right_number_of_values():
    declared = " ".join(re.findall(r"%declare (.*)", SOURCE)).split()
    valued, size = {name for name in declared if name[0] != "_"}, 0
    while size < (size := len(valued)):
        valued |= {name for name, symbols, alias in grammar().rules if alias or valued.intersection(symbols)}
    for name, symbols, alias in grammar().rules:
        values = [symbol for symbol in symbols if symbol in valued]
        if alias is None:
            assert len(values) == (name in valued), (name, symbols)
        else:
            inspect.signature(meaning(alias).function).bind(*meaning(alias).constants, *values)


def test_every_constant_is_the_meaning_of_some_rule():
    named = {word for rule in grammar().rules for word in (rule.meaning or "").removeprefix("as_").split("__")}
    assert CONSTANTS.keys() - named == set()


def test_no_two_meanings_share_a_name():
    defined = [
        name
        for module in MODULES
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and name[0] != "_"
    ]
    assert [name for name, count in Counter(defined).items() if count > 1] == []


def test_the_grammar_and_its_meanings_name_no_world():
    sources = [SOURCE, *(Path(module.__file__).read_text(encoding="utf-8") for module in MODULES)]
    assert not [name for name in WORLDS for source in sources if f'"{name}"' in source]
