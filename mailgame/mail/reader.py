"""Bytes to Letter."""

from msgspec.structs import replace

from mailgame.core.said import Said, said
from mailgame.mail.authentication import read_auth_results
from mailgame.mail.automatic import is_unsubscribe_button, why_automatic
from mailgame.mail.body import read_body
from mailgame.mail.bounces import read_bounce
from mailgame.mail.gateways import untagged
from mailgame.mail.headers import addresses, decode_words, mailboxes, message_ids, timestamp
from mailgame.mail.letter import Letter
from mailgame.mail.mime import Part, parse, parse_head
from mailgame.mail.prefixes import has_forward_prefix, has_prefix
from mailgame.mail.size_limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES, Unreadable
from mailgame.mail.wire import ENVELOPE_HEADERS, head_and_body

_MAX_SUBJECT = 2_000
_MAX_NAME = 200
_MAX_REFERENCES = 100


def read_letter(raw: bytes, *, is_cut_short: bool = False) -> Letter:
    """Never raises: what cannot be read is named in the letter's `problem`. Intake cuts short what is too large."""
    head, body = head_and_body(raw if len(raw) <= MAX_MAIL_BYTES else raw[: 2 * MAX_HEADER_BYTES])
    try:
        if is_cut_short or len(raw) > MAX_MAIL_BYTES:
            raise Unreadable(said("mail.too_large", limit=MAX_MAIL_BYTES // 2**20))
        root, problem = parse(head, body), None
    except Unreadable as error:
        root, problem = parse_head(head), error.why
        # A damaged bounce still tells whose mail did not arrive.
        root.set_payload(body[:MAX_HEADER_BYTES].decode("ascii", "surrogateescape"))
    letter = _read_headers(root)
    try:
        problem = problem or _problem_in_headers(root, letter)
        letter = replace(letter, problem=problem) if problem else read_body(root, letter)
    except Unreadable as error:
        letter = replace(letter, problem=error.why)
    letter = replace(letter, subject=letter.subject[:_MAX_SUBJECT])
    automatic = why_automatic(root, letter)
    return replace(
        letter,
        automatic=automatic,
        unsubscribes=automatic in (None, "vacation", "report") and is_unsubscribe_button(root, letter),
        bounce=read_bounce(root, letter) if automatic == "bounce" else None,
    )


def _read_headers(root: Part) -> Letter:
    # A Google Group puts its own address in From when the writer's domain has a strict DMARC policy.
    is_rewritten = "list-id" in root and "x-original-from" in root
    author = "x-original-from" if is_rewritten else "from"
    authors = mailboxes(root.header(author)) if len(root.headers(author)) == 1 else []
    name, sender = authors[0] if len(authors) == 1 else ("", "")
    subject = untagged(decode_words(root.header("subject")))
    references = message_ids(root.header("in-reply-to")) + message_ids(root.header("references"))[::-1]
    is_forward = has_forward_prefix(subject) or ("x-forwarded-message-id" in root and not has_prefix(subject))
    to = addresses(root.headers("to"))
    return Letter(
        sender=sender,
        sender_name=name[:_MAX_NAME].strip(),
        recipients=addresses(root.headers("to", "cc")) if "cc" in root else to,
        to=to,
        delivered_to=addresses(root.headers(*ENVELOPE_HEADERS)),
        subject=subject,
        message_id=next(iter(message_ids(root.header("message-id"))), ""),
        references=tuple(dict.fromkeys(references))[:_MAX_REFERENCES],
        date=timestamp(root.header("date")),
        is_reply=bool(references) or is_forward or has_prefix(subject),
        is_forward=is_forward,
        sender_is_hearsay=is_rewritten,
        auth_results=read_auth_results(root),
    )


def _problem_in_headers(root: Part, letter: Letter) -> Said | None:
    if not root.fields:
        return said("mail.not_mail")
    if not letter.sender and sum(len(mailboxes(value)) for value in root.headers("from")) > 1:
        return said("mail.many_authors")
    return said("mail.long_subject", limit=_MAX_SUBJECT) if len(letter.subject) > _MAX_SUBJECT else None
