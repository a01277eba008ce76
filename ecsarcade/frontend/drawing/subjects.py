"""The art that each kind of recipe stands for."""

from functools import lru_cache

import numpy as np

from ecsarcade.core.columns import Floats
from ecsarcade.drawlist.recipes import (
    OPAQUE,
    CellBlock,
    Cutout,
    Finish,
    Gradient,
    Label,
    Palette,
    Pose,
    Recipe,
    RibbonPiece,
    Shape,
    TileBlock,
)
from ecsarcade.drawlist.tile_layers import tile_recipe
from ecsarcade.frontend.drawing import shapes
from ecsarcade.frontend.drawing.art import Art, posed
from ecsarcade.frontend.drawing.images import ImageArt, Span
from ecsarcade.frontend.drawing.picture import (
    SOLID,
    Pixels,
    channels,
    from_channels,
    is_opaque,
    pixels_of,
)
from ecsarcade.frontend.drawing.sheets import frame_pixels
from ecsarcade.frontend.drawing.text import ALIGNMENTS, text_image
from ecsarcade.presentation.tiles import FLIP_BITS


def art_of(recipe: Recipe) -> Art:
    subject, pose = recipe.subject, recipe.pose
    match subject:
        case Shape():
            return shapes.ShapeArt(_figure(subject, pose), subject.style)
        case Cutout():
            return _cutout(subject, pose, recipe.frame)
        case Label():
            return _label(subject, pose)
        case Gradient():
            return ImageArt(_gradient(subject), Span(subject.size[0]), Span(subject.size[1]), pose)
        case TileBlock() | CellBlock():
            pixels = (
                _cell_block(subject) if isinstance(subject, CellBlock) else _tile_block(subject)
            )
            return _plain(pixels, pose, (pixels.shape[1] / 2, pixels.shape[0] / 2))
        case RibbonPiece():
            return _plain(_ribbon_piece(subject), pose, (0, 0))


def _plain(pixels: Pixels, pose: Pose, centre: tuple[float, float]) -> Art:
    return ImageArt(pixels, Span(pixels.shape[1]), Span(pixels.shape[0]), pose, centre)


def _figure(shape: Shape, pose: Pose) -> shapes.Figure:
    if shape.radius is not None:
        return shapes.circle(shape.radius, pose)
    if shape.box is not None:
        return shapes.box(*shape.box, shape.rounded, pose)
    if shape.thickness:
        return shapes.chain(shape.points, shape.thickness, pose)
    return shapes.Polygon(posed(np.array(shape.points), pose))


def _cutout(cutout: Cutout, pose: Pose, frame: int) -> ImageArt:
    sprite, centre = cutout.sprite, cutout.centre
    if cutout.fit == "natural" and sprite.origin is not None:
        (width, height), (x, y) = sprite.size, sprite.origin
        centre = (width / 2 - x) * sprite.scale, (height / 2 - y) * sprite.scale
    return ImageArt(frame_pixels(sprite, frame), _span(cutout, 0), _span(cutout, 1), pose, centre)


def _span(cutout: Cutout, axis: int) -> Span:
    sprite = cutout.sprite
    if cutout.fit in ("natural", ("tile_y", "tile_x")[axis]):
        return Span(sprite.size[axis] * sprite.scale, sprite.scale)
    head, tail = sprite.border[axis::2]
    return Span(max(cutout.box[axis], 1), sprite.scale, head, tail, cutout.fit != "stretch")


def _label(label: Label, pose: Pose) -> Art:
    surface, body = text_image(label.text, label.style)
    x = body.x + body.width * ALIGNMENTS[label.style.align]
    y = body.y + body.height * {"top": 0, "middle": 0.5, "bottom": 1}[label.valign]
    return _plain(pixels_of(surface), pose, (surface.width / 2 - x, surface.height / 2 - y))


def _gradient(gradient: Gradient) -> Pixels:
    """One row or one column."""
    stops = np.array([(*color, 255) for color in gradient.colors])
    along = np.linspace(0, len(stops) - 1, gradient.size[0 if gradient.horizontal else 1])
    line = from_channels(np.array([np.interp(along, range(len(stops)), p) for p in stops.T]))
    return line[None, :] if gradient.horizontal else line[:, None]


def _tile_block(block: TileBlock) -> Pixels:
    grid, (width, height) = block.grid, map(int, block.grid.cell)
    used, which = np.unique(np.frombuffer(block.codes, np.int32), return_inverse=True)
    tiles = np.zeros((len(used), height, width), np.uint32)
    xs, ys = (np.arange(side) + 0.5 - side / 2 for side in (width, height))
    for tile, code in zip(tiles, used.tolist(), strict=True):
        if code and code >> FLIP_BITS not in grid.animations:
            tile[:] = art_of(tile_recipe(grid, code, Finish())).paint(xs, ys)
    if block.backing is not None and not is_opaque(tiles):
        planes = channels(tiles)
        behind = np.array(block.backing, np.float32)[:, None, None, None]
        planes[:3] += (behind - planes[:3]) * (1 - planes[3] / 255)
        tiles = from_channels(planes) | np.uint32(SOLID)
    laid = tiles.take(which, axis=0).reshape(block.rows, block.columns, height, width)
    return laid.swapaxes(1, 2).reshape(block.rows * height, block.columns * width)


def _cell_block(block: CellBlock) -> Pixels:
    width, height = block.palette.tile
    codes = np.frombuffer(block.codes, np.uint8).reshape(-1, block.columns)
    laid = _tiles_of(block.palette).take(codes, axis=0, mode="clip")
    return laid.swapaxes(1, 2).reshape(len(codes) * height, block.columns * width)


@lru_cache(maxsize=32)
def _tiles_of(palette: Palette) -> Pixels:
    """By code, and then a clear one."""
    (width, height), (across, down) = palette.tile, palette.cell
    tiles = np.zeros((max(palette.recipes) + 2, height, width), np.uint32)
    xs, ys = (np.arange(side) + 0.5 - side / 2 for side in palette.tile)
    for code, recipe in palette.recipes.items():
        pixels = art_of(recipe._replace(pose=Pose(width / across, height / down))).paint(xs, ys)
        factors = np.array([*recipe.finish.tint, recipe.finish.opacity]) / OPAQUE
        tiles[code] = from_channels(channels(pixels) * factors[:, None, None])
    return tiles


def _ribbon_piece(piece: RibbonPiece) -> Pixels:
    side = max(piece.side, 1)
    planes: Floats = np.zeros((4, side, side))  # premultiplied
    for coat in piece.coats:
        steps = np.arange(side) + 0.5 - side / 2 - coat.shift
        x, y = steps[None, :], steps[:, None]
        distance = np.hypot(x, y)
        for right, down in piece.arms:
            to_arm = np.hypot(x * down - y * right, np.minimum(x * right + y * down, 0))
            distance = np.minimum(distance, to_arm)
        cover = (coat.radius - coat.inset + 0.5 - distance).clip(0, 1)
        planes += (np.array([*coat.color, 255])[:, None, None] - planes) * cover
    planes[:3] *= 255 / np.maximum(planes[3], 1e-6)
    return from_channels(planes)
