"""A small club's month. `python -m benchmarks.month` is the one with a full class."""

from benchmarks.month import SPELLS, Plan, simulate


def test_nobody_who_answers_their_mail_misses_a_deadline_or_waits_for_a_turn(tmp_path):
    figures = simulate(tmp_path, Plan(seed=2, daily_limit=100, pupils=6, pairs=1, solo_mails=110, busy_every=15))
    assert figures["missed a deadline"] == ["idler@example.org"]
    assert figures["longest waits, in minutes"]["turn"] <= 60
    assert figures["busiest 24 hours"] <= 100
    assert set(SPELLS) < set(figures["tries at sending"]) and figures["games"]["finished"] > 5
