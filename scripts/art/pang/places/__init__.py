"""The 25 places of the tour, in the order in which they are visited."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL.Image import Image

from ..pen import Pen, blank
from . import africa, asia, mediterranean, north_america, northern_europe, south, south_america

FIELD_SIZE = (304, 184)


@dataclass(frozen=True)
class Place:
    draw: Callable[[Pen], None]
    longitude: float
    latitude: float

    @property
    def name(self) -> str:
        return self.draw.__name__

    def picture(self) -> Image:
        p = blank(*FIELD_SIZE, self.name)
        self.draw(p)
        return p.canvas.image()


TOUR = (
    Place(asia.fuji, 139, 35),
    Place(asia.seoul, 127, 37.5),
    Place(asia.guilin, 110, 25),
    Place(asia.angkor, 104, 13),
    Place(asia.agra, 78, 27),
    Place(south.sydney, 150, -34),
    Place(south.uluru, 131, -25),
    Place(africa.kilimanjaro, 37, -3),
    Place(africa.giza, 31, 29),
    Place(mediterranean.santorini, 26.5, 36),
    Place(mediterranean.athens, 22.5, 39),
    Place(mediterranean.venice, 12, 45.5),
    Place(northern_europe.paris, 2, 48),
    Place(northern_europe.london, -1, 52),
    Place(northern_europe.kinderdijk, 5.5, 52),
    Place(northern_europe.moscow, 38, 56),
    Place(northern_europe.iceland, -20, 65),
    Place(north_america.new_york, -74, 41),
    Place(north_america.golden_gate, -122, 38),
    Place(north_america.monument_valley, -110, 37),
    Place(north_america.chichen_itza, -89, 20),
    Place(south_america.machu_picchu, -72, -13),
    Place(south_america.rio, -43, -22),
    Place(south.easter_island, -109, -27),
    Place(south.antarctica, -62, -68),
)
