"""How a family on one address really writes: who signed, who is meant, and the one `yes` that settles the rest."""

from random import Random

import pytest

from mailgame.club.commands.new import spell_new
from mailgame.club.orders import commands_in
from mailgame.games import Setup
from mailgame.reading import New, Person
from tests.support.families import ANN, HOME, TOM, mail_for, players
from tests.support.playing import pairs


def test_what_the_server_spells_reads_back_as_the_same_people():
    names = [
        "Ada",
        "Emeka",
        "Zoë",
        "Harold Hartley",
        "Day, Carol",
        "Harold & Margaret",
        "casa ruiz",
        "O'Neil",
        "Tom <3",
    ]
    names += ["Jo and Al", "My Gran", "Ann (my sister)", "R2-D2", "The Millers", "Mary-Jane", "Dad", "Dr. No"]
    rng = Random(14)
    for _ in range(300):
        addresses = ["", "", HOME, "bob@example.org"]
        guests = tuple(Person(rng.choice(addresses), name) for name in rng.sample(names, rng.randint(1, 4)))
        line = spell_new(New("hangman", Setup(), guests=guests))
        assert [getattr(each.meaning, "guests", None) for each in commands_in(line)] == [guests], line


@pytest.mark.parametrize(
    ("guests", "names"),
    [
        ("Tom and Ann", ["Ann", "Tom"]),
        ("me, my sister Ann and dad", ["Ann", "Dad"]),
        ("Jane, Tom and my mum", ["Mum", "Tom"]),
        ("Tom, Ann and I", ["Ann", "Tom"]),
        ("Tom Smith (my grandad) and our daughter Ann", ["Ann", "Tom Smith"]),
        (f"Ann, {TOM}", ["Ann", "Tom"]),
    ],
)
def test_new_people_at_home_take_one_friendly_question(home, guests, names):
    home.sends(f"new hangman with {guests}")
    assert "home.no_address" in home.last_mail.ids and "answer.not_done" not in home.last_mail.ids
    home.replies("yes")
    assert players(home) == sorted(["Jane Smith", *names])


@pytest.mark.parametrize(
    "text",
    [
        "new quantum with Tom, who shares my mailbox",
        "I want to play quantum with Tom (my grandad), we are on the same email",
        "new quantum with Tom (same address)",
        "We all share this email.\n\nnew quantum with Jane and Tom",
    ],
)
def test_no_question_is_asked_if_the_mail_has_answered_it(home, text):
    home.sends(text)
    assert players(home) == ["Jane Smith", "Tom"]


@pytest.mark.parametrize("remark", ["We are not on the same email.", "Please share this email with your friends."])
def test_other_talk_of_addresses_answers_nothing(home, remark):
    home.sends(f"new quantum with Tom\n\n{remark}")
    assert "home.no_address" in home.last_mail.ids


def test_a_game_that_could_not_begin_anyway_says_why(home):
    home.sends("new quantum with Tom, Ann and Bea")
    assert "new.wrong_count" in home.last_mail.ids


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Tom & Ann Smith", "new quantum with Tom\n\nAnn"),
        ("Tom and Ann Smith", "new quantum with Tom"),
        ("The Smiths", "new quantum with Tom\n\nThanks, Ann"),
        ("Smith Family", "This is Ann. new quantum with Tom"),
        ("Tom Smith", "new quantum with Tom\n\nLove Ann x\n\nSent from my iPhone"),
    ],
)
def test_the_first_player_is_whoever_turns_out_to_be_writing(home, name, text):
    home.mailbox = f'"{name}" <{HOME}>'
    home.sends(text)
    home.replies("yes")
    assert players(home) == ["Ann", "Tom"]


@pytest.mark.parametrize(
    ("name", "text", "called"),
    [
        ("The Smiths", "1-5\n\nAnn", "Ann"),
        ("The Smiths", "1-5\n\nHaha", "The Smiths"),
        ("The Smiths", "I am Ready\n1-5", "The Smiths"),
        ("Jane Smith", "im not Jane thats my mum. im Ann\n1-5", "Ann"),
        ("Jane Smith", "name Ann\n1-5", "Ann"),
        ("Jane Smith", "1-5\n\nJanie", "Jane Smith"),
    ],
)
def test_a_name_that_is_learnt_later_is_put_in_the_subject(club, home, name, text, called):
    home.mailbox = f'"{name}" <{HOME}>'
    home.sends(f"new quantum with {TOM}")
    home.replies(text, to=mail_for(home, name))
    assert "X1" in pairs(club) and mail_for(home, called) in home.mails[2:]


def test_the_line_that_is_suggested_for_a_name_of_any_shape_works(club, home):
    home.sends(f"name Jane & Co\nnew quantum with {TOM}")
    home.replies("I am Jane & Co\n1-5", to=mail_for(home, "Tom"))
    assert "X1" in pairs(club)


@pytest.fixture
def toms_turn(club, home):
    home.sends(f"new quantum with {TOM}")
    home.replies("1-5", to=mail_for(home, "Jane"))
    return mail_for(home, "Jane")


@pytest.mark.parametrize(
    "text",
    [
        "2-3\n\nTom",
        "I'll go for 2 and 3. Tom",
        "2-3\n\nThanks, Tom\n\nSent from my iPhone",
        "2-3\n- tom",
        "Tom: 2-3",
        "Tom says 2-3",
        "Good evening. This is Tom. 2-3",
    ],
)
def test_a_housemate_who_is_plainly_the_writer_moves_under_anyones_mail(club, home, toms_turn, text):
    home.replies(text, to=toms_turn)
    assert pairs(club)["O2"] == [2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "1-5\n\nThanks Tom!",
        "1-5\n\nThanks, Tom",
        "Hi Tom\n1-5",
        "1-5\nYour turn, Tom",
        "Tom: watch this\n1-5",
        "1-5\nTom?",
    ],
)
def test_a_name_that_is_only_addressed_changes_nothing(club, home, text):
    home.sends(f"new quantum with {TOM}")
    home.replies(text, to=mail_for(home, "Jane"))
    assert pairs(club) == {"X1": [1, 5]}


@pytest.mark.parametrize("text", ["Tom: resign", "Tom thinks I should play 2-3", "2-3\nBeat that, Tom"])
def test_nor_does_talk_about_a_housemate_act_for_them(club, home, toms_turn, text):
    home.replies(text, to=toms_turn)
    assert club.show(1)["waiting_for"] == [TOM] and list(pairs(club)) == ["X1"]


def test_a_word_that_is_also_a_housemates_name_is_no_signature(club, home):
    home.sends(f"new hangman with Lily <{HOME}>")
    home.replies("e\n\nlily", to=mail_for(home, "Jane"))
    assert club.show(1)["waiting_for"] == [f"Lily <{HOME}>"]


def test_the_mail_programs_own_signature_is_nobodys(club, home, toms_turn):
    home.replies("2-3\n\nJane Smith", to=mail_for(home, "Tom"))
    assert "O2" in pairs(club)


@pytest.mark.parametrize("answer", ["yes", "Yes please.\n\nTom", "Tom here. yes", "Tom: 2-3"])
def test_a_move_out_of_turn_is_offered_for_the_housemate_whose_turn_it_is(club, home, toms_turn, answer):
    home.replies("2-3", to=toms_turn)
    assert "home.whose_move" in home.last_mail.ids and "O2" not in pairs(club)
    home.replies(answer)
    assert pairs(club)["O2"] == [2, 3] and club.show(1)["waiting_for"] == [HOME]


def test_that_offer_is_not_played_in_a_later_position(club, home, toms_turn):
    home.replies("2-3", to=toms_turn)
    offer = home.last_mail
    home.replies("3-6", to=mail_for(home, "Tom"))
    home.replies("7-8", to=mail_for(home, "Jane"))
    home.replies("yes", to=offer)
    assert list(pairs(club)) == ["X1", "O2", "X3"]


@pytest.mark.parametrize("text", ["Jane: 1-5\nTom: 2-3", "Jane says 1-5, Tom says 2-3", "1-5\nTom: 2-3"])
def test_one_mail_may_have_a_line_for_each(club, home, text):
    home.sends(f"new quantum with {TOM}")
    home.replies(text, to=mail_for(home, "Jane"))
    assert pairs(club) == {"X1": [1, 5], "O2": [2, 3]}


def test_a_line_that_could_be_eithers_is_played_for_neither(club, home):
    home.sends(f"new quantum with {TOM}")
    home.replies("Jane: 1-5\nTom: 2-3\n4-6", to=mail_for(home, "Jane"))
    assert "home.one_writer" in home.last_mail.ids and pairs(club) == {}


def test_a_mail_that_proves_nothing_moves_for_nobody(wary_club):
    home = wary_club.player("smiths")
    home.sends("name Jane")
    home.replies("confirm")
    home.sends("new quantum with Tom, who shares my mailbox")
    home.replies("yes")
    home.sends("Jane: 1-5\nTom: 2-3")
    assert wary_club.show(1)["status"] == "playing" and pairs(wary_club) == {}


def test_away_and_back_are_offered_for_the_rest(club, home):
    home.sends(f"new hangman deadline=1d with {TOM}, {ANN}")
    home.replies("e", to=mail_for(home, "Jane"))
    home.replies("away for ten days", to=mail_for(home, "Jane"))
    home.replies("yes", to=mail_for(home, "Jane"))
    club.wait(days=5)
    assert club.show(1)["waiting_for"] == [TOM]
    home.replies("back", to=mail_for(home, "Ann"))
    home.replies("yes", to=mail_for(home, "Ann"))
    assert "Tom: back" in mail_for(home, "Ann").text


@pytest.mark.parametrize(("game", "number"), [("cat", 2), ("hangman", 1)])
@pytest.mark.parametrize("text", ["invite Ann", "I am Ann\ninvite me", "This is Ann. Can I join?", "I am Ann\njoin 1"])
def test_a_housemate_gets_into_the_familys_game_by_one_yes_at_most(club, home, game, number, text):
    home.sends(f"new {game} with {TOM}")
    home.replies(text, to=mail_for(home, "Tom")) if "I am" not in text else home.sends(text)
    if "offers.take" in home.last_mail.ids:
        home.replies("yes")
    assert players(home, number) == ["Ann", "Jane Smith", "Tom"]
    assert not any("position.invited" in mail.ids for mail in home.mails)


def test_nobody_else_joins_that_way(club, home):
    home.sends(f"new zendo with {TOM}")
    bob = club.player("bob")
    bob.sends("join 1")
    assert "joining.needs_code" in bob.last_mail.ids


def test_a_housemate_who_is_forgotten_is_not_named_in_the_others_offers(club, home):
    home.sends(f"new quantum with Zebedee <{HOME}>")
    for move in ("1-5", "2-3"):
        home.replies(move, to=mail_for(home, "Jane"))
    home.replies("forget me", to=mail_for(home, "Zebedee"))
    home.replies("confirm")
    assert "Zebedee" not in str(club.app.database.rows("SELECT body FROM requests"))


@pytest.mark.parametrize("name", ["casa ruiz", "Pat Smith"])
@pytest.mark.parametrize(
    "text",
    [
        "can we play hangman? 3 of us - Sofi, Nico and Mama 😊",
        "can we play hangman? just me (Sofi), Nico and Mama",
        "We are Sofi, Nico and Mama.\n\nnew hangman with Sofi, Nico and Mama",
        "Hi, we are Sofi, Nico and Mama and we would like to play hangman",
        "There are three of us: Sofi, Nico and Mama. Can we play hangman?\n\nNico",
    ],
)
def test_a_list_that_includes_the_writer_seats_nobody_else(home, name, text):
    home.mailbox = f"{name} <{HOME}>"
    home.sends(text)
    assert "3 players" in home.last_mail.text and HOME not in home.last_mail.text
    home.replies("yes")
    assert players(home) == ["Mama", "Nico", "Sofi"]
    assert not any("home.shared" in mail.ids for mail in home.mails)


@pytest.mark.parametrize("text", ["3 of us: Tom and Ann", "3 of us: me, Tom and Ann", "We are Tom and Ann's family"])
def test_a_list_that_leaves_the_writer_out_renames_nobody(home, text):
    home.sends(f"{text}\n\nnew hangman with {TOM}, {ANN}")
    assert players(home) == ["Ann", "Jane Smith", "Tom"]


def test_the_question_can_be_answered_by_one_of_those_named(home):
    home.mailbox = f"The Smiths <{HOME}>"
    home.sends("new hangman with Tom and Ann")
    assert "3 players: you, Tom and Ann" in home.last_mail.text
    home.replies("I am Tom\nyes")
    assert players(home) == ["Ann", "Tom"]


def test_a_housemate_may_do_as_the_host_does(club, home):
    home.sends(f"new hangman with {TOM}, {ANN}")
    home.replies("remove Jane", to=mail_for(home, "Ann"))
    home.replies("skip Tom", to=mail_for(home, "Ann"))
    assert club.show(1)["waiting_for"] == [ANN]
    assert "Ann has removed you" in mail_for(home, "Jane").text and "You have moved past" in mail_for(home, "Ann").text
    home.replies("end", to=mail_for(home, "Tom"))
    assert club.show(1)["status"] == "finished"


def test_lines_for_several_run_in_the_order_typed(club, home):
    home.sends(f"new quantum with {TOM}")
    home.replies("Jane: 1-5\nTom: 2-3\nJane: 7-8\nTom: 3-6", to=mail_for(home, "Jane"))
    assert pairs(club) == {"X1": [1, 5], "O2": [2, 3], "X3": [7, 8], "O4": [3, 6]}


@pytest.mark.parametrize("text", ["tom here 2-3", "im tom 2-3", "hi this is tom 2-3"])
def test_a_housemates_name_needs_no_stop(club, home, toms_turn, text):
    home.replies(text, to=toms_turn)
    assert pairs(club)["O2"] == [2, 3]


def test_after_end_and_rematch_the_new_game_comes_first(club, home):
    home.sends(f"new quantum with {TOM}")
    old = mail_for(home, "Tom")
    home.replies("end\nrematch", to=mail_for(home, "Jane"))
    assert mail_for(home, "Tom").game == 2 and "mail follows" not in mail_for(home, "Jane").text
    club.wait(hours=1)
    assert mail_for(home, "Jane").game == mail_for(home, "Tom").game == 2
    home.replies("1-5", to=old)
    home.replies("yes")
    assert club.show(2)["waiting_for"] == [HOME]


def test_a_line_that_comes_twice_runs_twice_in_its_places(club, home):
    home.sends(f"new ultimate with {TOM}")
    home.replies("Jane: 5-5\nTom: 1\nJane: 2\nTom: 1", to=mail_for(home, "Jane"))
    home.replies("Jane: 3\nTom: 4\nJane: 3", to=mail_for(home, "Jane"))
    assert "answer.not_done" not in mail_for(home, "Jane").ids and club.show(1)["waiting_for"] == [TOM]


def test_the_offered_line_works_as_it_stands(home):
    line = 'new hangman with "Tom Smith", bob@example.org, "Ann" (same address)'
    home.sends("new hangman with Tom Smith and bob@example.org and Ann")
    assert line in home.last_mail.text
    home.replies(line)
    assert players(home) == ["Ann", "Jane Smith", "Tom Smith"]
