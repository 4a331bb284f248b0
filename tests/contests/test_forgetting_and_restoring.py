"""Tournaments, leagues, series and the law of the day, when someone is forgotten or a backup is restored."""

import pytest
from msgspec.structs import replace

from mailgame.app import App, moderation
from mailgame.core.config import Policy
from mailgame.store.backups import back_up
from mailgame.transport.maildir import MaildirOutlet
from tests.support.contests import LAW, latest, set_up
from tests.support.playing import confirmed, left_of
from tests.support.public_games import everything, publish
from tests.support.restoring import restore_club

SERIES = {"tournament quantum": "", "puzzle zendo": LAW}


def current(club):
    return club.app.database.value("SELECT max(id) FROM matches WHERE json_extract(body, '$.contest.kind') NOT NULL")


def begin(club, kind):
    host, *guests = players = club.players("hilda", "zelda", "bob", "cy")
    set_up(host, f"new {kind} every=day public deadline=20h", guests, SERIES[kind])
    for guest in guests:
        guest.replies("accept", to=latest(guest, 1))
    return players


def finish(club):
    """Whoever is waited for gives up, or in a puzzle with the host's law solves it."""
    for game in club.show(current(club))["view"]["games"]:
        for address in club.show(game)["waiting_for"]:
            player = club.player(address.partition("@")[0])
            is_puzzle = club.show(game)["game"] == "zendo"
            player.replies("publish its last digit is 0" if is_puzzle else "resign", to=latest(player, game))


def keep_in_the_maildir(club):
    maildir = MaildirOutlet(club.config.data_dir / "outgoing")
    for address, mails in club.outlet.by_address.items():
        for mail in mails:
            maildir.send(address, mail.raw)


@pytest.mark.parametrize("kind", SERIES)
@pytest.mark.parametrize(("name", "is_over"), [("zelda", False), ("zelda", True), ("hilda", False)])
def test_a_series_forgets_a_player_or_its_host_and_so_does_the_archive(wary_club, tmp_path, kind, name, is_over):
    club, site = wary_club, tmp_path / "site"
    *_, bob, _ = begin(club, kind)
    leaver = club.player(name)
    leaver.replies("say I live in Zanzibar", to=latest(leaver, 1))
    if is_over:
        finish(club)
        bob.replies("standings", to=latest(bob, 1))
        publish(club, site)
    back_up(club.app.database, backup := club.config.data_dir / "monday.db")
    keep_in_the_maildir(club)
    confirmed(leaver, "forget me")
    assert left_of(club, name, "zanzibar") == []
    told = len(leaver.mails)
    if name == "zelda":
        restore_club(club, backup)
        club.wait(hours=3)
    finish(club)
    club.wait(days=1, hours=1)
    assert club.show(1)["status"] == "finished" and (current(club) > 1) == (name == "zelda")
    publish(club, site)
    assert name not in "".join(club.app.database.connection.iterdump()).lower() and len(leaver.mails) == told
    assert name.title() not in everything(site) and "Bob" in everything(site)


@pytest.mark.parametrize("kind", SERIES)
def test_a_restore_from_before_the_close_counts_an_edition_once_and_begins_one_more(wary_club, tmp_path, kind):
    club = wary_club
    host, *_ = begin(club, kind)
    back_up(club.app.database, backup := tmp_path / "backup.db")
    finish(club)
    scores = club.show(1)["scores"]
    club.wait(days=1, hours=1)
    lost = current(club)
    restore_club(club, backup)
    club.wait(hours=3)
    assert any("answer.lost" in mail.ids and f" {lost} " in mail.text for mail in host.mails)
    finish(club)
    if SERIES[kind]:
        host.replies("close", to=latest(host, 1))
    club.wait(hours=2)
    assert club.show(1)["scores"] == scores and current(club) > lost
    assert club.app.database.value("SELECT count(*) FROM matches WHERE id >= ?", [lost]) == 1


def test_the_law_of_the_day_forgets_a_subscriber_and_outlasts_a_restore(wary_club, tmp_path):
    club = wary_club
    zelda, bob = club.players("zelda", "bob")
    for player in (zelda, bob):
        confirmed(player, "puzzle daily")
    zelda.replies("publish it has exactly seventeen 1s")
    back_up(club.app.database, backup := tmp_path / "backup.db")
    confirmed(zelda, "forget me")
    told = len(zelda.mails)
    club.wait(days=1)
    restore_club(club, backup)
    before = len(bob.mails)
    club.wait(days=1)
    assert sum("daily.welcome" in mail.ids for mail in bob.mails[before:]) == 2
    assert left_of(club, "zelda", "seventeen") == [] and len(zelda.mails) == told


@pytest.mark.parametrize("how", ["banned", "not allowed"])
def test_a_series_ends_with_a_host_who_may_no_longer_write(club, how):
    smiths, tom, bob = club.players("smiths", "smiths+tom", "bob")
    smiths.sends(f"new quantum with {tom.address}")
    set_up(tom, "new puzzle hangman every=day", [bob])
    tom.sends("puzzle daily")
    if how == "banned":
        moderation.ban(club.app, tom.address)
    else:
        club.app.close()
        config = replace(club.config, policy=Policy(allow=(bob.address,)))
        club.app = App(config, clock=lambda: club.now, outlet=club.outlet)
    told = len(tom.mails)
    club.wait(days=1, hours=1)
    assert sum("contest.invited" in mail.ids for mail in bob.mails) == 1
    assert not any("daily.welcome" in mail.ids for mail in tom.mails[told:])
