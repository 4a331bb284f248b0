"""Finding the config, and opening its club for as long as a command runs."""

from pathlib import Path

from click import get_current_context

from mailgame.app import App
from mailgame.cli import CONFIG_FILE
from mailgame.core import cache
from mailgame.core.config import Config
from mailgame.core.config_file import load_config
from mailgame.store.database import FILE_NAME
from mailgame.store.folder import hand_back


def config_option() -> Path | None:
    return get_current_context().meta.get(CONFIG_FILE)


def chosen_config(*, required: bool = False) -> Config:
    config = load_config(config_option(), required=required)
    # On the root context, which closes after the database has.
    get_current_context().find_root().call_on_close(lambda: hand_back(config.data_dir))
    return config


def playing_app(*, required: bool = True) -> App:
    """For the commands that answer mail, and so keep a cache."""
    ctx = get_current_context()
    app = ctx.with_resource(App(chosen_config(required=required)))
    cache.keep_in(app.config.data_dir)
    ctx.call_on_close(lambda: cache.keep_in(None))
    return app


def existing_app() -> App:
    """Run in the wrong folder, the defaults would make an empty club and report on that."""
    config = chosen_config()
    if not (config.data_dir / FILE_NAME).exists():
        config = chosen_config(required=True)
    return get_current_context().with_resource(App(config))
