"""The window's one source of sound."""

import math
import random
import time
from collections.abc import Callable
from typing import NamedTuple

from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.frontend.audio.channels import Channels
from ecsarcade.frontend.audio.clips import Clips
from ecsarcade.frontend.audio.device import AudioError, Device
from ecsarcade.frontend.audio.sdl_device import SdlDevice
from ecsarcade.loading.loader import load
from ecsarcade.loading.sources import LIBRARY
from ecsarcade.presentation.sound import tune_of
from ecsarcade.presentation.sound.arrangement import Piece
from ecsarcade.schema.values import INVALID
from ecsarcade.storage import Settings

_SOUNDS_KEPT_MEGABYTES = 8
_TUNES_KEPT_MEGABYTES = 6
_PITCHES_AN_OCTAVE = 24  # few enough that each is resampled once and then kept
_LONGEST_WAIT_SECONDS = 0.3
#: Each frame's time for making clips: while one is awaited, and else.
_HURRIED_SECONDS, _IDLE_SECONDS = 0.005, 0.001


class _Request(NamedTuple):
    piece: Piece
    volume: float
    pitch: float
    asked_at: float


class Mixer:
    """No call waits for a sound to be made: it starts in the first `update` after it is ready.

    With no audio device every call does nothing, and `device_error` says why.
    """

    def __init__(
        self, open_device: Callable[[], Device] = SdlDevice, *, silent: bool = False
    ) -> None:
        self.device_error: str | None = None
        self._device: Device | None = None
        try:
            self._device = None if silent else open_device()
        except AudioError as error:
            self.device_error = str(error)
        self._channels = Channels()
        self._messages: list[str] = []
        self._sounds = Clips(self._device, _SOUNDS_KEPT_MEGABYTES, self._messages.append)
        self._tunes = Clips(self._device, _TUNES_KEPT_MEGABYTES, self._messages.append)
        self._game: Game | None = None
        # A game holds only the library's sounds that it names, and menus need the others too.
        self._general = load(LIBRARY / "sounds.yaml").sections["sounds"]
        self._waiting_sounds: dict[str, _Request] = {}
        self._waiting_tune: Piece | None = None
        self._tune_name: str | None = None
        self._tune_is_paused = False
        self._random = random.Random()
        self.set_volumes(Settings())

    def use(self, game: Game) -> None:
        """Take sounds and tunes from this game. A tune that it has unchanged carries on."""
        if game is self._game or not self._device:
            return
        old_tune = self._piece("music", self._tune_name)
        self._game = game
        new_tune = self._piece("music", self._tune_name)
        if self._waiting_tune or not (old_tune and new_tune and vars(old_tune) == vars(new_tune)):
            self._stop_tune()
        self._sounds.clear()
        self._tunes.clear()
        for sound in game.sections["sounds"].values():
            self._sounds.prepare(sound.fixed)

    def feed(self, world: World) -> None:
        """Play what the latest step asked for. Call it after each step, and before the first."""
        if not self._device:
            return
        self.use(world.game)
        loudest: dict[str, tuple[float, float]] = {}
        for name, data in world.events:
            if name == "sound":
                asked = (data["volume"], data["pitch"])
                loudest[data["name"]] = max(asked, loudest.get(data["name"], asked))
            elif name == "music":
                self.play_music(data)
        if (tune := tune_of(world)) and tune != self._tune_name:
            self.play_music(tune)
        for name, (volume, pitch) in loudest.items():
            self.play(name, volume, pitch)

    def play(self, name: str, volume: float = 1, pitch: float = 1) -> None:
        """Play a sound of the game in use, or else of the library, even while paused."""
        piece = self._piece("sounds", name) or self._general.get(name, INVALID).fixed
        if piece and volume > 0 and self._device:
            octaves = math.log2(pitch) + self._random.uniform(-piece.vary, piece.vary) / 12
            steps = round(min(max(octaves, -2), 2) * _PITCHES_AN_OCTAVE)
            pitch = 2 ** (steps / _PITCHES_AN_OCTAVE)
            self._waiting_sounds[name] = _Request(piece, min(volume, 1), pitch, time.monotonic())
            self._start_sound(name)

    def play_music(self, name: str) -> None:
        """Change to a tune of the game in use, unless it is playing. `silence` stops it."""
        if name != self._tune_name or not (self._waiting_tune or self._channels.has_tune()):
            self._stop_tune()
            self._tune_name, self._waiting_tune = name, self._piece("music", name)
            self._tune_is_paused = False
            self._start_tune()

    def update(self) -> None:
        """Call once a frame."""
        now = time.perf_counter()
        self._sounds.work_until(now + (_HURRIED_SECONDS if self._waiting_sounds else _IDLE_SECONDS))
        self._tunes.work_until(now + (_HURRIED_SECONDS if self._waiting_tune else _IDLE_SECONDS))
        for name in list(self._waiting_sounds):
            self._start_sound(name)
        self._start_tune()
        self._channels.update()

    def wait_until_ready(self) -> None:
        """Block until all that was asked for is made, and start it."""
        while self._sounds.has_work or self._tunes.has_work:
            self.update()
        self.update()

    def set_volumes(self, settings: Settings) -> None:
        self._channels.effects_volume = settings.master_volume * settings.effects_volume
        self._channels.music_volume = settings.master_volume * settings.music_volume
        self._channels.update()

    def pause(self) -> None:
        """Hold all that is playing. What starts later, such as a menu's sounds, is heard."""
        self._tune_is_paused = True
        self._waiting_sounds.clear()
        self._channels.pause()

    def resume(self) -> None:
        self._tune_is_paused = False
        self._channels.resume()

    def stop(self) -> None:
        """Fade everything out, as on leaving a game."""
        self._stop_tune()
        self._waiting_sounds.clear()
        self._channels.stop_sounds()

    def take_messages(self) -> list[str]:
        """What the player should be told, since the last call."""
        messages = self._messages.copy()
        self._messages.clear()
        return messages

    def close(self) -> None:
        """Call before `pygame.quit`."""
        self._sounds.clear()
        self._tunes.clear()
        self._waiting_sounds.clear()
        if self._device:
            self._device.close()
        self._channels = Channels()
        self._device = self._game = self._waiting_tune = None

    def _piece(self, section: str, name: str | None) -> Piece | None:
        entry = self._game.sections[section].get(name or "") if self._game else None
        return entry.fixed if entry else None

    def _can_be_heard(self) -> bool:
        return self._device is not None and self._device.is_ready()

    def _start_sound(self, name: str) -> None:
        request = self._waiting_sounds[name]
        clip = self._sounds.get(request.piece, request.pitch)
        if clip and self._can_be_heard():
            self._channels.play_sound(name, clip, request.volume * request.piece.volume)
            del self._waiting_sounds[name]
        elif time.monotonic() - request.asked_at > _LONGEST_WAIT_SECONDS:
            del self._waiting_sounds[name]

    def _start_tune(self) -> None:
        if not (tune := self._waiting_tune) or self._tune_is_paused:
            return
        if (clip := self._tunes.get(tune)) and self._can_be_heard():
            self._channels.play_tune(clip, tune.volume, tune.loop)
            self._waiting_tune = None
        elif tune in self._tunes.broken:
            self._waiting_tune = None

    def _stop_tune(self) -> None:
        self._tune_name = self._waiting_tune = None
        self._channels.stop_tune()
