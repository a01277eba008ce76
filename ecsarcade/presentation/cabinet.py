"""How a game stands in the launcher."""

from ecsarcade.core.feature import Feature
from ecsarcade.schema.fields import Number

ORDER = Number("Its place in the launcher: low first, and games with none last, by name.", None)

FEATURE = Feature("cabinet", game_keys={"order": ORDER})
