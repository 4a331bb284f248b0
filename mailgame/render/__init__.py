"""From a Notice to the parts of a mail: its subject, text, HTML and pictures."""

from mailgame.render.renderer import MOST_BYTES, Draft, Photos, Rendered, Renderer, print_draft

__all__ = ["MOST_BYTES", "Draft", "Photos", "Rendered", "Renderer", "print_draft"]
