"""Power-ups and food, each 12 pixels square inside its outline."""

from PIL.Image import Image

from ..canvas import sheet
from ..palette import INK
from ..pen import blank

PALETTE = {
    "k": INK,
    "w": "ffffff",
    "t": "c8d8ec",
    "T": "7884a8",
    "y": "fff0a0",
    "g": "f8c030",
    "G": "c87820",
    "r": "f03840",
    "R": "a01838",
    "p": "ffa0b8",
    "P": "e86098",
    "l": "98e8ff",
    "u": "3898f0",
    "U": "2050b8",
    "e": "68d040",
    "E": "208838",
    "b": "b06830",
    "B": "683820",
    "v": "b070e8",
    "V": "6838a8",
    "o": "ff8828",
}
POWER_UPS = {
    "double": """
        ..w......w.. .wwt....wwt. .wwt....wwt. wwwtT..wwwtT w.w.T..w.w.T ..g......g..
        ..yg.....yg. .gG.....gG.. ..yg.....yg. .gG.....gG.. .rrR....rrR. .r.R....r.R.""",
    "hook": """
        .....wt..... ....wwtT.... .w...wt...T. ww...wt...TT wt...wt...tT wt...wt...tT
        .wt..wt..tT. ..wttwtttT.. ....ggGG.... ....g..G.... ....g..G.... .....GG.....""",
    "gun": """
        ............ ..T.......T. .wwwwwwwwttg twttuuuuttTg tTTTUUUUTTTg .TTTTTTTT...
        .bbbB.T..... .bgbBTT..... .bbB........ bbbB........ bbbB........ BBB.........""",
    "shield": """
        .....yg..... .yyyygggggG. .ylllluuuuG. .ylwlwwuuuG. .ylllwwuuuG. .ylwwwwwwUG.
        .glwwwwwwUG. .guuuwwUUUG. ..guuwwUUG.. ..gguuUUGG.. ...gguUGG... .....gG.....""",
    "freeze": """
        .ll..tt..ll. lll.uuuu.llu l.uuwwwwuu.u ..uwwkwwwu.. .uwwwkwwwwU. .uwwwkwwwlU.
        .uwwwrkkwlU. .uwwwwwwwlU. ..uwwwwllU.. ..uUllllUU.. ..l.UUUU.l.. .ll......ll.""",
    "slow": """
        .bbbbbbbbbB. .GwllllllTG. .GwyggggGTG. .G.wgggGT.G. .G..wgGT..G. .G...gG...G.
        .G...lg...G. .G..wlgT..G. .G.wllglT.G. .GwlyggGlTG. .GyggggggGG. .bbbbbbbbbB.""",
    "dynamite": """
        ........o.y. ......ttywo. .....t..o.y. .....t...... .prRprRprR.. .prRprRprR..
        .prRprRprR.. .BBBBggBBB.. .BBBBggBBB.. .prRprRprR.. .prRprRprR.. .rRRrRRrRR..""",
    "life": """
        ............ .pppr..prrr. ppwprrrrrrrR pwprrwwrrrrR pprrrwwrrrrR rrrwwwwwwrRR
        rrrwwwwwwrRR .rrrrwwrrRR. ..rrrwwrRR.. ...rrrrRR... ....rrRR.... .....RR.....""",
}
FOODS = {
    "cherries": """
        .......Eeee. ......EEeeeE .....E.E.EE. ....E..E.... ...E...E.... ...E....E...
        .rrrr...E... rwprrR.rrrr. rprrrRrwprrR rrrrRRrprrrR .RRRR.rrrrRR .......RRRR.""",
    "banana": """
        .........BB. .........gG. .........ygG ........yygG ........yygG .......yyggG
        ......yyygG. B...yyyyggG. gyyyyyyggG.. .gggggggG... ..GGGGGG.... ............""",
    "grapes": """
        ......B.ee.. ...eeEBeeeE. ..pvVpvVEE.. ..vvVvvVpvV. .pvVpvVVvvV. .vvVvvVpvV..
        ..VpvVVvvV.. ...vvVpvV... ...VVVvvV... ....pvVV.... ....vvV..... .....V......""",
    "melon": """
        .....pr..... .....rr..... ....prrr.... ....rrkr.... ...prrrrR... ...rkrrrR...
        ..prrrrkrR.. ..rrrkrrrR.. .yrrrrrrrRy. eewyrrrryyeE .EeewwwyeeE. ...EEEEEE...""",
    "rice_ball": """
        ............ .....ww..... ....wwww.... ...wwwwwt... ..wwwrrwwt.. ..wwwrRwwt..
        .wwwwwwwwwt. wwwwEEEEwwtt wwtwEkEkwwtt wwwwEEkkwttt .tttEkkkttt. ............""",
    "ice_cream": """
        .....rR..... ....pppp.... ...pwpppP... ..pwpppppP.. ..ppppppPP.. ..wyPwyPyy..
        ..yywyyyyg.. ...gGgGgb... ...GgGgGb... ....GgGb.... ....gGgb.... .....Gb.....""",
    "burger": """
        ............ ...gggggg... .ggyggygggG. gygggggggyGG GGGGGGGGGGGb eeEeeeEeeeEe
        .rrrrrrrrRR. ByyyyyyyyyBB BBBByyyBBBBB .BBBByBBBBB. ggggggggggGG .GGGGGGGGGb.""",
    "cake": """
        ......eE.... .....prr.... .....rrR.... ...wwwRwww.. .wwwwwwwwwwt wwwwwwwwwwtt
        pwppwppwpptP yyyyyyyyyygg rrprrprrprRR yyyyyyyyyygg ggggggggggGG tttttttttTTT""",
}


def _item(rows: str) -> Image:
    p = blank(14, 14)
    p.at(1, 1).stamp(rows, PALETTE).outline(INK)
    return p.canvas.image()


def pictures() -> dict[str, Image]:
    return {"items": sheet([_item(rows) for rows in (POWER_UPS | FOODS).values()], 8)}
