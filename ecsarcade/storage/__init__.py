"""What lasts between runs: high scores, settings and saved variables, in the user's data folder."""

from ecsarcade.storage.atomic import StorageError, write_atomically
from ecsarcade.storage.folders import data_folder, games_folder, replays_folder
from ecsarcade.storage.scores import TABLE_SIZE, HighScores, Score
from ecsarcade.storage.settings import Settings, SettingsFile
from ecsarcade.storage.user_data import UserData

__all__ = [
    "TABLE_SIZE",
    "HighScores",
    "Score",
    "Settings",
    "SettingsFile",
    "StorageError",
    "UserData",
    "data_folder",
    "games_folder",
    "replays_folder",
    "write_atomically",
]
