"""Walks Python's tree for an expression. What has no case here is not notation."""

import ast
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.notation import operators as o
from mailgame.laws.notation import terms
from mailgame.laws.notation.names import names_in
from mailgame.laws.notation.regexes import Regex
from mailgame.laws.notation.terms import GROUP, INDEX, Item, Row, Tie, Unreadable, is_claim, need

_SIGNS: dict[type, Any] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_SIGNS |= {ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.Is: "=", ast.IsNot: "!="}
_SIGNS |= {ast.Eq: "=", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_LOOPS = {"all": "all", "every": "all", "any": "any", "some": "any", "none": "none", "sum": "sum", "count": "sum"}
_HALF = o.arithmetic("//", t.LENGTH, 2)


class Translator:
    """`otherwise` names the doubts to settle the less likely way, and `doubts` gathers those that came up."""

    def __init__(self, world: str, otherwise: frozenset[str]) -> None:
        self.names, self.otherwise, self.doubts = names_in(world), otherwise, set[str]()
        self._bound: dict[str, Any] = {}
        self._reach: dict[int, set[int]] = {}  # the offsets at which each index has been used
        self._steps = self._depth = 0

    def _doubt(self, name: str) -> bool:
        self.doubts.add(name)
        return name in self.otherwise

    def value(self, node: ast.expr, bindings: dict[str, Any] | None = None) -> Any:
        self._steps, self._depth, outer = self._steps + 1, self._depth + 1, self._bound
        need(self._steps < 2000 and self._depth < 40)
        self._bound = outer | (bindings or {})
        value = self._value(node)
        self._depth, self._bound = self._depth - 1, outer
        need(abs(value) < 2**22 if isinstance(value, int) else not any(islice(t.walk(value), 500, None)))
        return value

    def _truth(self, value: Any, bindings: dict[str, Any] | None = None) -> Any:
        piece = (self._bound | (bindings or {})).get("piece")
        if piece and isinstance(value, frozenset):
            return o.member(piece, value)
        return o.compare("=", piece, value) if piece and isinstance(value, str) else o.truth(value)

    def _claim(self, node: ast.expr, bindings: dict[str, Any] | None = None) -> Any:
        return self._truth(self.value(node, bindings), bindings)

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(float() as decimal) if decimal < 100 and round(decimal, 2) == decimal:
                return o.Ratio(*Fraction(str(decimal)).as_integer_ratio())
            case ast.Constant(int() | str() as constant):
                return constant
            case ast.Name(name):
                return self._bound[name] if name in self._bound else self.names.value(name)
            case ast.Tuple(members) | ast.List(members) | ast.Set(members):
                return (frozenset if isinstance(node, ast.Set) else tuple)(map(self.value, members))
            case ast.BoolOp(op, parts):
                # In `s[0] or s[1] == 0` and `color != red or blue`, the comparison may be meant for both.
                values = list(map(self.value, parts))
                need(len(set(map(_sort, values))) == 1)
                conjunction = isinstance(op, ast.And) != ("and or" in self.otherwise)
                return (a.both if conjunction else a.either)(*map(self._truth, values))
            case ast.UnaryOp(ast.Not(), inner) | ast.UnaryOp(ast.UAdd(), ast.UnaryOp(ast.Invert(), inner)):
                return a.negate(self._claim(inner))
            case ast.UnaryOp(ast.USub(), inner):
                return o.arithmetic("-", 0, self.value(inner))
            case ast.BinOp(left, op, right) if type(op) in _SIGNS:
                return o.arithmetic(_SIGNS[type(op)], self.value(left), self.value(right))
            case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]):
                subject = self.value(left)
                claim = self.names.call("contains", self.value(right), subject)
                return claim if isinstance(op, ast.In) else o.denied(subject, claim)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Name(name)]) if name not in self._bound:
                subject = self.value(left)
                claim = subject if name == "none" and isinstance(left, ast.Call) else self.names.call(name, subject)
                need(isinstance(claim, t.Node) and is_claim(claim))
                return claim if isinstance(op, ast.Is) != (name == "none") else o.denied(subject, claim)
            case ast.Compare(left, ops, rights) if all(type(op) in _SIGNS for op in ops):
                pairs = pairwise(map(self.value, [left, *rights]))
                return a.both(*(o.compare(_SIGNS[type(op)], *pair) for op, pair in zip(ops, pairs, strict=True)))
            case ast.IfExp(ast.Name("_implies"), test, ast.IfExp(ast.Name("_otherwise"), then, otherwise)):
                return self._value(ast.IfExp(test, then, otherwise))
            case ast.IfExp(ast.Name("_implies" | "_iff" | "_xor" as how), left, right):
                return terms.joined(how[1:].replace("implies", "if"), self._claim(left), self._claim(right))
            case ast.IfExp(test, then, otherwise):
                condition, yes, no = map(self._claim, (test, then, otherwise))
                return a.either(a.both(condition, yes), a.both(a.negate(condition), no))
            case ast.Subscript(whole, at):
                return self._subscript(self.names.row(self.value(whole)), at)
            case ast.ListComp(body, loops) | ast.GeneratorExp(body, loops) | ast.SetComp(body, loops):
                return self.names.call(
                    "set" if isinstance(node, ast.SetComp) else "list", self._loop("map", body, *loops)
                )
            case ast.Call(ast.Name("_regex"), [ast.Constant(str() as text)]):
                return Regex(text, "search")
            case ast.Call(ast.Name("sorted"), [row], [ast.keyword("reverse", ast.Constant(True))]):
                return replace(self.names.call("sorted", self.value(row)), form="descending")
            case ast.Call(ast.Name("max"), [row], [ast.keyword("default", ast.Constant(0))]):
                return self.names.call("max", self.value(row))
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("re"), name), arguments, []):
                return self._call(name, arguments)
            case ast.Call(ast.Attribute(whole, name), arguments, []):
                return self._call(name, [whole, *arguments])
            case ast.Attribute(whole, name):
                return self.names.call(name, self.value(whole))
        raise Unreadable

    def _subscript(self, row: Row, node: ast.expr) -> Any:
        if isinstance(node, ast.Slice):
            bounds: list[Any] = [part and self.value(part) for part in (node.lower, node.upper, node.step)]
            if bounds in ([None, _HALF, None], [_HALF, None, None]) and row == self.names.whole:
                return o.narrowed(row, t.Half() if bounds[1] else t.Not(t.Half()))
            need(all(bound is None or type(bound) is int for bound in bounds))
            return o.sliced(row, *bounds)
        at = self.value(node)
        if type(at) is int or at == t.Arithmetic("-", t.Count(row.items), 1):
            return o.element(row, at if type(at) is int else -1)
        need(isinstance(at, Item) and at.trait.name == "position" and at.line == row.items and o.is_whole(row))
        offset = at.trait.results[0]
        need(at.trait.results == tuple(each + offset for each in terms.COUNTS))
        self._reach[at.variable].add(offset)
        return Item(at.line, row.trait, at.variable, offset)

    def _call(self, name: str, arguments: list[ast.expr]) -> Any:
        match arguments:
            case [ast.GeneratorExp(body, loops) | ast.ListComp(body, loops)] if name in _LOOPS:
                return self._loop(_LOOPS[name], body, *loops)
            case [ast.Name() as function, source] if name == "map":
                return self._loop("map", ast.Call(function, [ast.Name("_each")], []), _for("_each", source))
            case [ast.Lambda(given, body), source] | [source, ast.Lambda(given, body)] if len(given.args) == 1:
                need(name in (*_LOOPS, "map", "filter") and name != "sum" and not given.defaults)
                target = given.args[0].arg
                if name == "filter":
                    return self._loop("map", ast.Name(target), _for(target, source, body))
                return self._loop(_LOOPS.get(name, name), body, _for(target, source))
            case [ast.Compare() | ast.BoolOp() | ast.UnaryOp() as body] if name in _LOOPS and self.names.traits:
                # `count(not red)` and `any(p.size == 3)` take their piece for granted.
                return self._loop(_LOOPS[name], body, _for("piece", ast.Name("_unsaid")))
        values = list(map(self.value, arguments))
        if name == "range":
            need(0 < len(values) < 3 and all(type(each) is int and abs(each) < 100 for each in values))
            return tuple(range(*values))
        if name == "_pair":  # two variables may be meant as two different items
            return Tie(values[0].variable, values[1].variable, "elsewhere") if self._doubt(name) else t.ANY
        return self.names.call(name, *values)

    def _loop(self, how: str, body: ast.expr, loop: ast.comprehension, *inner: ast.comprehension) -> Any:
        names = [getattr(each, "id", "") for each in getattr(loop.target, "elts", [loop.target])]
        need(names and all(names) and not loop.is_async and not (inner and how in ("map", "sum")))
        if inner:
            body = ast.Call(ast.Name("all" if how == "all" else "any"), [ast.GeneratorExp(body, list(inner))], [])
        if isinstance(loop.iter, ast.Constant | ast.List | ast.Tuple):
            need(how in ("all", "any") and not loop.ifs and not names[1:])
            need(isinstance(of := self.value(loop.iter), str | tuple))
            return (a.both if how == "all" else a.either)(*(self._claim(body, {names[0]: each}) for each in of))
        variable = self._steps = self._steps + 1
        reach = self._reach[variable] = {0}
        row, items, room = self._source(loop.iter, variable, names[0])
        need(len(names) == len(items))
        bindings: dict[str, Any] = dict(zip(names, items, strict=True))
        if names == ["piece"] and row.trait == self.names.whole.trait:
            bindings = {x: replace(items[0], trait=trait) for x, trait in self.names.traits.items()} | bindings
            bindings.setdefault("p", self._bound.get("p", items[0]))
        condition, result = a.both(*(self._claim(each, bindings) for each in loop.ifs)), self.value(body, bindings)
        if room is None:
            # With no range given, an index goes as far as it safely can. Or else what is asked for must be there.
            implies = isinstance(body, ast.IfExp) and reach != {0}
            room = (0, 0) if implies and self._doubt("reach") else (min(reach), max(reach))
        else:
            # In Python, s[i - 1] wraps round and s[i + 1] may be an error.
            need(room[0] <= min(reach) and max(reach) <= room[1])
        row = replace(
            row, items=a.narrow(row.items, a.both(*(terms.fact(Item(row.items, GROUP, 1, x)).which for x in room)))
        )
        if how == "map" or (how == "sum" and isinstance(result, Item)):
            need(isinstance(result, Item) and (result.variable, result.offset) == (variable, 0))
            need(not isinstance(result.trait.measure, t.GroupEnd))
            form = "rough" if row.form not in ("", "noun", "values") and result.trait != row.trait else row.form
            row = o.narrowed(replace(row, trait=result.trait, form=form), terms.which_of(condition, variable))
            return row if how == "map" else self.names.call("sum", row)
        ones = how == "sum" and result == 1
        claim = t.ANY if ones else self._truth(result, bindings)
        # In "for each run r: length > 2", the length was surely meant to be the run's.
        is_countable = is_claim(result) or isinstance(result, str | frozenset)
        need(row.form != "rough" and (ones or (terms.is_open(claim) and (how != "sum" or is_countable))))
        formula = a.both(condition, a.negate(claim) if how == "all" else claim)
        if how == "sum" or row.within:
            count = o.size(o.narrowed(row, terms.which_of(formula, variable)))
            return count if how == "sum" else o.compare(">" if how == "any" else "=", count, 0)
        some = terms.exists(variable, row.items, formula)
        return some if how == "any" else a.negate(some)

    def _source(self, node: ast.expr, variable: int, name: str) -> tuple[Row, list[Item], tuple[int, int] | None]:
        """What a loop runs over, what its names stand for, and how many items there must be to either side."""
        function, given = "", [node]
        match node:
            case ast.Name("_unsaid"):
                row = Row(t.Groups(), GROUP) if name in ("g", "r") else self.names.whole
                return row, [Item(row.items, INDEX if name in ("i", "j", "k") else row.trait, variable)], None
            case ast.Call(ast.Name("range" | "zip" | "enumerate" as function), [_, *_] as given, []):
                pass
        values = list(map(self.value, given))
        match function, [0, *values][len(values) > 1 :]:
            case "range", [int(start), t.Count(line) | t.Arithmetic("-", t.Count(line), int()) as stop]:
                spare = getattr(stop, "right", 0)
                need(line.which == t.ANY and min(start, spare) >= 0)
                return Row(line, INDEX), [Item(line, INDEX, variable)], (-start, spare)
        row = self.names.row(values[0])
        # `vowels` and `colours` may be those of the experiment, or all that there are.
        doubtful = getattr(row.items.which, "values", ())[1:] or (row.form == "values" and not row.trait.codes)
        need(not doubtful or function or isinstance(node, ast.ListComp))
        item = Item(replace(row.items, which=t.ANY), row.trait, variable)
        need(not function or (o.is_whole(row) and function != "range" and (function == "zip") == bool(values[1:])))
        need(all(each == o.sliced(row, at, None) for at, each in enumerate(values[1:], 1)))
        items = [replace(item, offset=at) for at in range(len(values))]
        return row, [replace(item, trait=INDEX), item] if function == "enumerate" else items, (0, len(values) - 1)


def _for(name: str, source: ast.expr, *conditions: ast.expr) -> ast.comprehension:
    return ast.comprehension(ast.Name(name), source, list(conditions), 0)


def _sort(value: Any) -> type:
    return bool if is_claim(value) or isinstance(value, Row) else str if type(value) is frozenset else type(value)
