"""Pieces of TMX, and ways to look at the level that they make."""

import ecsarcade

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
H, V, D = 1 << 31, 1 << 30, 1 << 29


def layer(*gids, attributes="", data=None):
    data = data or f'<data encoding="csv">{",".join(map(str, (*gids, *[0] * 16)[:16]))}</data>'
    return f'<layer name="L" width="4" height="4" {attributes}>{data}</layer>'


def objects(*items, attributes=""):
    return f"<objectgroup {attributes}>{''.join(items)}</objectgroup>"


def tile_object(gid, x=0, y=16, attributes=""):
    return f'<object gid="{gid}" x="{x}" y="{y}" {attributes}/>'


def thing(attributes, inside=""):
    return f'<object class="thing" {attributes}>{inside}</object>'


def properties(*triples):
    items = "".join(f'<property name="{n}" type="{t}" value="{v}"/>' for n, t, v in triples)
    return f"<properties>{items}</properties>"


def colors(sim, *points):
    surface = ecsarcade.Renderer(sim.game).draw(sim)
    return [surface.get_at(point)[:3] for point in points]


def shapes(sim):
    return [
        (e.position, *((k, v) for k, v in e.parts["shape"].items() if v and k != "thickness"))
        for e in sim.world.entities
    ]
