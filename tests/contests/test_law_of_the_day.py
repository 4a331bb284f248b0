"""The law of the day."""

from mailgame.app.moderation import as_operator
from mailgame.store import Work


def law_of(club, player):
    work = Work(club.app.database, club.now)
    return work.matches[work.matches[player.last_mail.game].parent].contest.dealt.details["dealt"]["secret"]["text"]


def test_all_get_the_same_law_and_a_streak_and_no_mail_that_they_did_not_ask_for(club):
    ann, bob = club.players("ann", "bob")
    for day, level in enumerate(("medium", "hard"), 1):
        ann.sends("puzzle")
        bob.sends("", subject="Puzzle")
        law = law_of(club, ann)
        assert law == law_of(club, bob) and level in ann.last_mail.text
        ann.replies(f"0000000000011\npublish {law}")
        (share,) = (line for line in ann.last_mail.text.splitlines() if "🔬" in line)
        assert f"streak {day}" in share and law not in share
        ann.sends("puzzle")
        assert "daily.had_it" in ann.last_mail.ids
        club.wait(days=1)
    club.wait(days=1)
    assert (len(ann.mails), len(bob.mails)) == (6, 2)
    assert not club.app.database.rows("SELECT id FROM matches WHERE status = 'playing' OR news_at")
    bob.replies("standings")
    assert law in bob.last_mail.text


def test_a_subscriber_gets_it_each_day_after_turns_until_they_stop(club):
    ann = club.player("ann")
    ann.sends("puzzle daily")
    club.wait(days=2)
    assert ["daily.welcome" in mail.ids for mail in ann.mails] == [True] * 3
    assert [each for (each,) in club.app.database.rows("SELECT priority FROM outbox")] == [1, 4, 4]
    ann.replies("puzzle off")
    club.wait(days=2)
    assert len(ann.mails) == 4


def test_a_forged_mail_neither_subscribes_nor_spends_the_attempt(wary_club):
    ann = wary_club.player("ann")
    ann.sends("puzzle daily")
    assert "confirm.subject" in ann.last_mail.ids
    ann.sends("puzzle\nresign")
    ann.sends("puzzle")
    ann.replies("0000000000011")
    assert "event.marked" in ann.last_mail.ids


def test_a_watcher_who_takes_a_table_is_a_watcher_no_more(club):
    ann, bob = club.players("ann", "bob")
    ann.sends("puzzle")
    bob.sends("watch 1")
    assert "joining.watching" in bob.last_mail.ids
    bob.sends("puzzle")
    with as_operator(club.app) as inside:
        assert [member.role for member in inside.numbered(1).present()] == ["player", "player"]
