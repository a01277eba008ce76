"""The one window, and its loop."""

import time
from collections.abc import Iterable
from typing import Self

import pygame

from ecsarcade.frontend import keyboard
from ecsarcade.frontend.audio import Mixer
from ecsarcade.frontend.gpu import GpuError
from ecsarcade.frontend.sharing import Sharing
from ecsarcade.frontend.shell.clock import TickClock
from ecsarcade.frontend.shell.devices import Button, Devices
from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.shell.gamepads import Gamepads
from ecsarcade.frontend.shell.intents import CLOSERS, Intents
from ecsarcade.frontend.shell.messages import Notices
from ecsarcade.frontend.shell.scene import Scene
from ecsarcade.frontend.shell.viewport import Size
from ecsarcade.screens.facts import Intent
from ecsarcade.storage import UserData

_ALTS = {Button("left_alt"), Button("right_alt")}
# A new window reports a resting mouse as moved, and a key that is still down as pressed.
_ECHOES, _TICKS_TO_REOPEN = (pygame.MOUSEMOTION, pygame.KEYDOWN), 20
_SHIFTS = (pygame.WINDOWSHOWN, pygame.WINDOWENTER, pygame.WINDOWMOVED, pygame.WINDOWSIZECHANGED)


class Window:
    """Runs the top scene of a stack, until the stack is empty.

    A host supplies the parts, and calls `update` and `draw`: `open` and `run` are the desktop's.
    """

    def __init__(
        self, display: Offscreen, data: UserData, mixer: Mixer, pads: Gamepads | None = None
    ) -> None:
        self.display, self.data, self.mixer = display, data, mixer
        self.devices = Devices(pads)
        self.notices = Notices()
        self.sharing = Sharing(data, self.notices.add)
        self.scenes: list[Scene] = []
        self._intents = Intents(self.devices)
        self._clock = TickClock()
        self._deaf_ticks = 0
        mixer.set_volumes(data.settings.current)

    @classmethod
    def open(
        cls, size: Size, title: str, *, fullscreen: bool = False, renderer: str | None = None
    ) -> Self:
        """A real window. Raises `NoDisplayError`, an `OSError`."""
        from ecsarcade.frontend.shell.sdl_display import Display
        from ecsarcade.frontend.shell.sdl_gamepads import SdlGamepads

        data = UserData()
        display = Display(size, title, renderer or data.settings.current.renderer)
        display.set_fullscreen(fullscreen or data.settings.current.fullscreen)
        return cls(display, data, Mixer(), SdlGamepads())

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.devices.guard.take_down()
        self.start_afresh()
        scene.enter()

    def pop(self) -> None:
        self.scenes.pop().close()
        self.start_afresh()
        if self.scenes:
            self.scenes[-1].enter()

    def quit(self) -> None:
        while self.scenes:
            self.scenes.pop().close()

    def start_afresh(self) -> None:
        """Keep the presses that were meant for one view out of the next."""
        self.devices.settle(CLOSERS)
        self._intents.start_afresh()
        self.notices.start_afresh()

    def set_fullscreen(self, wanted: bool) -> None:
        self.display.set_fullscreen(wanted)
        self.data.settings.change(fullscreen=wanted)

    def set_renderer(self, renderer: str) -> None:
        self.display.choose(renderer)
        self._deaf_ticks = _TICKS_TO_REOPEN
        self.data.settings.change(renderer=renderer)
        self.start_afresh()

    def run(self) -> None:
        """Frames at the display's rate, with sleep between them."""
        latest = due = time.perf_counter()
        while self.scenes:
            now = time.perf_counter()
            self.update(now - latest, pygame.event.get())
            self.draw()
            if self.scenes:
                self.scenes[-1].prepare()
            latest, due = now, max(due + self.display.frame_seconds, now)
            time.sleep(max(0.0, due - time.perf_counter()))

    def update(self, seconds: float, events: Iterable[pygame.event.Event] = ()) -> None:
        """Handle the events, and run the ticks that fall in so much real time."""
        for event in events:
            if self.scenes and not (self._deaf_ticks and event.type in _ECHOES):
                self._handle(event)
        for _ in range(self._clock.ticks_in(seconds)):
            self._deaf_ticks = max(0, self._deaf_ticks - 1)
            self.devices.guard.tick()
            self._intend(self._intents.repeated())
            self.notices.tick()
            if self.scenes:
                self.scenes[-1].tick()
        self.mixer.update()
        self.sharing.update()
        for message in (*self.data.take_messages(), *self.mixer.take_messages()):
            self.notices.add(message, is_trouble=True)

    def draw(self) -> None:
        display = self.display
        if display.trouble:
            self.notices.add(display.trouble, is_trouble=True)
            display.trouble = None
        if not self.scenes:
            return
        scene = self.scenes[-1]
        try:
            canvas = display.begin()
            scene.draw(canvas, self._clock.blend)
            self.notices.draw(canvas, scene.busy_areas() if self.notices.shown else ())
            display.confine_mouse(scene.holds_mouse)
            display.show(cursor=self.devices.pointer is not None)
        except GpuError as error:
            display.give_up_gpu(error)
            self.draw()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.quit()
        finally:
            self.sharing.close()
            for message in self.data.take_messages():
                self.notices.add(message, is_trouble=True)
            self.mixer.close()
            self.devices.pads.close()
            self.display.close()

    def _handle(self, event: pygame.event.Event) -> None:
        scene, devices = self.scenes[-1], self.devices
        scene.handle(event)
        if button := devices.handle(event):
            self._press(button, keyboard.typed(event) if scene.takes_text else "")
        elif event.type == pygame.MOUSEMOTION:
            self._intend(self._intents.of_motion(event.pos))
        elif event.type in _SHIFTS:
            self._intents.expect_echo()
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            devices.release_all()
            scene.interrupt()
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            if seat := devices.pads.open(event.device_index):
                self.notices.add(f"Gamepad {seat} is ready")
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._unplug(event.instance_id)

    def _unplug(self, instance: int) -> None:
        if seat := self.devices.pads.remove(instance):
            self.devices.release_all(seat)
            self.notices.add(f"Gamepad {seat} is unplugged")
            self.scenes[-1].interrupt()

    def _press(self, button: Button, typed: str) -> None:
        if button.name == "f11" or (button.name == "enter" and self.devices.held & _ALTS):
            self.devices.settle(frozenset({"enter"}))
            self.set_fullscreen(not self.display.is_fullscreen)
        elif self.scenes and not self.scenes[-1].press(button):
            self._intend(self._intents.of_press(button, typed))

    def _intend(self, intent: Intent | None) -> None:
        if intent and self.scenes:
            self.scenes[-1].intend(intent)
