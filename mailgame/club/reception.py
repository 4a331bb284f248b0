"""The way of one mail through the club. Each stage is a file in `stages/`, and hands a frozen value to the next."""

from contextlib import suppress

from mailgame.club.club import Club
from mailgame.club.post.dispatch import Post
from mailgame.club.post.reply import page
from mailgame.club.stages.address import address
from mailgame.club.stages.admit import admit
from mailgame.club.stages.answer import answer
from mailgame.club.stages.bots import play_bots
from mailgame.club.stages.identify import identify
from mailgame.club.stages.propose import propose
from mailgame.club.stages.run import run
from mailgame.club.stages.screen import Ignored, screen
from mailgame.club.stages.survey import survey
from mailgame.core.said import said
from mailgame.mail.letter import Letter
from mailgame.store import Incoming, Verdict


def receive(club: Club, letter: Letter, mail: Incoming) -> tuple[Post, Verdict]:
    """Returns the mail that it causes, and what became of it. After `Ignored`, `club` must be thrown away."""
    if letter.bounce and letter.bounce.message_ids:
        club.work.record_bounce(letter.bounce.message_ids[0], letter.bounce.is_dead, letter.bounce.reason)
        return Post(club), Verdict("done", letter.sender, "a bounce", keeps_text=False)
    screened = screen(club, letter, mail)  # Automatic mail, for one, is `Ignored`.
    sender = identify(club, screened)  # the player, and the seat that the mail's key proves
    intent = survey(club, screened.letter, sender)  # the typed text as orders: a `Play` for each move
    admission = admit(intent)  # whether to run them, or hold them for `confirm`
    outcome = run(club, intent, admission)
    play_bots(club, first=outcome.place)
    proposed = propose(club, outcome)  # what a `yes` would play, if something was unclear
    response = answer(club, outcome, proposed)  # what the sender is told
    post = address(club, response, letter.message_id)  # who gets mail now
    return post, Verdict("done", letter.sender, outcome.summary, keeps_text=letter.bounce is None)


def apologise(club: Club, letter: Letter, mail: Incoming) -> Post:
    """Tell the sender that their mail was set aside. `letter` is read from its headers alone."""
    post = Post(club, answering=letter.message_id)
    with suppress(Ignored):
        if screen(club, letter, mail).letter.sender:
            sorry = page(said("answer.sorry_subject"), said("answer.sorry"), said("answer.set_aside"))
            post.aside(letter.sender, sorry)
    return post
