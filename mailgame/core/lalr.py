"""Lark's LALR parsers, with their tables kept in our cache, since Lark's own uses pickle."""

import zlib
from pathlib import Path
from typing import Any

import lark
import msgspec
from lark.grammar import Rule
from lark.lexer import TerminalDef

from mailgame.core.cache import prepared


def lalr_parser(path: Path, transformer: lark.Transformer[Any, Any] | None = None, lexer: str = "auto") -> lark.Lark:
    grammar = path.read_text(encoding="utf-8")

    def tables() -> Any:
        # With interegular installed, Lark spends most of its time looking for clashes that it would only log.
        had, lark.lexer.has_interegular = lark.lexer.has_interegular, False
        try:
            built = lark.Lark(grammar, parser="lalr", lexer=lexer)
        finally:
            lark.lexer.has_interegular = had
        return msgspec.to_builtins(built.memo_serialize([TerminalDef, Rule]), enc_hook=str)

    name = f"grammar-{path.stem}-{zlib.crc32(bytes(path)):x}"
    data, memo = prepared(name, tables, grammar, lexer, lark.__version__)
    data["options"]["transformer"] = transformer
    return lark.Lark.load({"data": data, "memo": memo})
