"""What `init` knows of the big mail providers. docs/configuration.md says where each figure comes from."""

from fnmatch import fnmatch
from typing import NamedTuple


class Provider(NamedTuple):
    domains: tuple[str, ...]
    """Shell patterns for the domains of its own addresses."""
    imap_host: str
    smtp_host: str
    smtp_port: int
    daily_limit: int
    login: str
    """What the operator must do to get a password."""
    per_minute: int | None = None
    xoauth2: bool = False
    plus_addressing: bool = True
    own_domain_limit: int | None = None
    """The daily limit of an address at one of `domains`, where that is lower than at a customer's own domain."""

    def hosts(self, address: str) -> bool:
        return any(fnmatch(address.lower().partition("@")[2], domain) for domain in self.domains)

    def daily_limit_of(self, address: str) -> int:
        return self.own_domain_limit if self.own_domain_limit and self.hosts(address) else self.daily_limit


_TOKEN = "Microsoft takes only OAuth tokens: you need a command that prints a fresh one, from a tool such as oama."

PROVIDERS = {
    "gmail": Provider(
        ("gmail.com", "googlemail.com"),
        "imap.gmail.com",
        "smtp.gmail.com",
        465,
        500,
        "Gmail needs an app password: turn on 2-Step Verification, then go to myaccount.google.com/apppasswords.",
    ),
    "fastmail": Provider(
        ("fastmail.*",),
        "imap.fastmail.com",
        "smtp.fastmail.com",
        465,
        2000,
        "Fastmail needs an app password, made under Settings, Privacy & Security.",
    ),
    "icloud": Provider(
        ("icloud.com", "me.com", "mac.com"),
        "imap.mail.me.com",
        "smtp.mail.me.com",
        587,
        1000,
        "iCloud needs an app-specific password, made in your Apple Account under Sign-In and Security.",
    ),
    "yahoo": Provider(
        ("yahoo.*", "ymail.com", "rocketmail.com"),
        "imap.mail.yahoo.com",
        "smtp.mail.yahoo.com",
        465,
        200,
        "Yahoo needs an app password, made on the account's security page.",
        plus_addressing=False,
    ),
    "outlook": Provider(
        ("outlook.*", "hotmail.*", "live.com", "live.co.uk", "msn.com"),
        "outlook.office365.com",
        "smtp-mail.outlook.com",
        587,
        300,
        f"{_TOKEN} Turn on IMAP in the mailbox's settings.",
        per_minute=30,
        xoauth2=True,
    ),
    "microsoft": Provider(
        ("*.onmicrosoft.com",),
        "outlook.office365.com",
        "smtp.office365.com",
        587,
        10_000,
        f"{_TOKEN} An admin must turn on Authenticated SMTP for the mailbox.",
        per_minute=30,
        xoauth2=True,
        own_domain_limit=100,
    ),
}
