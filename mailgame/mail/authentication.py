"""Whether the receiving mail server vouches for a mail's From (RFC 8601).

A sender can write any header, but only below those that the server adds. So one header decides: the topmost that
has a DMARC, DKIM or SPF verdict.
"""

import re

from mailgame.core.config import Authserv
from mailgame.core.patterns import lazy
from mailgame.mail.charsets import one_line
from mailgame.mail.letter import AuthResults, Check, Letter
from mailgame.mail.mime import Part

MICROSOFT = "microsoft"
"""Stands for the server's name, which Microsoft leaves out."""

_DOMAIN_PROPERTIES = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom",)}
_MAX_HEADERS = 20
_PIECE = lazy(r'(?:\\.?|[^\\"()]++)++|["()]')


def vouched(letter: Letter, authserv: Authserv) -> bool:
    domain = letter.sender.rpartition("@")[2]
    passes = [check for check in _trusted_verdicts(letter, authserv) if check.result == "pass"]
    return bool(domain) and any(_aligned(check.domain, domain) for check in passes) and not disowned(letter, authserv)


def disowned(letter: Letter, authserv: Authserv) -> bool:
    """Whether the server reports that the mail failed the DMARC check of its From, or a list has dodged that check."""
    if letter.sender_is_hearsay:
        return bool(trusted_names(authserv))
    return any((check.method, check.result) == ("dmarc", "fail") for check in _trusted_verdicts(letter, authserv))


def deciding_results(letter: Letter) -> AuthResults | None:
    """The header that decides, if its server is trusted."""
    for header in letter.auth_results:
        if header.hop != letter.auth_results[0].hop or not header.checks:
            break
        # Fastmail and iCloud put other checks first, in headers of their own.
        if any(check.method in _DOMAIN_PROPERTIES for check in header.checks):
            return header
    return None


def trusted_names(authserv: Authserv) -> list[str]:
    """Exactly these: a server removes only the forged headers that bear its own name (RFC 8601, section 5)."""
    names = [authserv] if isinstance(authserv, str) else authserv or ()
    return [name.strip().lower() for name in names if name.strip()]


def _trusted_verdicts(letter: Letter, authserv: Authserv) -> list[Check]:
    header = deciding_results(letter)
    if header is None or header.server not in trusted_names(authserv):
        return []
    return [check for check in header.checks if check.method in _DOMAIN_PROPERTIES]


def read_auth_results(root: Part) -> tuple[AuthResults, ...]:
    hops, hop = [], 0
    for name, _ in root.fields:
        hop += name == "received"
        if name == "authentication-results":
            hops.append(hop)
    return tuple(map(_parse, root.headers("authentication-results")[:_MAX_HEADERS], hops))


def _parse(value: str, hop: int) -> AuthResults:
    if (text := _plain(one_line(value).lower())) is None:
        return AuthResults("", hop=hop)
    clauses = [clause.split() for clause in re.sub(" ?= ?", "=", one_line(text)).split(";")]
    server = clauses[0][0] if clauses[0] else ""
    if "=" in server or server == "mx.microsoft.com":
        server = MICROSOFT
    return AuthResults(server, tuple(_check(words) for words in clauses if words and "=" in words[0]), hop)


def _plain(value: str) -> str | None:
    """Without comments and quotes, or None if one is left open. The `email` package cannot read this header."""
    kept, depth, is_quoted = [], 0, False
    for piece in _PIECE.findall(value):
        if depth or (piece == "(" and not is_quoted):
            depth += (piece == "(") - (piece == ")")
            kept.append(" ")
        elif piece == '"':
            is_quoted = not is_quoted
        else:
            # The sender chooses some quoted text, so it may be a value but never syntax.
            kept.append(re.sub(r"[^\w.@-]", "_", piece) if is_quoted else piece)
    return None if depth or is_quoted else "".join(kept)


def _check(words: list[str]) -> Check:
    method, _, result = words[0].partition("=")
    method = method.partition("/")[0]
    properties = dict(word.split("=", 1) for word in reversed(words[1:]) if "=" in word)
    identity = next((properties[name] for name in _DOMAIN_PROPERTIES.get(method, ()) if name in properties), "")
    return Check(method, result, identity.rpartition("@")[2])


def _aligned(checked: str, domain: str) -> bool:
    """Stricter than DMARC's relaxed mode: without the public suffix list, sister domains cannot be told apart."""
    return checked == domain or ("." in checked and (_within(domain, checked) or _within(checked, domain)))


def _within(name: str, domain: str) -> bool:
    return name == domain or ("." in domain and name.endswith("." + domain))
