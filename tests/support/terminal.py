import os
from contextlib import suppress


def all_shown(screen, terminal):
    """Close both ends of a pseudo-terminal, and give what was written to it. One read may get only a part."""
    os.close(terminal)
    shown = []
    with suppress(OSError):
        shown.extend(iter(lambda: os.read(screen, 4096), b""))
    os.close(screen)
    return b"".join(shown).decode()
