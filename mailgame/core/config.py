"""The operator's settings. `config.example.toml` explains every key."""

from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Security: TypeAlias = Literal["tls", "starttls", "none"]
Port: TypeAlias = Annotated[int, Meta(ge=1, le=65535)]
Positive: TypeAlias = Annotated[int, Meta(ge=1)]
Authserv: TypeAlias = str | tuple[str, ...] | None


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the file."""


class ServerAccount(Section, frozen=True):
    """How to reach a mail server and log in."""

    host: str
    port: Port = 993
    security: Security = "tls"
    user: str | None = None
    password: str | None = None
    password_env: str | None = None
    password_command: str | tuple[str, ...] | None = None
    auth: Literal["password", "xoauth2"] = "password"
    ca_file: Path | None = None

    def __repr__(self) -> str:
        # A command line may hold a secret as well as the password may.
        return f"{type(self).__name__}({self.user!r} at {self.host}:{self.port}, {self.security})"

    @property
    def password_keys(self) -> list[str]:
        return [key for key in ("password", "password_env", "password_command") if getattr(self, key)]


class Imap(ServerAccount, frozen=True):
    folder: str = "INBOX"
    junk_folder: str | None = None
    """None finds it; "" leaves it alone."""
    authserv: Authserv = None


class Smtp(ServerAccount, frozen=True):
    port: Port = 465
    daily_limit: Positive | None = None
    per_minute: Positive | None = None


class OAuth(Section, frozen=True):
    """The sign-in of each account that has no password. `provider` fills in the addresses and the scope."""

    client_id: str
    client_secret: str | None = None
    provider: Literal["google", "microsoft"] | None = None
    tenant: str = "common"
    authorize_url: str = ""
    token_url: str = ""
    device_url: str = ""
    scope: str = ""
    ca_file: Path | None = None

    def __repr__(self) -> str:
        return f"OAuth({self.client_id!r} at {self.token_url})"


class Listen(Section, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8025
    protocol: Literal["smtp", "lmtp"] = "smtp"
    authserv: Authserv = None


class Deliver(Section, frozen=True):
    authserv: Authserv = None


class Policy(Section, frozen=True):
    trust_from: bool = False
    plus_addressing: bool = True
    allow: tuple[str, ...] = ()
    """Addresses and bare domains, in lower case. Empty lets everyone play."""


class Config(Section, frozen=True):
    address: str = "games@example.org"
    data_dir: Path = Path("data")
    name: str = "Mailgame"
    imap: Imap | None = None
    listen: Listen | None = Listen()
    """A file has a listener only if it has a [listen] table."""
    smtp: Smtp | None = None
    deliver: Deliver = Deliver()
    policy: Policy = Policy()
    keep_mail_days: Positive = 30
    templates: Path | None = None
    path: Path | None = None
    """The file that this came from; not a key."""
    oauth: OAuth | None = None
    site_url: str = ""
    """Where the folder that `mailgame site` writes is served."""
    daily_world: str = "bits"
