"""From a Notice to a mail: its subject, text, HTML and pictures."""

from mailgame.render.renderer import MOST_BYTES, Draft, Renderer, print_draft

__all__ = ["MOST_BYTES", "Draft", "Renderer", "print_draft"]
