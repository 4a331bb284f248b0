import gc
import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

from mailgame.mail.reader import read_letter
from mailgame.testing import write_mail
from tests.support.hard_mails import AT_THE_LIMITS
from tests.support.mails import mail


def test_each_limit_is_named_under_a_cap_on_memory_and_time():
    output = subprocess.check_output([sys.executable, "-m", "tests.support.hard_mails"], cwd=Path(__file__).parents[2])
    rows = [json.loads(line) for line in output.splitlines()]
    assert [row["name"] for row in rows] == list(AT_THE_LIMITS)
    for row in rows:
        if refusal := AT_THE_LIMITS[row["name"]][1]:
            assert refusal in (row["problem"] or "") and not row["typed"], row
        else:
            assert row["problem"] is None and row["typed"].startswith("0"), row


def test_a_refused_mail_can_still_be_answered():
    letter = read_letter(mail("x" * 20_001, Message_ID="<a@example.org>"))
    assert letter.problem.id == "mail.much_typed"
    assert (letter.sender, letter.message_id) == ("alice@example.org", "<a@example.org>")


def test_a_mail_that_has_been_read_does_not_wait_in_memory_for_the_garbage_collector():
    raw = write_mail("alice@example.org", "games@example.org", "", "help", pictures=[bytes(1_000_000)])
    read_letter(raw)
    assert not gc.isenabled()
    tracemalloc.start()
    try:
        read_letter(raw)
        assert tracemalloc.get_traced_memory()[0] < 100_000
    finally:
        tracemalloc.stop()
