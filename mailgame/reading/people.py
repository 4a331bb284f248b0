"""Addresses, as people type them and as mail clients paste them."""

import re
from collections.abc import Sequence

from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.reading.intents import Person
from mailgame.reading.manners import looks_like_name
from mailgame.reading.small_words import SMALL_WORDS, any_of, listed

LONGEST_NAME = 60
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ADDRESS = lazy(rf"\w[\w%+'=~&/$#!*^-]*(?:\.[\w%+'=~&/$#!*^-]+)*@(?:{_LABEL}\.)+(?![0-9]+\Z){_LABEL}", re.A)
_IN_PROSE = lazy(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
_PIECE = lazy(r'"[^"]{0,200}"|<[^<>]{0,300}>|[,;&]|[^\s,;<]+')
_NAME_AFTER = lazy(r'(?<![^\s,;])([^\s,;<>@]{1,64}@[^\s,;<>]{1,254}) \(([^()@"]{1,60})\)')
_RELATION = lazy(
    r"\b(?:[Mm]y|[Oo]ur) [a-z-]{2,20}(?:,(?= [^\s@,]{1,64}@))? (?:at )?(?=(?:[A-Z]\w{1,30} )?<?[^\s@,]{1,64}@)"
)
_ADDRESS_IS = lazy(
    r"(?i)(?: ?[,;.])? (?:and )?(?:(?:his|her|whose) (?:e-?mail(?: address)?|address)(?: is)?|(?:s?he|who)(?:'s| is))"
    r"(?: at| on)? (?=<?[^\s@,]{1,64}@)"
)
_MAILBOX = r"(?:e-?mail(?: address| account)?|address|mailbox|inbox)"
_SHARED = (
    r"(?:(?:(?:we|who|they|all|both|and i) share|shares|sharing) (?:this|my|our|an?|one|the(?: same)?)"
    r"|(?:we|they|s?he|both|all|who) uses? (?:this|my|our)|(?:the )?same|(?:have|got) (?:only|just) (?:the |this )?one"
    rf"|(?:is|are|'s|'re|s?hes|both|all|also) (?:at|on) (?:this|my)) {_MAILBOX}\b"
)
_SAYS_SHARED = lazy(rf"(?i)\b{_SHARED}")
_DENIED = lazy(r"(?i)(?:\bnot|n.t|\bnever|\bif|\bunless)\b[^.!?,;\n]*\Z")
# A quoted name is matched first, and kept whole.
_REMARK = lazy(
    r'("[^"]{0,200}")'
    r"|(?i:[,;.]? (?:- )?\(?(?:(?:who|we|s?he|they|both|all|as|since|and|is|are|on|at|have|has|uses?)(?:'s|'re)? ){0,5}"
    rf"{_SHARED}(?: (?:as|with) (?:me|mine|us)| too)?\)?)"
    r"|,? \(?(?:who is |who's )?(?:my|our) [a-z -]{2,30}\)|(?<=\bme) \(\w+\)"
    r"|(?<=[a-z]), (?:who is |who's )(?:my|our) [a-z-]{2,20}(?=,|$)"
    r"|\b(?:[Mm]y|[Oo]ur) (?:(?:little|big|younger|older) )?(?!and )[a-z-]{2,20},? (?=[A-Z][a-z])"
    rf"|(?i:\b(?:my|our) (?={any_of('kin')}(?:$|,| and | & )))"
)
_JOINERS = (",", ";", "&", "and", "with", "+")


def parse_address(text: str) -> str:
    address = text.lower().rstrip(".").strip("<>()[]'\" ").removeprefix("mailto:").rstrip(".")
    local, _, domain = address.rpartition("@")
    if not domain.isascii() and len(domain) < 254:
        try:
            address = f"{local}@{domain.encode('idna').decode()}"
        except UnicodeError:
            raise Refusal(said("reading.bad_address", text=text)) from None
    if not local.isascii():
        raise Refusal(said("reading.foreign_address", text=text))
    if len(address) > 254 or len(local) > 64 or not _ADDRESS.fullmatch(address):
        raise Refusal(said("reading.bad_address", text=text))
    return address


def addresses_in(text: str) -> list[str]:
    return _IN_PROSE.findall(text)


def without_addresses(text: str) -> str:
    return _IN_PROSE.sub("", text)


def address_for(name: str, addresses: Sequence[str]) -> str | None:
    """The first that has the name in it, as walt.briggs@example.org has for Walt."""
    words = {*name.lower().split()}
    return next((each for each in addresses if words & {*re.findall("[a-z]+", each.lower().partition("@")[0])}), None)


def says_address_is_shared(text: str) -> bool:
    return any(not _DENIED.search(text[: found.start()][-60:]) for found in _SAYS_SHARED.finditer(text))


def without_remarks(text: str) -> str:
    """A list of people, less what is said about them: "my sister", "(my grandad)", "who shares my mailbox"."""
    return _REMARK.sub(lambda found: found[1] or "", _RELATION.sub("", _ADDRESS_IS.sub(" ", text)))


def has_only_names(text: str) -> bool:
    """Unlike "everyone to lunch"."""
    words = re.findall(r"[^\s,]+", re.sub(r'"[^"]*"|(?<!\S)\S+@\S+', "", without_remarks(f" {text}")))
    return all(word[0].isupper() or word in (*_JOINERS, "me") or word.title() in listed("kin") for word in words)


def spell_people(people: Sequence[Person]) -> str:
    """So that it reads back as the same people. Unquoted, "Ada, Emeka <ADDRESS>" is one person, surname first."""
    has_addresses = any(person.address for person in people)
    spelt = [str(p) if p.address or (p.name.isalpha() and not has_addresses) else p.quoted_name for p in people]
    if new_here := [at for at, person in enumerate(people) if person.is_housemate and not person.address]:
        spelt[new_here[-1]] += " (same address)"
    return ", ".join(spelt)


def parse_people(text: str, *, names_too: bool = False) -> tuple[Person, ...]:
    """A list such as `bob@example.org, "Day, Carol" <carol@example.org> and Tom`, each person once."""
    people: list[Person] = []
    name: list[str] = []

    def take_bare_names() -> None:
        for bare in filter(None, re.split(r"(?i) ?(?:[,;&]|\band\b) ?", " ".join(name))):
            bare = "me" if bare.lower() in ("i", "me", "myself") else bare
            if not (names_too and (bare == "me" or looks_like_name(bare.title()))):
                raise _no_address(name)
            people.append(Person("", bare))
        name.clear()

    text = without_remarks(f" {text}")
    pieces = _PIECE.findall(_NAME_AFTER.sub(r'"\2" <\1>', text))
    for piece, following in zip(pieces, [*pieces[1:], ","], strict=False):
        if piece[0] == '"' and name and name[-1] == ",":
            take_bare_names()
        if names_too and not name and re.fullmatch('"[^"@]{1,60}"', piece) and following.lower() in _JOINERS:
            people.append(Person("", piece[1:-1]))
        elif "@" in piece and not piece.startswith('"'):
            address = parse_address(piece)
            # Without brackets, the words before an address may be another player, or a half of the address.
            if name and piece[0] not in "<([" and name[-1].lower() in _JOINERS:
                take_bare_names()
            is_garbled = any(re.match('[^"]*[<>]', each) for each in name)
            if is_garbled or (name and piece[0] not in "<([" and not name[0][0].isupper()):
                raise _no_address(name)
            people.append(Person(address, _display_name(name)))
            name.clear()
        elif name and piece.lower() in ("and", "&", ";"):
            take_bare_names()
        elif name or piece.lower() not in _JOINERS:
            name.append(piece)
    take_bare_names()
    named = {person.address for person in people if person.name}
    return tuple(dict.fromkeys(person for person in people if person.name or person.address not in named))


def as_entry(row: str) -> str | None:
    """A spreadsheet's row as `"Name" <address>`, whichever column comes first. None if it is not plainly one."""
    if "<" in row:
        return row if "@" in row and row.endswith((">", ",", ";")) else None
    cells = [cell.strip('"') for cell in re.split(r"[\s,;|]+", row) if cell.strip('"')]
    addresses, words = [cell for cell in cells if "@" in cell], [cell for cell in cells if "@" not in cell]
    words = [word for word in words if not any(map(str.isdigit, word))]  # a row's number, or a class
    is_name = all(re.fullmatch(r"[\w'.-]+", word) and (word[0].isupper() or _is_particle(word)) for word in words)
    if len(addresses) != 1 or not is_name or "=" in row:
        return None
    return f'"{" ".join(words)}" <{addresses[0]}>,' if words else f"{addresses[0]},"


def _is_particle(word: str) -> bool:
    """As in "van der Berg" or "d'Arcy"."""
    return word not in SMALL_WORDS and (len(word) < 4 or not word.islower())


def is_column_heading(row: str) -> bool:
    words = set(re.findall(r"\w+", row.lower().replace("-", "")))
    return not words.isdisjoint(listed("address_headings")) and words.issubset(
        listed("address_headings", "other_headings")
    )


def _display_name(pieces: list[str]) -> str:
    name = " ".join(pieces).replace(" ,", ",").strip("\"' ,")
    return "" if "@" in name or len(name) > LONGEST_NAME else name


def _no_address(pieces: list[str]) -> Refusal:
    return Refusal(said("reading.no_address", text=" ".join(each for each in pieces if each.lower() not in _JOINERS)))


def mended_addresses(text: str) -> str | None:
    """The text with stray spaces, commas and doubled marks taken out of its addresses, if there were any."""
    mended = re.sub(r" ?@+ ?| ?[(\[]at[)\]] ?", "@", text)
    mended = re.sub(r"(@[\w-]{1,63})(?:,|\.\.+|\. | \.)(?=[a-zA-Z]{2,6}(?![\w@]))", r"\1.", mended)
    return mended if mended != text else None
