"""From a Notice to a Page: the news first, then the board and what to type, then the small print."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from mailgame.core.events import Event, Photo, Weight
from mailgame.core.marks import opening_mark
from mailgame.core.notice import (
    Columns,
    Figure,
    Happened,
    Headline,
    Listing,
    Notice,
    Paragraph,
    Prompt,
    Rank,
    Rules,
    Tone,
    Usage,
)
from mailgame.core.phrasing import shortened
from mailgame.core.said import ids_in, said
from mailgame.games import Picture
from mailgame.games.showing import shown
from mailgame.render.boards import dressed
from mailgame.render.narrator import Narrator
from mailgame.render.page import (
    Ask,
    Board,
    Button,
    Buttons,
    Fixed,
    Heading,
    Item,
    Items,
    Page,
    Pose,
    Prose,
    Section,
    Table,
)
from mailgame.render.plain import plain, verbatim, without_marks
from mailgame.render.rulebook import rules_of

_LONGEST_HEADLINE = 160
_FARTHEST_MOVED = 4
_FEWEST_TO_STEM = 10


def lay_out(notice: Notice, narrator: Narrator, link: Callable[[str], str]) -> Page:
    """`link` turns a line into the URL that mails it."""
    news, headline, opener = _news(notice, narrator)
    sections: list[Section] = []
    for index, block in enumerate(notice.blocks):
        match block:
            case Headline() if index != opener and block.rank is not Rank.LAST_RESORT:
                sections.append(Prose(narrator.text(block.text), Tone.PLAIN.value))
            case Paragraph() if not (block.link and notice.without_links):
                sections.append(Prose(narrator.text(block.text), block.tone.value, block.link))
            case Listing():
                sections += [Heading(narrator.text(block.title))] if block.title else []
                sections.append(Table(tuple(tuple(narrator.text(cell) for cell in row) for row in block.rows)))
            case Happened() if news[index]:
                sections.append(Items(tuple(news[index]), keeps_latest=True))
            case Columns():
                sections.append(Fixed(tuple(plain(verbatim(line)) for line in block.lines)))
            case Figure():
                alt = narrator.text(block.alt)
                sections.append(Items((Item("", (alt,), figure=Picture(block.png, alt, block.width)),)))
            case Rules():
                sections += rules_of(block.game)
            case Prompt() if not _is_repeated(block, notice):
                sections += _ask(block, narrator, link)
    scene, board = notice.scene, list(_board(notice, narrator))
    ask = list(_ask(notice.prompt, narrator, link)) if notice.prompt else []
    sections += [*ask, *board] if narrator.game and narrator.game.long_board else [*board, *ask]
    return Page(
        mark=opening_mark(scene.number if scene else None, notice.ticket.decision if notice.ticket else None),
        headline=headline,
        # A headline asks one thing.
        call=narrator.text(notice.prompt.call) if notice.prompt and not headline.endswith("?") else "",
        sections=tuple(sections),
        footnotes=tuple(narrator.text(footnote) for footnote in notice.footnotes),
        ids=tuple(dict.fromkeys([*ids_in(notice.subject), *narrator.ids])),
    )


def with_part(page: Page, part: Notice, link: Callable[[str], str]) -> Page:
    """With one more game of a digest, under its subject."""
    narrator = Narrator(part.scene)
    inner = lay_out(part, narrator, link)
    opening = (Heading(narrator.text(part.subject)), Prose(f"{inner.headline} {inner.call}".strip()))
    ids = tuple(dict.fromkeys([*page.ids, *inner.ids]))
    return replace(page, sections=(*page.sections, *opening, *inner.sections), ids=ids)


def _is_repeated(block: Prompt, notice: Notice) -> bool:
    """Whether a finished game's mail ends with the same buttons anyway."""
    closing = notice.prompt.choices if notice.prompt and notice.scene and notice.scene.over else ()
    return len(block.choices) > 1 and all(choice in closing for choice in block.choices)


def _board(notice: Notice, narrator: Narrator) -> Iterator[Board]:
    scene, game = notice.scene, narrator.game
    if not scene or not game or scene.view is None:
        return
    told = (block for block in notice.blocks if isinstance(block, Happened) and not block.history)
    news = tuple(event for block in told for event in block.events if not event.by_club)
    view = game.with_news(scene.view, news)
    rows = tuple(map(plain, narrator.board("board.txt.j2", view).strip("\n").splitlines()))
    if not notice.html:
        yield Board(rows)
    elif scene.stored:
        yield Board(rows, pose=Pose(replace(scene, view=None), news))
    else:
        yield dressed(rows, narrator, view, scene.names)


def _batches(events: Sequence[Event], narrator: Narrator) -> list[list[Event]]:
    """One player's run of like moves is told as one. An aside does not end the run."""
    batches: list[list[Event]] = []
    run: list[Event] = []
    for event in events:
        macro = narrator.batch_of(event)
        if run and (narrator.batch_of(run[0]), run[0].seat) == (macro, event.seat):
            run.append(event)
            continue
        batches.append([event])
        if event.weight != Weight.ASIDE:
            run = batches[-1] if macro else []
    return batches


def _news(notice: Notice, narrator: Narrator) -> tuple[dict[int, list[Item]], str, int | None]:
    """The events of each block that has some, by its index; the headline; and the index of a block that gave it."""
    news: dict[int, list[Item]] = {}
    weighed: list[tuple[int, int, Item]] = []
    moves: list[Item] = []
    for index, block in enumerate(notice.blocks):
        if isinstance(block, Happened):
            news[index] = []
            # A batch leaves its particulars to the board.
            one_by_one = block.history or notice.scene is None or notice.scene.view is None
            for batch in [[event] for event in block.events] if one_by_one else _batches(block.events, narrator):
                if lines := narrator.events(batch, block.history):
                    event, game = batch[-1], narrator.game
                    photos = tuple(Photo(photo.id, plain(verbatim(photo.caption))) for photo in event.photos)
                    figure = game.figure(event) if game and notice.html and not event.by_club else None
                    news[index].append(Item(lines[0], tuple(lines[1:]), photos, figure))
                    weighed.append((max(each.weight for each in batch), index, news[index][-1]))
                    moves += [] if event.by_club or event.seat is None else news[index][-1:]
    for rank in () if notice.headline else (Rank.ABOVE_NEWS,) if weighed else Rank:
        for index, block in enumerate(notice.blocks):
            if isinstance(block, Headline) and block.rank is rank:
                return news, narrator.text(block.text), index
    if notice.headline or not weighed:
        return news, narrator.text(notice.headline), None
    _, index, lead = max(reversed(weighed), key=lambda entry: entry[0])
    # A headline is not told again, and its particulars stand right under it. But between two moves of a running game
    # it keeps its place in time, and so do particulars that a long list would lose when it is cut from the top.
    at = next(at for at, item in enumerate(news[index]) if item is lead)
    is_between = not (notice.scene and notice.scene.over) and any(move is lead for move in moves[1:-1])
    has_particulars = bool(lead.details or lead.photos or lead.figure)
    if len(lead.text) <= _LONGEST_HEADLINE and not (is_between or (has_particulars and at > _FARTHEST_MOVED)):
        del news[index][at]
        if at and at == len(news[index]):
            news[index][0] = replace(news[index][0], text=f"{said('layout.earlier')} {news[index][0].text}")
        news[index][:0] = [replace(lead, text="")] * has_particulars
    return news, shortened(lead.text, _LONGEST_HEADLINE), None


def _ask(prompt: Prompt, narrator: Narrator, link: Callable[[str], str]) -> Iterator[Heading | Ask]:
    by_note: dict[str, list[Button]] = {}
    for choice in prompt.choices:
        label = plain(verbatim(shown(without_marks(choice.line))))
        by_note.setdefault(narrator.text(choice.note), []).append(Button(label, link(choice.line), choice.hue))
    rows = tuple(_stemmed(buttons, note) for note, buttons in by_note.items())
    usages = tuple(Usage(plain(usage.form), narrator.text(usage.meaning)) for usage in prompt.usages)
    text = narrator.text(prompt.text)
    if usages and not rows and text.endswith(":"):
        # A part of a manual, under its title.
        yield Heading(text.removesuffix(":"))
        text = ""
    if text or rows or usages:
        yield Ask(text, rows, usages, urgent=bool(prompt.call))


def _stemmed(buttons: list[Button], note: str) -> Buttons:
    """Twenty-six times "guess" would hide the letters."""
    stem = buttons[0].label.partition(" ")[0]
    if len(buttons) < _FEWEST_TO_STEM or not all(button.label.startswith(stem + " ") for button in buttons):
        return Buttons(tuple(buttons), note)
    return Buttons(tuple(replace(button, label=button.label[len(stem) + 1 :]) for button in buttons), note, stem)
