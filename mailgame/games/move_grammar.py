"""A game's Lark grammar, as a function from a line to a move."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from mailgame.core.resources import GRAMMARS

if TYPE_CHECKING:
    from lark import Lark, Token, Transformer, Tree  # noqa: F401 (Tree is named in a string)

Move = TypeVar("Move")


class MoveGrammar(Generic[Move]):
    """Lark compiles it at first use. The transformer builds the move, and may raise IllegalMove."""

    def __init__(self, path: Path, transformer: "Transformer[Any, Any] | None") -> None:
        self.path = path
        self._transformer = transformer

    @cached_property
    def _parser(self) -> "Lark":
        from mailgame.core.lalr import lalr_parser

        return lalr_parser(self.path, self._transformer)

    def parse(self, text: str) -> Move | None:
        from lark import UnexpectedInput

        try:
            return cast(Move, self._parser.parse(text))
        except UnexpectedInput:
            return None


class FlatGrammar(MoveGrammar["Tree[Token]"]):
    """A built-in game's, which needs no transformer."""

    def __init__(self, name: str) -> None:
        super().__init__(GRAMMARS / f"{name}.lark", None)

    @lru_cache(maxsize=1024)  # noqa: B019 (a grammar lasts as long as the process, and a line is tried many times)
    def read(self, text: str) -> tuple[str, tuple["Token", ...]]:
        """The name of the line's rule, and its tokens. Both are empty if it fits none."""
        tree = self.parse(text)
        return (tree.data, tuple(tree.scan_values(lambda token: token is not None))) if tree else ("", ())
