"""From a file as people save it to a Config, or to one line that names the key and the fix."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from mailgame.core.config import Config, OAuth, ServerAccount
from mailgame.core.errors import MailgameError
from mailgame.core.patterns import lazy

CONFIG_VARIABLE = "MAILGAME_CONFIG"
DEFAULT_FILE = Path("config.toml")
PORTS = {"imap": {"tls": 993, "starttls": 143, "none": 143}, "smtp": {"tls": 465, "starttls": 587, "none": 25}}
OAUTH_PROVIDERS = {
    "google": {
        "authorize_url": "https://accounts.google.com/o/oauth2/v2/auth",
        "token_url": "https://oauth2.googleapis.com/token",
        "scope": "https://mail.google.com/",
    },
    "microsoft": {
        "authorize_url": "https://login.microsoftonline.com/{tenant}/oauth2/v2.0/authorize",
        "token_url": "https://login.microsoftonline.com/{tenant}/oauth2/v2.0/token",
        "scope": "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access",
    },
}
NOT_FOR_A_PASSWORD = "If you typed the password itself there, change that key's name to password"

_MAX_BYTES = 1 << 20
_STARTTLS_PORTS = (25, 143, 587)
_CASELESS_KEYS = ("address", "host", "security", "auth", "protocol", "authserv", "provider")
_ADDRESS = lazy(r"[a-z0-9_'=%+.-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*")
_FOLDER_URL = lazy(r"(?i)https?://[\w.:\[\]-]+(?:/[\w./~%+=,-]*)?")


class _Mistake(Exception):
    """What is wrong, before the file's name is put in front."""


def load_config(explicit: Path | None, *, required: bool = False) -> Config:
    """Read `explicit`, else $MAILGAME_CONFIG, else ./config.toml, else give the defaults."""
    path = named_file(explicit)
    if path is not None:
        return read_config(path)
    if os.path.lexists(DEFAULT_FILE):
        return read_config(DEFAULT_FILE)
    _refuse_misnamed(DEFAULT_FILE)
    if required:
        raise MailgameError(
            f"There is no {DEFAULT_FILE} in {Path.cwd()}. Go to your club's folder, or name its config with "
            f"--config FILE or ${CONFIG_VARIABLE}. For a new club, run `mailgame init`."
        )
    return Config()


def named_file(explicit: Path | None) -> Path | None:
    name = explicit or os.environ.get(CONFIG_VARIABLE)
    return Path(name).expanduser() if name else None


def read_config(path: Path) -> Config:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except FileNotFoundError:
        _refuse_misnamed(path)
        raise MailgameError(f"There is no config file {path}. Mend the path, or write one: `mailgame init`.") from None
    except OSError as error:
        raise MailgameError(f"Cannot read the config file {path}: {error.strerror}.") from None
    return parse_config(data, path)


def _refuse_misnamed(missing: Path) -> None:
    """Notepad adds .txt to a name, and Windows hides that."""
    if Path(saved := f"{missing}.txt").is_file():
        raise MailgameError(f"There is no {missing}, but there is {saved}. Rename it: your editor added the .txt.")


def keys_as_written(path: Path) -> dict[str, Any]:
    """Of a valid config, with no default filled in."""
    read_config(path)
    return _parse(_decode(path.read_bytes()))


def parse_config(data: bytes, path: Path) -> Config:
    """`path` is where the file is, or will be: relative paths in it start from its folder."""
    try:
        table = _parse(_decode(data))
        _tidy(table)
        config = _convert(table, path.absolute())
        _verify(config)
    except _Mistake as mistake:
        raise MailgameError(f"{path}: {mistake}") from None
    return config


def usual_security(port: object) -> str:
    return "starttls" if port in _STARTTLS_PORTS else "tls"


def is_loopback(host: str) -> bool:
    if host in ("localhost", "127.0.0.1"):
        return True
    import ipaddress

    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def is_safe_url(url: str) -> bool:
    found = re.fullmatch(r"(https?)://(\[[0-9a-f:]+\]|[A-Za-z0-9.-]+)(?::[0-9]{1,5})?(?:[/?][!-~]*)?", url)
    return found is not None and (found[1] == "https" or is_loopback(found[2].strip("[]")))


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text.lower()) is not None


def first_line(data: bytes) -> str:
    """A password, from a file as any editor saves it. Bytes that are not text come back as U+FFFD."""
    return re.split("[\r\n]", _as_text(data), maxsplit=1)[0]


def password_oddity(password: str) -> str:
    """A sentence on what may have been pasted in by mistake, or "". It is never removed, since it may be meant."""
    if password != password.strip():
        return "The password begins or ends with a space; take that out unless it is meant."
    if not password.isprintable():
        return "The password holds an invisible character, such as a no-break space; type it again."
    return ""


def _as_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark."""
    return data.decode(json.detect_encoding(data), "replace")


def _decode(data: bytes) -> str:
    if len(data) > _MAX_BYTES:
        raise _Mistake("this is over 1 MiB, so it is not a config file.")
    text = re.sub(r"\r+\n?", "\n", _as_text(data))
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise _Mistake(f"line {line} is not UTF-8. Save the file again with the encoding UTF-8.")
    return text


def _parse(text: str) -> dict[str, Any]:
    try:
        return _trimmed(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        from mailgame.core.config_hints import syntax_hint

        raise _Mistake(syntax_hint(text, error)) from None
    except (RecursionError, ValueError):
        raise _Mistake("a value is too long or too deeply nested. Start again with `mailgame init`.") from None


def _trimmed(table: dict[str, Any]) -> dict[str, Any]:
    for section in (table, *(value for value in table.values() if isinstance(value, dict))):
        for key, value in section.items():
            if isinstance(value, str) and key != "password":
                section[key] = value.strip().lower() if key in _CASELESS_KEYS else value.strip()
        if isinstance(names := section.get("authserv"), str) and re.search(r"[\s,]", names):
            section["authserv"] = names.replace(",", " ").split()
    if isinstance(url := table.get("site_url"), str):
        table["site_url"] = re.sub(r"/index\.html$", "/", url)
    return table


def _tidy(table: dict[str, Any]) -> None:
    """Accept what can mean only one thing, and fill in the keys that follow from others."""
    sections = {name: value for name, value in table.items() if isinstance(value, dict)}
    for name, ports in PORTS.items():
        if name in sections:
            account = sections[name]
            account.setdefault("security", usual_security(account.get("port")))
            account.setdefault("port", ports.get(str(account["security"]), ports["tls"]))
    if "imap" in sections and "address" in table:
        sections["imap"].setdefault("user", table["address"])
    _fill_in_oauth(sections.get("oauth", {}))
    policy = sections.get("policy", {})
    if isinstance(policy.get("allow"), str):
        policy["allow"] = policy["allow"].replace(",", " ").split()
    if isinstance(policy.get("allow"), list):
        policy["allow"] = [
            re.sub(r"^\*?@", "", x.strip().lower()) if isinstance(x, str) else x for x in policy["allow"]
        ]


def _fill_in_oauth(oauth: dict[str, Any]) -> None:
    if isinstance(scopes := oauth.get("scope"), list) and all(isinstance(scope, str) for scope in scopes):
        oauth["scope"] = " ".join(scopes)
    if oauth.get("client_secret") == "":
        del oauth["client_secret"]
    for key, value in OAUTH_PROVIDERS.get(str(oauth.get("provider")), {}).items():
        oauth.setdefault(key, value.format(tenant=oauth.get("tenant", "common")))
    if oauth.get("provider") == "microsoft":
        oauth.setdefault("device_url", f"{str(oauth['token_url']).rpartition('/')[0]}/devicecode")


def _convert(table: dict[str, Any], path: Path) -> Config:
    def as_path(_: type, value: object) -> Path:
        if not isinstance(value, str) or not value or "\0" in value:
            raise TypeError("not a path")
        return path.parent / os.path.expanduser(value)  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    try:
        if "path" in table:
            raise msgspec.ValidationError("Object contains unknown field `path`")
        config = msgspec.convert({"listen": None, "data_dir": "data", **table}, Config, dec_hook=as_path)
    except msgspec.ValidationError as error:
        from mailgame.core.config_hints import key_hint

        raise _Mistake(key_hint(table, error)) from None
    if "address" not in table:
        raise _Mistake('address is missing. Put the one that players write to on top: address = "games@example.org".')
    return msgspec.structs.replace(config, path=path)


def _verify(config: Config) -> None:
    if not is_address(config.address):
        raise _Mistake('address must be a bare mail address in ASCII, such as "games@example.org".')
    if re.search(r"[\x00-\x1f\x7f]", config.name):
        raise _Mistake("name must be one line of text.")
    if config.daily_world == "anything":
        raise _Mistake('daily_world must be a world that the server can judge, such as "tabletop".')
    if config.site_url and not _FOLDER_URL.fullmatch(config.site_url):
        raise _Mistake('site_url must be the web address of a folder, such as "https://example.org/games/".')
    for entry in config.policy.allow:
        if not re.fullmatch(r"(?:[^\s@<>,;]+@)?[^\s@<>,;*]+", entry):
            raise _Mistake(f'policy.allow holds {entry!r}. List each by itself: ["ann@example.org", "example.org"].')
    if config.listen is not None:
        _verify_host("listen", config.listen.host)
    if config.oauth is not None:
        _verify_oauth(config.oauth)
    if config.imap is not None:
        _verify_account("imap", config.imap, config.oauth)
        if not config.imap.folder:
            raise _Mistake('imap.folder is empty. Name a folder, such as "INBOX".')
    if config.smtp is not None:
        _verify_account("smtp", config.smtp, config.oauth)


def _verify_host(name: str, host: str) -> None:
    if not re.fullmatch(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*", host):
        raise _Mistake(f"{name}.host must be a bare host name or IP address. The port has its own key, {name}.port.")


def _verify_oauth(oauth: OAuth) -> None:
    if not re.fullmatch("[!-~]+", oauth.client_id):
        raise _Mistake("oauth.client_id must be the id that the provider gave you, with no spaces in it.")
    if not re.fullmatch("[A-Za-z0-9.-]+", oauth.tenant):
        raise _Mistake("oauth.tenant must be the school's domain, or its Directory ID.")
    for key in ("authorize_url", "token_url", "scope"):
        if not getattr(oauth, key):
            raise _Mistake(f'oauth.{key} is missing. Set it, or set oauth.provider to "google" or "microsoft".')
    for key in ("authorize_url", "token_url", "device_url"):
        if (url := getattr(oauth, key)) and not is_safe_url(url):
            raise _Mistake(
                f"oauth.{key} must be an address with https://. Plain http is for loopback only: this machine."
            )


def _verify_account(name: str, account: ServerAccount, oauth: OAuth | None) -> None:
    _verify_host(name, account.host)
    if account.security == "none" and not is_loopback(account.host):
        raise _Mistake(
            f'{name}.security = "none" is for loopback only: mail and passwords would travel to {account.host} '
            'unprotected. Use "tls" or "starttls".'
        )
    given = account.password_keys
    if len(given) > 1:
        raise _Mistake(f"{name}.{given[0]} and {name}.{given[1]} are both set. Keep one.")
    if account.user and not (given or oauth):
        raise _Mistake(f"[{name}] has no password. Set password, password_env or password_command, or add [oauth].")
    if not account.user and (given or name == "imap"):
        raise _Mistake(f"{name}.user is missing. Set it to the login name, which is usually the address.")
    if account.password_env and not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", account.password_env):
        raise _Mistake(
            f'{name}.password_env must be the bare name of a variable, such as "MAILGAME_PASSWORD". '
            f"{NOT_FOR_A_PASSWORD}."
        )
