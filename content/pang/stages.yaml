levels:
  stage_1:
    file: stages/01.txt
    vars:
      number: 1
      hint:
        - "keys(left) + ' ' + keys(right) + ' walk. ' + keys(fire) + ' shoots.'"
        - "'Let the balls run into the rope.'"
  stage_2:
    file: stages/02.txt
    vars:
      number: 2
      hint:
        - "'Arrows break coloured blocks.'"
        - "'Amber ones hide something.'"
  stage_3:
    file: stages/03.txt
    vars:
      number: 3
      hint:
        - "'Grey blocks stop arrows.'"
        - "'A hook sticks to them and guards you.'"
  stage_4:
    file: stages/04.txt
    vars:
      number: 4
      hint:
        - "keys(up) + ' ' + keys(down) + ' climb ladders. You cannot jump.'"
        - "'A shield takes one hit for you.'"
  stage_5:
    file: stages/05.txt
    vars:
      number: 5
      hint:
        - "'Ice is slippery: brake early.'"
        - "'The clock freezes balls and makes them harmless.'"
  stage_6:
    file: stages/06.txt
    vars:
      number: 6
      hint:
        - "'Hold fire for the gun. It breaks no blocks.'"
        - "'Balls of one size in a row score more.'"
  stage_7:
    file: stages/07.txt
    vars:
      number: 7
      hint:
        - "'The hourglass slows the balls.'"
        - "'Dynamite splits them all: take care.'"
  stage_8: {file: stages/08.txt, vars: {number: 8}}
  stage_9: {file: stages/09.txt, vars: {number: 9}}
  stage_10: {file: stages/10.txt, vars: {number: 10}}
  stage_11: {file: stages/11.txt, vars: {number: 11}}
  stage_12: {file: stages/12.txt, vars: {number: 12}}
  stage_13:
    file: stages/13.txt
    vars:
      number: 13
      hint:
        - "'Hexagons never fall: they fly straight.'"
  stage_14: {file: stages/14.txt, vars: {number: 14}}
  stage_15:
    file: stages/15.txt
    vars:
      number: 15
      hint:
        - "'A crab cuts balls, and its pinch dazes you.'"
        - "'Shoot, step back, and let it meet the rope.'"
  stage_16: {file: stages/16.txt, vars: {number: 16}}
  stage_17:
    file: stages/17.txt
    vars:
      number: 17
      hint:
        - "'A bird flashes before it swoops.'"
        - "'Shoot it down for its food.'"
  stage_18:
    file: stages/18.txt
    vars:
      number: 18
      hint:
        - "'Walk into a coloured block and shoot to break it.'"
  stage_19:
    file: stages/19.txt
    vars:
      number: 19
      hint:
        - "'A monkey steals your weapon.'"
        - "'Shoot it to get the weapon back.'"
  stage_20: {file: stages/20.txt, vars: {number: 20}}
  stage_21: {file: stages/21.txt, vars: {number: 21}}
  stage_22: {file: stages/22.txt, vars: {number: 22}}
  stage_23: {file: stages/23.txt, vars: {number: 23}}
  stage_24: {file: stages/24.txt, vars: {number: 24}}
  stage_25: {file: stages/25.txt, vars: {number: 25}}
  stage_26: {file: stages/26.txt, vars: {number: 26}}
  stage_27: {file: stages/27.txt, vars: {number: 27}}
  stage_28: {file: stages/28.txt, vars: {number: 28}}
  stage_29: {file: stages/29.txt, vars: {number: 29}}
  stage_30: {file: stages/30.txt, vars: {number: 30}}
  stage_31: {file: stages/31.txt, vars: {number: 31}}
  stage_32: {file: stages/32.txt, vars: {number: 32}}
  stage_33: {file: stages/33.txt, vars: {number: 33}}
  stage_34: {file: stages/34.txt, vars: {number: 34}}
  stage_35: {file: stages/35.txt, vars: {number: 35}}
  stage_36: {file: stages/36.txt, vars: {number: 36}}
  stage_37: {file: stages/37.txt, vars: {number: 37}}
  stage_38: {file: stages/38.txt, vars: {number: 38}}
  stage_39: {file: stages/39.txt, vars: {number: 39}}
  stage_40: {file: stages/40.txt, vars: {number: 40}}
  stage_41: {file: stages/41.txt, vars: {number: 41}}
  stage_42: {file: stages/42.txt, vars: {number: 42}}
  stage_43: {file: stages/43.txt, vars: {number: 43}}
  stage_44: {file: stages/44.txt, vars: {number: 44}}
  stage_45: {file: stages/45.txt, vars: {number: 45}}
  stage_46: {file: stages/46.txt, vars: {number: 46}}
  stage_47: {file: stages/47.txt, vars: {number: 47}}
  stage_48: {file: stages/48.txt, vars: {number: 48}}
  stage_49: {file: stages/49.txt, vars: {number: 49}}
  stage_50: {file: stages/50.txt, vars: {number: 50}}

entities:
  # Names and places, for the signs and screens that extend it.
  atlas:
    abstract: true
    vars:
      stage_names: >-
        ['FIRST POP', 'PINATA', 'TWO SHELVES', 'OVER THE TOP', 'THIN ICE', 'TWINS', 'UMBRELLA',
        'FAMILY', 'STAIRCASE', 'BIRD CAGE', 'BALCONIES', 'HAILSTORM', 'GOALPOSTS', 'THE BRIDGE',
        'ICE RINK', 'BRICK ROOF', 'FUNNEL', 'THREE ROOMS', 'WATCHTOWER', 'POWDER KEG', 'CHESSBOARD',
        'THE TRENCH', 'ICICLES', 'DRAWBRIDGE', 'TRIPLETS', 'HURDLES', 'PAGODA', 'PARADE',
        'THE ATTIC', 'HOURGLASS', 'GLACIER', 'PORTCULLIS', 'PINBALL', 'LOW CEILING', 'ISLANDS',
        'BEEHIVE', 'CREVASSE', 'ZIGZAG', 'CROSSFIRE', 'THE KEEP', 'ORGAN PIPES', 'AVALANCHE',
        'SCAFFOLD', 'SARDINES', 'QUARTET', 'ICE PALACE', 'THE VAULT', 'TIGHTROPE', 'METEOR SHOWER',
        'LAST STAND']
      places: >-
        ['MOUNT FUJI', 'SEOUL', 'GUILIN', 'ANGKOR WAT', 'TAJ MAHAL', 'SYDNEY', 'ULURU',
        'KILIMANJARO', 'GIZA', 'SANTORINI', 'ATHENS', 'VENICE', 'PARIS', 'LONDON', 'KINDERDIJK',
        'MOSCOW', 'ICELAND', 'NEW YORK', 'GOLDEN GATE', 'MONUMENT VALLEY', 'CHICHEN ITZA',
        'MACHU PICCHU', 'RIO', 'EASTER ISLAND', 'ANTARCTICA']
      pins:
        [[552, 220], [530, 208], [498, 240], [488, 262], [444, 236], [570, 342], [538, 328],
        [372, 292], [354, 232], [340, 216], [328, 200], [298, 170], [268, 158], [258, 138],
        [278, 138], [374, 120], [220, 92], [148, 192], [58, 206], [80, 210], [120, 250], [152, 308],
        [190, 324], [82, 332], [166, 400]]
