"""Keeps the mixer in step with the screen or run in view."""

from ecsarcade.frontend.audio import Mixer
from ecsarcade.frontend.shell.flow import Flow
from ecsarcade.frontend.shell.stage import Stage
from ecsarcade.presentation.sound import SILENCE, tune_of
from ecsarcade.simulation.screen import Screen


def play_screen_sounds(mixer: Mixer, stage: Stage, screen: Screen) -> None:
    """A default screen plays its sounds, but leaves the game's music alone."""
    if not stage.is_default(screen):
        mixer.feed(screen.world)
        return
    for name, sound in screen.world.events:
        if name == "sound":
            mixer.play(sound["name"], sound["volume"], sound["pitch"])


def follow_change(mixer: Mixer, stage: Stage, flow: Flow, is_new_run: bool) -> None:
    """Pause, resume or change the sound, now that the flow shows something else."""
    run, screen = flow.run, flow.screen
    shown = screen or (run and run.sim)
    if screen and screen.name == "pause":
        mixer.pause()
    elif not screen or not flow.is_running:
        mixer.resume()
    if is_new_run and shown and not tune_of(shown.world):
        mixer.play_music(SILENCE)
    if screen:
        play_screen_sounds(mixer, stage, screen)
    elif is_new_run and run:
        mixer.feed(run.sim.world)
