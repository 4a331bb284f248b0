"""A teacher's list and her pupils' own words."""

import pytest

from tests.support.contests import latest, rows_in, set_up


@pytest.fixture
def pupil(club):
    teacher, ann = club.players("teacher", "ann")
    set_up(teacher, "new puzzle zendo", [ann], "law: it ends with 01\nsucceeds: 101\nfails: 000")
    ann.replies("ok miss")
    assert "contest.welcome" in ann.last_mail.ids
    return ann


def test_results_keep_the_names_of_the_hosts_list_from_week_to_week(club):
    teacher, ann, bob, cy = club.players("teacher", "ann", "bob", "cy")
    teacher.sends(f"new puzzle zendo with Lee, Ann <{ann.address}>; =1+1 <{bob.address}>; {cy.address}")
    assert "Invited (3): Lee, Ann; =1+1; Cy." in teacher.last_mail.text
    ann.replies("accept\nname Sparkle")
    bob.replies("accept")
    teacher.replies("close")
    assert [row[0] for row in rows_in(teacher.last_mail)] == ["'=1+1", "Cy", "Lee, Ann"]
    teacher.replies("rematch")
    cy.replies("accept\nname Cy Young")
    ann.replies("accept")
    teacher.replies("remove Lee, Ann")
    teacher.replies("results")
    rows = [(row[0], row[2]) for row in rows_in(teacher.last_mail)]
    assert rows == [("'=1+1", "not started"), ("Cy Young", "playing"), ("Lee, Ann", "removed")]
    assert not any("Lee" in mail.text for mail in cy.mails)
    ann.sends("forget me")
    ann.replies("confirm")
    teacher.sends("results 1")
    assert "Lee" not in teacher.last_mail.text


@pytest.mark.parametrize("new", ["new puzzle zendo words easy deadline=2d", "new tournament quantum rules=goff"])
def test_a_rematch_has_the_same_terms_and_comes_once(club, new):
    teacher, ann, bob = club.players("teacher", "ann", "bob")
    set_up(teacher, new, [ann, bob])
    first = teacher.last_mail
    ann.replies("accept")
    teacher.replies("end" if "puzzle" in new else "start\nend", to=first)
    closing = latest(teacher, 1)
    bob.replies("rematch", to=latest(bob, 1))
    assert "contest.only_host" in bob.last_mail.ids
    teacher.follows(closing.links["rematch"])
    second = teacher.last_mail
    assert second.game > 1 and _terms(second) == _terms(first)
    assert latest(bob, second.game) and latest(ann, second.game)
    teacher.replies("rematch", to=closing)
    assert "contest.has_sequel" in teacher.last_mail.ids


def _terms(mail):
    return [line.partition("It closes on")[0] for line in mail.text.splitlines()[1:]]


@pytest.mark.parametrize(
    "typed",
    [
        "is it that it ends in zero one?",
        "the rule is the last two nummers are 0 then 1",
        "I bet its that it has a 1 in it sumwhere",
    ],
)
def test_a_theory_in_doubt_is_offered_as_a_theory_and_yes_goes_on_with_it(pupil, typed):
    pupil.replies(typed)
    assert not any(line.startswith("experiment") for line in pupil.last_mail.links)
    pupil.replies("yes")
    assert {"zendo.take_first", "zendo.take_only", "zendo.pick"} & set(pupil.last_mail.ids)


def test_no_reading_that_the_table_contradicts_is_put_forward_before_one_that_fits(pupil):
    pupil.replies("1101")
    pupil.replies("publish it has two 1s")
    assert "zendo.pick" in pupil.last_mail.ids and "reading 1" not in pupil.last_mail.links
    pupil.follows(pupil.last_mail.links["reading 2"])
    assert "event.refuted" in pupil.last_mail.ids


def test_letters_for_digits_are_offered_as_the_digits(pupil):
    pupil.replies("1O1O")
    assert "1010" in pupil.last_mail.links


@pytest.mark.parametrize(("typed", "page"), [("i dont get it", "help.rules_of"), ("can you help me", "help.for_game")])
def test_a_lost_pupil_is_helped(pupil, typed, page):
    pupil.replies(typed)
    assert page in pupil.last_mail.ids


def test_a_teachers_sentences_are_offered_as_commands(club, pupil):
    teacher = club.player("teacher")
    for typed, outcome in (
        ("Please close it now, thanks", "contest.over"),
        ("same again next week please", "contest.set_up"),
    ):
        teacher.replies(typed)
        assert outcome not in teacher.last_mail.ids
        teacher.replies("yes")
        assert outcome in teacher.last_mail.ids


@pytest.mark.parametrize("typed", ["help tournament", "help puzzles", "rules puzzle"])
def test_help_on_contests_is_about_them_alone(club, typed):
    teacher = club.player("teacher")
    teacher.sends(typed)
    assert "help.about_contests" in teacher.last_mail.ids and "help.finding" not in teacher.last_mail.ids
