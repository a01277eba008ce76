"""Colours that the sprites and screens share. Ramps run from dark to light."""

INK = "1c1230"
WHITE = "ffffff"
RED = "5c0c30 a01430 dc2430 ff5440 ff9468 ffd4b0"
BLUE = "141c70 1838b8 2068ec 38a0ff 80d4ff d0f4ff"
GREEN = "08482c 0c7830 20ac30 58d838 a4f468 e4ffc0"
GOLD = "8a4418 d08420 f8c030 ffec90"
WOOD = "542c20 8c5028 c08040 e8b468"
ICE = "4888d0 78c0f0 b0e8ff f0ffff"
BALLS = {"red": RED, "blue": BLUE, "green": GREEN}
