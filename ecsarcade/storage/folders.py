"""Where the user's data lives. Asking for a folder does not create it."""

import os
from pathlib import Path


def data_folder() -> Path:
    """The folder that ECSARCADE_HOME names, or else the usual one on this system."""
    if chosen := os.environ.get("ECSARCADE_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs  # a web page has no such folder

    return platformdirs.user_data_path("ecsarcade", appauthor=False)


def cache_folder() -> Path:
    """For what can be downloaded again."""
    if os.environ.get("ECSARCADE_HOME"):
        return data_folder() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("ecsarcade", appauthor=False)


def games_folder() -> Path:
    """Where the user keeps games of their own."""
    return data_folder() / "games"


def replays_folder() -> Path:
    return data_folder() / "replays"
