import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mailgame.cli.providers import PROVIDERS
from mailgame.core.config import Config, Imap, Listen, Policy
from mailgame.core.config_file import load_config, parse_config
from mailgame.core.config_hints import known_keys
from mailgame.core.errors import MailgameError

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "config.example.toml").read_text()
MANUAL = (ROOT / "docs/configuration.md").read_text()
PATH = Path("/srv/club/config.toml")
TOP = 'address = "games@example.org"\n'
IMAP = TOP + '[imap]\nhost = "imap.example.org"\n'
LOGIN = IMAP + 'password = "hunter2"\n'


def parse(text):
    return parse_config(text.encode(), PATH)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MAILGAME_CONFIG", raising=False)
    return tmp_path


def test_the_flag_beats_the_variable_which_beats_the_folder(folder, monkeypatch):
    for name in ("config", "variable", "flag"):
        (folder / f"{name}.toml").write_text(f'address = "{name}@example.org"')
    assert load_config(None).address == "config@example.org"
    monkeypatch.setenv("MAILGAME_CONFIG", "variable.toml")
    assert load_config(None).address == "variable@example.org"
    assert load_config(Path("flag.toml")).path == folder / "flag.toml"


def test_with_no_file_there_are_defaults_unless_one_is_required(folder):
    assert load_config(None) == Config(address="games@example.org", data_dir=Path("data"), listen=Listen(port=8025))
    with pytest.raises(MailgameError, match=r"no config\.toml in .*mailgame init"):
        load_config(None, required=True)


def test_a_named_file_must_be_readable(folder):
    with pytest.raises(MailgameError, match=r"no config file typo\.toml"):
        load_config(Path("typo.toml"))
    with pytest.raises(MailgameError, match="Is a directory"):
        load_config(folder)


def test_a_file_opens_no_port_unless_it_asks():
    assert parse(TOP).listen is None
    assert parse(TOP + "[listen]").listen == Listen("127.0.0.1", 8025, "smtp")


def test_paths_start_from_the_file(monkeypatch):
    monkeypatch.setenv("HOME", "/home/hugh")
    assert parse(TOP).data_dir == Path("/srv/club/data")
    assert parse(TOP + 'data_dir = "~/games"').data_dir == Path("/home/hugh/games")
    assert parse(LOGIN + 'ca_file = "ca.pem"').imap.ca_file == Path("/srv/club/ca.pem")


@pytest.mark.parametrize(
    ("table", "given", "expected"),
    [
        ("imap", "", (993, "tls")),
        ("imap", "port = 143", (143, "starttls")),
        ("imap", 'security = "STARTTLS"', (143, "starttls")),
        ("smtp", "", (465, "tls")),
        ("smtp", "port = 587", (587, "starttls")),
        ("smtp", 'security = "none"', (25, "none")),
    ],
)
def test_port_and_security_follow_from_each_other(table, given, expected):
    account = getattr(parse(f'{TOP}[{table}]\nhost = "::1"\nuser = "a"\npassword = "b"\n{given}'), table)
    assert (account.port, account.security) == expected


def test_stray_spaces_and_capitals_go_but_a_password_is_kept_as_it_is():
    config = parse(
        'address = " Games@Example.org"\n[imap]\nhost = "IMAP.example.org "\npassword = " “Pw” "\n'
        '[policy]\nallow = "@Example.org, Ann@school.example.org"'
    )
    assert config.imap == Imap("imap.example.org", user="games@example.org", password=" “Pw” ")
    assert config.policy == Policy(allow=("example.org", "ann@school.example.org"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_editor_will_do(encoding, line_end):
    text = 'name = "Zoë’s club"\n' + LOGIN
    config = parse_config(text.replace("\n", line_end).encode(encoding), PATH)
    assert (config.name, config.imap.password) == ("Zoë’s club", "hunter2")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "address is missing"),
        ('adress = "games@example.org"', "unknown key adress. Did you mean address?"),
        ('Address = "games@example.org"', "unknown key Address. Did you mean address?"),
        ('address = "Games <games@example.org>"', "address must be a bare mail address"),
        ("address = games@example.org", "line 1 (address) cannot be read. It must be text in quotes"),
        (TOP + 'path = "x"', "unknown key path"),
        (TOP + "data_dir = 3", "data_dir must be a path in quotes"),
        (TOP + 'data_dir = "C:\\Users\\hugh"', "line 2 (data_dir) has a backslash"),
        (TOP + 'name = "a\\nBcc: b"', "name must be one line"),
        (TOP + "keep_mail_days = 0", "keep_mail_days must be a whole number of 1 or more"),
        (TOP + "trust_from = true", "trust_from is in the wrong place. Move it under [policy]"),
        (f"```toml\n{TOP}```", "line 1 is a code fence"),
        (TOP + TOP, "line 2 (address) repeats"),
        (TOP + "[IMAP]", "unknown table [IMAP]. Did you mean [imap]?"),
        (TOP + "[imap", "line 2 is not a table's name"),
        (TOP + "[[imap]]", "imap must be a table"),
        (TOP + "[imap]", "imap.host is missing"),
        (TOP + "[policy]\ntrust_from = True", "line 3 (trust_from) cannot be read. It must be true or false"),
        (TOP + '[policy]\ntrust_from = "no"', "policy.trust_from must be true or false"),
        (TOP + '[policy]\nallow = ["a@example.org, b@example.org"]', "policy.allow holds"),
        (TOP + "[policy]\nallow = [1]", "policy.allow must be a list"),
        (TOP + '[smtp]\nhost = "localhost"\npassword = "hunter2"', "smtp.user is missing"),
        (TOP + '[smtp]\nhost = "smtp.example.org:587"', "smtp.host must be a bare host name"),
        (IMAP, "[imap] has no password"),
        (IMAP + "password = “hunter2”", "line 4 (password) has curly quotes"),
        (IMAP + 'password\u00a0= "hunter2"', "line 4 (password) has an invisible character"),
        (IMAP + "password = hunter2", "line 4 (password) cannot be read. It must be text in quotes"),
        (IMAP + "password: hunter2", "line 4 (password) is not `key = value`"),
        (IMAP + "hunter2", "line 4 is not `key = value`"),
        (IMAP + 'password = ["hunter2"]', "imap.password must be text in quotes"),
        (IMAP + 'pasword = "hunter2"', "unknown key imap.pasword. Did you mean password?"),
        (IMAP + 'password_env = "$hunter2"', "imap.password_env must be the bare name"),
        (LOGIN + 'password_env = "PW"', "imap.password and imap.password_env are both set"),
        (LOGIN + "ssl = true", "unknown key imap.ssl. Did you mean security?"),
        (LOGIN + 'data_dir = "x"', "imap.data_dir is in the wrong place. Move it above the first table"),
        (LOGIN + 'port = "993"', "imap.port must be a whole number from 1 to 65535, without quotes"),
        (LOGIN + "port = 99999", "imap.port must be a whole number from 1 to 65535"),
        (LOGIN + 'security = "ssl"', 'imap.security must be one of "none", "starttls", "tls"'),
        (LOGIN + 'security = "none"', 'imap.security = "none" is for loopback only'),
        (LOGIN.replace("imap.", "127.0.0.1.") + 'security = "none"', "is for loopback only"),
        pytest.param("a = " + "[" * 5000, "too deeply nested", id="deep"),
    ],
)
def test_a_mistake_gets_one_line_with_the_key_and_no_password(text, words):
    with pytest.raises(MailgameError) as mistake:
        parse(text)
    assert str(mistake.value).startswith(f"{PATH}: ")
    assert words in str(mistake.value)
    assert not re.search("\n|hunter2", str(mistake.value))


def test_a_legacy_encoding_is_not_guessed_at():
    with pytest.raises(MailgameError, match="line 2 is not UTF-8"):
        parse_config((TOP + 'name = "Zoë"').encode("cp1252"), PATH)


def test_no_repr_shows_a_secret():
    for text in (LOGIN, IMAP + 'password_command = "echo hunter2"'):
        assert "hunter2" not in repr(parse(text)) + str(parse(text).imap)


ODD_VALUES = ["0", "-1", "1.5", "true", '""', '"x"', '"\\u0000"', "[]", "[1]", '["x"]', "{}", "{a = 1}", "2026-01-01"]


@pytest.mark.parametrize(("table", "key"), [(table, key) for table, keys in known_keys().items() for key in keys])
def test_any_value_of_any_key_is_taken_or_the_key_is_named(table, key):
    login = {"host": '"localhost"', "user": '"a"', "password": '"b"'} if table in ("imap", "smtp") else {}
    login |= {"provider": '"google"', "client_id": '"a"'} if table == "oauth" else {}
    for value in ODD_VALUES:
        lines = {f"{table}.{name}".lstrip("."): text for name, text in {**login, key: value}.items()}
        try:
            parse("".join(f"{name} = {text}\n" for name, text in {"address": '"a@example.org"', **lines}.items()))
        except MailgameError as mistake:
            assert key in str(mistake), value


@settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=[HealthCheck.too_slow])
@given(st.integers(0, 200), st.integers(0, 20), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_gets_one_line(start, length, noise):
    data = re.sub(r"(?m)^(#.*)?\n", "", EXAMPLE).encode()
    try:
        assert "@" in parse_config(data[:start] + noise + data[start + length :], PATH).address
    except MailgameError as mistake:
        assert len(str(mistake).splitlines()) == 1


def test_the_example_works_and_holds_every_key():
    assert parse(EXAMPLE).smtp.port == 587
    found = {"": set()}
    table = ""
    for name, key in re.findall(r"(?m)^(?:# )?(?:\[(\w+)\]$|(\w+) = )", EXAMPLE):
        table = name or table
        found.setdefault(table, set()).update([key] if key else [])
    assert found == {table: set(keys) for table, keys in known_keys().items()}


def test_the_examples_commented_lines_work_too():
    config = parse(re.sub(r"(?m)^# (?!password)(?=\[\w+\]$|\w+ = )", "", EXAMPLE))
    assert (config.listen.port, config.smtp.daily_limit, config.deliver.authserv) == (8025, 500, "mx.example.org")


def test_the_manual_lists_every_key_and_no_other():
    found = {}
    for section in MANUAL.partition("## Keys")[2].partition("## Providers")[0].split("### "):
        for table in re.findall(r"\[(\w+)\]", section.partition("\n")[0]) or [""]:
            found.setdefault(table, set()).update(re.findall(r"(?m)^\| `(\w+)`", section))
    assert found == {table: set(keys) for table, keys in known_keys().items()}


def test_the_manual_gives_each_providers_settings():
    for name, it in PROVIDERS.items():
        assert f"| `{name}` | {it.imap_host} | {it.smtp_host}:{it.smtp_port} | {it.daily_limit} |" in MANUAL
