"""From a Notice to a mail: its subject, text, HTML and pictures."""

from mailgame.render.page import Draft
from mailgame.render.printing import MOST_BYTES, print_draft
from mailgame.render.renderer import Renderer

__all__ = ["MOST_BYTES", "Draft", "Renderer", "print_draft"]
