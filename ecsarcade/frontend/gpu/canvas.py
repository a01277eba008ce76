"""The GPU back end's way into a window: a frame is drawn at the game's size, and then enlarged."""

from collections.abc import Sequence

import moderngl
import numpy as np
import pygame

from ecsarcade.drawlist.draw_list import DrawList
from ecsarcade.drawlist.meter import PRESENTING, metering
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.drawing.painter import LONGEST_SIDE
from ecsarcade.frontend.drawing.picture import blank_surface, rows_of
from ecsarcade.frontend.gpu import FAILURES, GpuError
from ecsarcade.frontend.gpu.painter import GpuPainter
from ecsarcade.frontend.gpu.shaders import program_of

Size = tuple[int, int]
_KEPT_SIZES = 8
_FRAMES_BETWEEN_CHECKS = 60  # asking for errors makes some drivers wait for the GPU


class GpuCanvas(Canvas):
    """Every call may raise `GpuError`."""

    def __init__(self, context: moderngl.Context) -> None:
        if context.version_code < 330:
            raise GpuError(f"it has OpenGL {context.version_code / 100:.1f}, and 3.3 is needed")
        if context.info["GL_MAX_TEXTURE_SIZE"] < LONGEST_SIDE:
            raise GpuError(f"its textures are under {LONGEST_SIDE:,} pixels a side")
        self.context, self.painter = context, GpuPainter(context)
        self._program = program_of(context, "picture.vert", "picture.frag")
        self._quad = context.vertex_array(self._program, [])
        context.enable_only(moderngl.BLEND)
        context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._sheets: dict[Size, moderngl.Framebuffer] = {}
        self._overlay = blank_surface((0, 0), pygame.SRCALPHA)
        self._overlaid: pygame.Rect | None = None
        self._frames = 0

    def begin(self, target: moderngl.Framebuffer, size: Size, pixels: Size) -> None:
        """Start a frame. The target has `pixels`, which on a HiDPI display are more than `size`."""
        self._target, self.rect, self._pixels = target, pygame.Rect((0, 0), size), pixels
        self._overlaid = None
        with FAILURES:
            target.scissor = target.viewport = (0, 0, *pixels)
            target.clear(alpha=1)

    def show(self, frames: Sequence[DrawList], rect: pygame.Rect, *, is_over: bool = False) -> None:
        with FAILURES:
            self._show_overlay()
            self.painter.prepare(frames)
            sheet = self._sheet(frames[0].size)
            sheet.clear()
            self.painter.submit(frames, sheet)
            self._present(sheet, rect, "RGBA" if is_over else "RGB1", is_premultiplied=True)

    def show_picture(self, picture: pygame.Surface, rect: pygame.Rect) -> None:
        with FAILURES:
            self._show_overlay()
            with metering(PRESENTING):
                sheet = self._sheet(picture.size)
                _texture_of(sheet).write(np.ascontiguousarray(rows_of(picture)))
            shifts = zip(picture.get_shifts(), picture.get_masks(), strict=True)
            order = "".join("RGBA"[shift // 8] if mask else "1" for shift, mask in shifts)
            self._present(sheet, rect, order, is_premultiplied=False)

    def overlay(self, area: pygame.Rect | None = None) -> pygame.Surface:
        self._show_overlay()
        if self._overlay.size != self.rect.size:
            self._overlay = blank_surface(self.rect.size, pygame.SRCALPHA)
        self._overlaid = self.rect if area is None else self.rect.clip(area)
        self._overlay.fill(0, self._overlaid)
        return self._overlay

    def finish(self) -> None:
        self._show_overlay()
        is_due, self._frames = self._frames % _FRAMES_BETWEEN_CHECKS == 0, self._frames + 1
        if is_due and (error := self.context.error) != "GL_NO_ERROR":
            raise GpuError(f"OpenGL reports {error}")

    def screenshot(self) -> pygame.Surface:
        with FAILURES:
            data = self._target.read((0, 0, *self._pixels))
        picture = blank_surface(self._pixels)
        picture.blit(pygame.image.frombytes(data, self._pixels, "RGB", True))
        return picture

    def _show_overlay(self) -> None:
        area, self._overlaid = self._overlaid, None
        if area:
            self.show_picture(self._overlay.subsurface(area), area)

    def _sheet(self, size: Size) -> moderngl.Framebuffer:
        """A texture to draw on or write to. Those of the latest few sizes are kept."""
        sheet = self._sheets.pop(size, None)
        self._sheets[size] = sheet or self.context.framebuffer(self.context.texture(size, 4))
        if len(self._sheets) > _KEPT_SIZES:
            oldest = self._sheets.pop(next(iter(self._sheets)))
            _texture_of(oldest).release()
            oldest.release()
        return self._sheets[size]

    def _present(
        self, sheet: moderngl.Framebuffer, rect: pygame.Rect, order: str, *, is_premultiplied: bool
    ) -> None:
        across, down = self._pixels[0] / self.rect.width, self._pixels[1] / self.rect.height
        width, height = round(rect.width * across), round(rect.height * down)
        with metering(PRESENTING, width * height):
            texture, bottom = _texture_of(sheet), self._pixels[1] - round(rect.bottom * down)
            texture.swizzle, texture.repeat_x, texture.repeat_y = order, False, False
            texture.use(0)
            self._target.viewport = round(rect.x * across), bottom, width, height
            self._target.use()
            self._program["zoom"].value = width / texture.width, height / texture.height
            self._program["is_premultiplied"].value = is_premultiplied
            self._quad.render(moderngl.TRIANGLE_STRIP, 4)


def _texture_of(sheet: moderngl.Framebuffer) -> moderngl.Texture:
    texture = sheet.color_attachments[0]
    assert isinstance(texture, moderngl.Texture)
    return texture
