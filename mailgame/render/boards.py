"""A board's picture and HTML, which are most of a mail's cost and size, and so are made only when it leaves."""

from markupsafe import Markup
from msgspec.structs import replace

from mailgame.games import decode_state
from mailgame.render.narrator import Narrator
from mailgame.render.page import Board, Page, Pose

_LARGEST_PICTURE = 33_000


def dressed(rows: tuple[str, ...], narrator: Narrator, view: object, names: tuple[str, ...]) -> Board:
    picture = narrator.game.picture(view, names) if narrator.game else None
    if picture and len(picture.png) > _LARGEST_PICTURE:
        picture = None  # It would leave no room for the words, which tell the position too.
    html = narrator.board("beside_picture.html.j2" if picture else "board.html.j2", view)
    return Board(rows, Markup(html) if html else None, picture)


def with_dressed_boards(page: Page) -> Page:
    sections = (
        _from_pose(each.rows, each.pose) if isinstance(each, Board) and each.pose else each for each in page.sections
    )
    return replace(page, sections=tuple(sections))


def with_plain_boards(page: Page) -> Page:
    """Nothing of a game's is needed to print such a page."""
    sections = (Board(section.rows) if isinstance(section, Board) else section for section in page.sections)
    return replace(page, sections=tuple(sections))


def _from_pose(rows: tuple[str, ...], pose: Pose) -> Board:
    scene, narrator = pose.scene, Narrator(pose.scene)
    assert narrator.game and scene.stored
    view = narrator.game.view(decode_state(narrator.game, *scene.stored), scene.seat)
    return dressed(rows, narrator, narrator.game.with_news(view, pose.news), scene.names)
