"""Every name in Tiled's two formats, up to version 1.12, so that any other gets a warning."""

from collections.abc import Iterable

from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.schema.errors import Place, nearest_word

_ANY_LAYER = """id name class type x y width height locked visible opacity tintcolor mode
    offsetx offsety parallaxx parallaxy properties propertytypes"""
_LAYERS = "layers layer objectgroup imagelayer group"
_PICTURE = "image imagewidth imageheight transparentcolor"

#: By XML's tag: the attributes and elements that it may hold, and their names in JSON.
_NAMES = {
    "map": f"""version tiledversion type class orientation renderorder compressionlevel width height
        tilewidth tileheight hexsidelength staggeraxis staggerindex skewx skewy parallaxoriginx
        parallaxoriginy backgroundcolor nextlayerid nextobjectid infinite editorsettings
        properties propertytypes tilesets tileset {_LAYERS}""",
    "tileset": f"""version tiledversion type class firstgid source name tilewidth tileheight spacing
        margin tilecount columns objectalignment tilerendersize fillmode backgroundcolor tileoffset
        grid transformations terrains terraintypes wangsets editorsettings properties propertytypes
        tileproperties tilepropertytypes tiles tile {_PICTURE}""",
    "tileoffset": "x y",
    "grid": "orientation width height",
    "image": "source trans width height format id data",
    "tile": f"""id gid type class terrain probability x y width height properties objectgroup
        animation {_PICTURE}""",
    "animation": "frame",
    "frame": "tileid duration",
    "layer": f"{_ANY_LAYER} data chunks encoding compression startx starty",
    "data": "encoding compression chunk tile",
    "chunk": "x y width height data tile",
    "objectgroup": f"{_ANY_LAYER} color draworder objects object",
    "imagelayer": f"{_ANY_LAYER} repeatx repeaty {_PICTURE}",
    "group": f"{_ANY_LAYER} {_LAYERS}",
    "object": """id name type class x y width height rotation opacity gid visible template
        properties propertytypes ellipse capsule point polygon polyline text""",
    "ellipse": "",
    "capsule": "",
    "point": "",
    "polygon": "points x y",
    "polyline": "points x y",
    "text": """text fontfamily pixelsize wrap color bold italic underline strikeout kerning
        halign valign""",
    "template": "type tileset object",
    "properties": "property",
    "property": "name type propertytype value properties item",
    "item": "type propertytype value properties item",
}
NAMES = {tag: frozenset(names.split()) for tag, names in _NAMES.items()}

_CHOICES = {
    "renderorder": "right-down right-up left-down left-up",
    "draworder": "topdown index",
    "tilerendersize": "tile grid",
    "fillmode": "stretch preserve-aspect-fit",
    "objectalignment": """unspecified topleft top topright left center right bottomleft bottom
        bottomright""",
    "halign": "left center right justify",
    "valign": "top center bottom",
}
#: JSON's lists, by the tag that their items have in XML.
_ITEM_TAGS = {
    "tilesets": "tileset",
    "tiles": "tile",
    "animation": "frame",
    "chunks": "chunk",
    "objects": "object",
    "properties": "property",
    "polygon": "polygon",
    "polyline": "polyline",
}
LAYER_TYPES = {"layer": "tilelayer", **{t: t for t in ("objectgroup", "imagelayer", "group")}}
_LAYER_TAGS = {kind: tag for tag, kind in LAYER_TYPES.items()}


def check_name(tag: str, name: str, place: Place, remarks: Remarks) -> bool:
    """Whether something of this tag may hold that name."""
    is_known = name in NAMES[tag]
    if not (is_known or remarks.is_full or name.startswith(("xmlns", "xsi:", "$schema"))):
        near = nearest_word(name, sorted(NAMES[tag]))
        hint = f"; did you mean '{near}'?" if near else ""
        remarks.warn(place, f"'{name[:40]}' is ignored: it is not known in a Tiled {tag}{hint}")
    return is_known


def check_values(tag: str, element: Element, remarks: Remarks) -> None:
    for name, value in element.values.items():
        if name in NAMES[tag] and name not in _CHOICES:
            continue
        place = element.place_of(name)
        if check_name(tag, name, place, remarks):
            choices = _CHOICES[name].split()
            if value not in (*choices, "", None):
                message = f"{name} '{str(value)[:40]}' is not known; Tiled has {', '.join(choices)}"
                remarks.warn(place, message)


def check_json(tag: str, root: Element, remarks: Remarks) -> None:
    """The XML reader checks as it goes."""
    waiting = [(tag, root)]
    while waiting:
        tag, element = waiting.pop()
        check_values(tag, element, remarks)
        held = [(name, value) for name, value in element.values.items() if name in NAMES[tag]]
        waiting += reversed([child for name, value in held for child in _children(name, value)])


def _children(name: str, value: object) -> Iterable[tuple[str, Element]]:
    if isinstance(value, Element):
        if name == "tiles":  # by number, as Tiled wrote them before 1.2
            return _children(name, list(value.values.values()))
        return [(name, value)] if name in NAMES and name != "properties" else []
    if not isinstance(value, list) or name not in (*_ITEM_TAGS, "layers"):
        return []
    items = [item for item in value if isinstance(item, Element)]
    tags = [_ITEM_TAGS.get(name) or _LAYER_TAGS.get(str(i.values.get("type"))) for i in items]
    return [(tag, item) for tag, item in zip(tags, items, strict=True) if tag]
