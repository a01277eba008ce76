"""Animals, standing on the pen's origin and facing right."""

from ..pen import Pen


def camel(p: Pen) -> None:
    body = p.poly("-8,-9 -7,-14 -2,-18 3,-14 7,-12 9,-19 13,-19 14,-17 11,-16 9,-9 3,-8")
    legs = p.line("-8,0 -7,-9 -4,-4 -5,0") | p.line("2,0 3,-9 6,-4 6,0")
    (body | legs).fill("6c4040").rim("a86c48")
    p.box(-4, -16, 0, -11).fill("a84050").rim("f0c060", 0, 1)
    p.at(-2, 0).lathe("1,-22 2,-17").fill("486090")
    p.box(-2, -25, -1, -23).fill("a86c48").rim("f8e8d0")


def giraffe(p: Pen) -> None:
    body = p.poly("-8,-14 -7,-19 2,-22 9,-38 11,-39 15,-35 11,-35 6,-19 4,-14")
    legs = p.line("-8,0 -7,-15 -4,-7 -5,0", 1) | p.line("2,0 3,-15 5,-7 6,0", 1)
    (body | legs | p.line("9,-41 10,-38") | p.line("-8,-18 -10,-11")).fill("d89848")
    body.patches(1.6, 1.6, 0.1).fill("80482c")
    legs.where(p.y > -13).fill("80482c", 0.7)


def elephant(p: Pen) -> None:
    body = p.oval(-2, -12, 11, 7.5) | p.oval(9, -14, 5.5) | p.line("13,-14 16,-8 14,-2", 2, True)
    (body | p.box(-11, -9, -8, 0) | p.box(2, -9, 5, 0)).puffy("54445c 706074 948088")
    p.oval(6, -13, 3.5, 5).fill("706074").rim("443850", -1, 0).rim("443850", 0, 1)
    p.line("12,-11 14,-9 18,-10").fill("fff0d8")
    p.box(11, -15, 11, -15).fill("281c30")


def kangaroo(p: Pen) -> None:
    back = "-16,0 -8,-3 -5,-10 1,-15 3,-19 2,-23 5,-20 9,-18 5,-16 4,-11 7,-9 2,-9 1,-5 -1,-1 4,0"
    p.poly(f"{back} -4,0 -4,-4 -8,-1").fill("582c38").rim("c87048", p.canvas.sun_side, 0)


def llama(p: Pen) -> None:
    body = p.oval(0, -10, 8, 4.5) | p.line("6,-11 7,-22", 3) | p.box(6, -23, 11, -21)
    legs = p.box(-6, -8, -5, 0) | p.box(4, -8, 5, 0) | p.line("6,-26 6,-23")
    (body | legs).outline("54483c", 0.6).puffy("b09888 e0d0b8 fff8e8", 1)
    p.box(-3, -14, 2, -9).fill("c84858").grid(1, 2).fill("f0b848")
    p.box(8, -22, 8, -22).fill("302030")


def penguin(p: Pen) -> None:
    p.oval(1, 0, 7, 1.4).fill("7890c8", 0.5)
    (p.oval(0, -7, 4.6, 7) | p.oval(1, -14, 3)).fill("28304c")
    p.oval(2, -6.5, 2.8, 5.8).fade("ffe090 ffffff ffffff d0e0f0")
    (p.line("3,-14 6,-13") | p.line("0,0 4,0")).fill("f09038")
    p.box(2, -15, 2, -15).fill("ffffff")
