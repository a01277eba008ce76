"""Plays what a simulation says should be heard."""

from ecsarcade.frontend.audio.mixer import Mixer

__all__ = ["Mixer"]
