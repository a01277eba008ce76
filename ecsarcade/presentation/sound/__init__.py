"""Sounds and music. The simulation only says what should be heard; the frontend plays it."""

from typing import Any

from ecsarcade.core.feature import Action, Feature, Section
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.presentation.sound.fields import SoundRecord, TuneRecord
from ecsarcade.schema.fields import Name, Number, Record
from ecsarcade.schema.values import Frame

SILENCE = "silence"


@keeps(presentation=["tune"])
class _Cue:
    """The tune that a rule of this level last asked for."""

    def __init__(self, _world: World) -> None:
        self.tune: str | None = None


def tune_of(world: World) -> str | None:
    """The tune that should be playing now, even after a seek. None leaves the music as it is."""
    tune: str | None = world.resource(_Cue).tune or world.settings.get("music")
    is_screen = world.level.file is None and world.level.name not in world.game.levels
    return tune if tune or is_screen else world.game.about.get("soundtrack")


def _play_sound(frame: Frame, sound: dict[str, Any]) -> None:
    frame.world.emit("sound", sound)


def _play_music(frame: Frame, name: str) -> None:
    frame.world.resource(_Cue).tune = name
    frame.world.emit("music", name)


_PLAY = Record(
    {
        "name": Name("sound", "The sound to play."),
        "volume": Number("How loud, from 0 to 1.", 1),
        "pitch": Number("Its speed, from 0.25 to 4: 2 is an octave up.", 1, above=0),
    },
    "Plays a sound.",
    shorthand="name",
)

FEATURE = Feature(
    "sound",
    sections=[
        Section("sounds", "sound", SoundRecord().fixed(), inherits=True),
        Section("music", "tune", TuneRecord().fixed(), built_in=(SILENCE,), inherits=True),
    ],
    actions=[
        Action("sound", _PLAY, _play_sound),
        Action("music", Name("tune", "Changes the tune; silence stops it."), _play_music),
    ],
    settings={"music": Name("tune", "The tune from its start on; silence for none.", None)},
    game_keys={"soundtrack": Name("tune", "The tune of every level that names none.", None)},
)
