"""Finding a domain's mail servers as Thunderbird does: by autoconfig pages, its own and those of its MX host."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit
from xml.etree import ElementTree

import dns.exception
import dns.resolver
from msgspec import Struct
from publicsuffixlist import PublicSuffixList

from mailgame.cli.providers import PROVIDERS
from mailgame.core.config_file import is_loopback, is_safe_url, usual_security
from mailgame.transport.web import request

PAGES = (
    "https://autoconfig.{domain}/mail/config-v1.1.xml",
    "https://{domain}/.well-known/autoconfig/mail/config-v1.1.xml",
    "https://autoconfig.thunderbird.net/v1.1/{domain}",
)
_TIMEOUT = 5.0
_SECURITY = {"SSL": "tls", "STARTTLS": "starttls", "PLAIN": "none"}
_public_suffixes = cache(PublicSuffixList)


class Endpoint(Struct):
    """A mail server. What is not known yet is empty."""

    host: str
    port: int
    security: str
    user: str = ""


class Found(NamedTuple):
    imap: Endpoint
    smtp: Endpoint
    source: str
    provider: str | None = None
    oauth: tuple[tuple[str, str], ...] = ()
    """Keys for [oauth]."""


def discover(address: str, pages: Sequence[str], name_server: tuple[str, int] | None) -> Found | None:
    domain = address.rpartition("@")[2]
    exchanger = _exchanger(domain, name_server)
    provider = next((name for name, known in PROVIDERS.items() if known.receives_at(exchanger)), None)
    # A school's web host often serves a page about mailboxes of its own, which get none of the mail.
    domains = [] if provider else [domain]
    # Never a bare `co.uk`, under which anyone could register `autoconfig`.
    suffixes = _public_suffixes()
    domains += filter(suffixes.is_private, (exchanger.partition(".")[2], suffixes.privatesuffix(exchanger) or ""))
    urls = dict.fromkeys(page.replace("{domain}", name) for name in domains for page in pages)
    with ThreadPoolExecutor(len(urls) or 1) as pool:
        found = next(filter(None, pool.map(lambda url: _read_page(url, address), urls)), None)
    if provider:
        source = f"where its mail goes (the MX host, {exchanger})"
        return (found or preset(provider, address))._replace(provider=provider, source=source)
    return found._replace(provider=provider_at(found.imap.host, found.smtp.host)) if found else None


def preset(provider: str, address: str) -> Found:
    known = PROVIDERS[provider]
    imap_user = address.partition("@")[0] if provider == "icloud" and known.hosts(address) else address
    smtp = Endpoint(known.smtp_host, known.smtp_port, usual_security(known.smtp_port), address)
    return Found(Endpoint(known.imap_host, 993, "tls", imap_user), smtp, "mailgame's own list", provider)


def provider_at(imap_host: str, smtp_host: str) -> str | None:
    hosts = imap_host.lower(), smtp_host.lower()
    return next((name for name, known in PROVIDERS.items() if (known.imap_host, known.smtp_host) == hosts), None)


def _exchanger(domain: str, name_server: tuple[str, int] | None) -> str:
    try:
        resolver = dns.resolver.Resolver(configure=name_server is None)
        if name_server:
            resolver.port = name_server[1]
            resolver.nameservers = [name_server[0]]
        best = min(resolver.resolve(f"{domain}.", "MX", lifetime=_TIMEOUT), key=lambda record: record.preference)
    except (dns.exception.DNSException, OSError):
        return ""
    name = str(best.exchange).rstrip(".").lower()
    return name if _is_host(name) else ""


def _read_page(url: str, address: str) -> Found | None:
    try:
        status, body = request(url, timeout=_TIMEOUT)
        page = ElementTree.fromstring(body.lstrip())
    except (OSError, ElementTree.ParseError, LookupError, ValueError):
        return None
    imap, smtp = (
        min(filter(None, (_endpoint(server, address) for server in page.iterfind(path))), key=_risk, default=None)
        for path in ("emailProvider/incomingServer[@type='imap']", "emailProvider/outgoingServer[@type='smtp']")
    )
    if not (status == 200 and imap and smtp):
        return None
    names = {"authorize_url": "authURL", "token_url": "tokenURL", "scope": "scope"}
    oauth = ((key, page.findtext(f"oAuth2/{name}", "").strip()) for key, name in names.items())
    usable = ((key, text) for key, text in oauth if is_safe_url(text) or (key == "scope" and text.isprintable()))
    return Found(imap, smtp, urlsplit(url).netloc, None, tuple(pair for pair in usable if pair[1]))


def _endpoint(server: ElementTree.Element, address: str) -> Endpoint | None:
    local, _, domain = address.rpartition("@")
    blanks = {"%EMAILADDRESS%": address, "%EMAILLOCALPART%": local, "%EMAILDOMAIN%": domain}
    host, port, kind, user = (
        re.sub("%[A-Z]+%", lambda blank: blanks.get(blank[0], ""), server.findtext(name, "").strip())
        for name in ("hostname", "port", "socketType", "username")
    )
    host, security = host.lower(), _SECURITY.get(kind.upper())
    is_safe = security != "none" or is_loopback(host)
    if not (security and is_safe and _is_host(host) and re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16):
        return None
    return Endpoint(host, int(port), security, user if user and user.isprintable() else address)


def _risk(endpoint: Endpoint) -> int:
    return list(_SECURITY.values()).index(endpoint.security)


def _is_host(name: str) -> bool:
    return re.fullmatch(r"(?:[a-z0-9-]{1,63}\.){0,20}[a-z0-9-]{1,63}", name) is not None
