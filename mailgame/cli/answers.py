"""What `init` has been told or has found, and the config that follows from it."""

from pathlib import Path
from typing import Any

import tomli_w
from msgspec import Struct

from mailgame.cli.discovery import Endpoint
from mailgame.cli.providers import PROVIDERS, Provider
from mailgame.core.config_file import PORTS, usual_security

_ASKED = {"address", "allow", "host", "port", "security", "user", "client_id", "client_secret"}
_LOGIN = ("password", "password_env", "password_command", "auth")
_OF_THE_MAILBOX = {"imap", "smtp", "oauth", "plus_addressing"}


class Answers(Struct):
    """Those without a default are `init`'s flags."""

    address: str | None
    provider: str | None
    user: str | None
    imap: Endpoint
    smtp: Endpoint
    no_smtp_login: bool
    password_stdin: bool
    password_env: str | None
    password_command: str | None
    auth: str | None
    client_id: str | None
    client_secret: str | None
    allow: tuple[str, ...]
    ca_file: Path | None
    folder: str | None
    data_dir: Path | None
    autoconfig: tuple[str, ...]
    dns: tuple[str, int] | None
    password: str | None = None
    oauth: dict[str, str] = {}
    """The keys of [oauth] that an autoconfig page gave."""
    earlier: dict[str, Any] = {}
    """The config that is being revised."""

    @property
    def can_sign_in(self) -> bool:
        return bool(self.known and self.known.oauth) or {"authorize_url", "token_url", "scope"} <= self.oauth.keys()

    @property
    def known(self) -> Provider | None:
        return PROVIDERS.get(self.provider or "other")

    def config_text(self) -> str:
        known, address = self.known, self.address or ""
        imap, smtp = self._table("imap", self.imap), self._table("smtp", self.smtp, logs_in=not self.no_smtp_login)
        imap["folder"] = self.folder
        if known:
            imap["authserv"] = known.authserv
            smtp |= {"daily_limit": known.daily_limit_of(address), "per_minute": known.per_minute}
        policy = {
            "plus_addressing": known is None or known.plus_addressing,
            "allow": " ".join(self.allow).replace(",", " ").split() or None,
        }
        tables = {"imap": imap, "smtp": smtp, "oauth": self._oauth(), "policy": policy}
        top = {"address": address, "data_dir": str(self.data_dir.absolute()) if self.data_dir else "data"}
        whole = top | {name: {k: v for k, v in keys.items() if v is not None} for name, keys in tables.items() if keys}
        self._keep_earlier(whole)
        return f"# Settings for mailgame. `mailgame check` tests them.\n{tomli_w.dumps(whole)}"

    def _keep_earlier(self, whole: dict[str, Any]) -> None:
        """What neither a question nor a flag decided stays as it was, unless it was for another mailbox or server."""
        decided = {*_ASKED, *_LOGIN, *(key for key in ("data_dir", "folder", "ca_file") if getattr(self, key))}
        if (self.earlier.get("address"), self.earlier.get("imap", {}).get("host")) != (self.address, self.imap.host):
            decided |= _OF_THE_MAILBOX
        if not self.client_id:
            decided.add("oauth")
        for name, old in self.earlier.items():
            if name in decided:
                continue
            if not isinstance(old, dict) or name not in whole:
                whole[name] = old
            elif old.get("host") == whole[name].get("host"):
                whole[name] |= {key: value for key, value in old.items() if key not in decided}

    def _table(self, name: str, server: Endpoint, *, logs_in: bool = True) -> dict[str, Any]:
        security = server.security or usual_security(server.port)
        ca_file = str(self.ca_file.absolute()) if self.ca_file and security != "none" else None
        keys = {"host": server.host, "port": server.port or PORTS[name][security], "security": security}
        login = {"user": server.user or self.user, **{key: getattr(self, key) for key in _LOGIN}}
        return keys | {"ca_file": ca_file} | (login if logs_in else {})

    def _oauth(self) -> dict[str, Any]:
        if not self.client_id:
            return {}
        # A school's own client cannot sign in through the tenant `common`.
        tenant = (self.user or "").partition("@")[2] if self.provider == "microsoft" else ""
        return {
            "provider": self.known.oauth if self.known else None,
            "client_id": self.client_id,
            "client_secret": self.client_secret or None,
            "tenant": tenant or None,
            **self.oauth,
        }
