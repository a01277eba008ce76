# The rounds, in order. The legend of their maps is in rules.yaml.
levels:
  # A plain wall, to learn the angles.
  round_1:
    extends: round
    vars: {number: 1, name: "'FIRST LIGHT'"}
    background: dusk
    music: rooftops
    map:
      rows: |
        ...............
        ...............
        .rrrrrr?rrrrrr.
        .ooooooooooooo.
        .yyy?yyyyy?yyy.
        .ggggggggggggg.
        .ccccccccccccc.

  # Armour guards the treasure.
  round_2:
    extends: round
    vars: {number: 2, name: "'PYRAMID'"}
    background: dusk
    music: rooftops
    map:
      rows: |
        ...............
        .......2.......
        ......yyy......
        .....yy?yy.....
        ....ooo2ooo....
        ...ooo2?2ooo...
        ..rrrrr2rrrrr..
        .rr?rrrrrrr?rr.
        ppppppp.ppppppp

  # Each bomb sets off the next.
  round_3:
    extends: round
    vars: {number: 3, name: "'SHORT FUSE'"}
    background: dusk
    music: rooftops
    map:
      rows: |
        ...............
        .bbbbbbbbbbbbb.
        .pppXXp?pXXppp.
        .kkXkkkkkkkXkk.
        .rXrrrrrrrrrXr.
        .o2oo?ooo?oo2o.
        .yyyyyyyyyyyyy.
        .wwwwwwXwwwwww.

  # Its eye is a bomb.
  round_4:
    extends: round
    vars: {number: 4, name: "'BIG FISH'"}
    background: reef
    music: undertow
    map:
      rows: |
        ...............
        .......yy......
        .y...oowooo....
        .yy.ooowoooo...
        .yyo?oowooXoo..
        ..yoooowo?oooo.
        .yyoooowooo....
        .yy.ooowooooo..
        .y...oowooo....
        .......yy......

  # Steel shields make the straight shot useless.
  round_5:
    extends: round
    vars: {number: 5, name: "'JELLYFISH'"}
    background: reef
    music: undertow
    map:
      rows: |
        ...............
        ..kkk.....ppp..
        .kk?kk...pp?pp.
        .kwkwk...pwpwp.
        .kkkkk...ppppp.
        .22222...22222.
        .c.c.c...b.b.b.
        .c.c.c.?.b.b.b.
        .c...c...b...b.
        ...............
        ..###.....###..

  # Moving gates open and close the way.
  round_6:
    extends: round
    vars: {number: 6, name: "'THE LOCKS'"}
    background: reef
    music: undertow
    map:
      rows: |
        ...............
        ...............
        .ccc?ccccc?ccc.
        .bbbbbbXbbbbbb.
        .2g2g2g2g2g2g2.
        .ggggg?g?ggggg.
        ...............
        ...............
        ..>............
        ...............
        .......>.......
        ...............
        ............<..

  # Bumpers score, and throw the ball about.
  round_7:
    extends: round
    vars: {number: 7, name: "'PINBALL'"}
    background: circuit
    music: overclock
    map:
      rows: |
        ...............
        kk...........kk
        kpp.O..?..O.ppk
        kppb..yyy..bppk
        k?pb.yyXyy.bp?k
        kppb..yyy..bppk
        kpp....y....ppk
        kk..O.....O..kk
        ...............
        ...............
        .......O.......

  # Get between the pins to reach the core.
  round_8:
    extends: round
    vars: {number: 8, name: "'MICROCHIP'"}
    background: circuit
    music: overclock
    map:
      rows: |
        ...............
        ...y.y.y.y.y...
        ..22222222222..
        yy2ggggggggg2yy
        ..2g?gcXcg?g2..
        yy2gggc?cggg2yy
        ..2ggggggggg2..
        yy22222222222yy
        ...y.#.y.#.y...
        ...y...y...y...

  # The floor is steel: go up the side, and let the ball work from above.
  round_9:
    extends: round
    vars: {number: 9, name: "'BACK DOOR'"}
    background: circuit
    music: overclock
    map:
      rows: |
        ...............
        ...............
        ...............
        ..rrrr?r?rrrr..
        ..ooXoooooXoo..
        ..yyyyyXyyyyy..
        ..ggggggggggg..
        ?.#####2#####.?

  # The vent is full of bombs.
  round_10:
    extends: round
    vars: {number: 10, name: "'VOLCANO'"}
    background: furnace
    music: anvil
    map:
      rows: |
        ....o..r..o....
        ..r...y?y...r..
        .....o.y.o.....
        ......3X3......
        .....2rXr2.....
        ....2prXrp2....
        ...2pprXrpp2...
        ..2p?prXrp?p2..
        .2pppXXXXXppp2.
        2ppppp333ppppp2

  # Diagonals run deep into the board.
  round_11:
    extends: round
    vars: {number: 11, name: "'CHEQUERS'"}
    background: furnace
    music: anvil
    map:
      rows: |
        ...............
        r.r.r.r?r.r.r.r
        .2.2.2.2.2.2.2.
        o.X.o.o.o.o.X.o
        .o.o.?.o.?.o.o.
        y.y.y.y.y.y.y.y
        .y.#.y.X.y.#.y.
        w.w.w.w.w.w.w.w
        .?.w.w.#.w.w.?.

  # Break the gate, and the powder store takes the walls.
  round_12:
    extends: round
    vars: {number: 12, name: "'THE KEEP'"}
    background: furnace
    music: anvil
    map:
      rows: |
        2.2.........2.2
        222...r?r...222
        w?w...rrr...w?w
        www.2.2.2.2.www
        wXwwwwwwwwwwwXw
        wwXXXXXXXXXXXww
        wwwww?wXw?wwwww
        333###333###333
        ...............
        ...............
        .......>.......

  # It has an escort.
  round_13:
    extends: round
    vars: {number: 13, name: "'SAUCER'"}
    background: orbit
    music: apogee
    map:
      rows: |
        ...............
        ......ccc......
        .....cc?cc.....
        ....ccccccc....
        ..22222222222..
        .ppyppyXyppypp.
        3ppp?ppppp?ppp3
        ..22222222222..
        ....g..g..g....
        ...g...g...g...
        ...............
        ..>............
        ............<..

  # A long way round, or a hard way through.
  round_14:
    extends: round
    vars: {number: 14, name: "'SPIRAL'"}
    background: orbit
    music: apogee
    map:
      rows: |
        ...............
        .ppppppp?ppppp.
        .p...........k.
        .b.#yyyyXyyo.k.
        .b.#.......o.k.
        .?.#.3X?X3.o.?.
        .b.#.3.....o.k.
        .b.#.2ooXooo.k.
        .c.2.........r.
        .c.#2222r?rrrr.

  # Only the eye must fall, and it fights back.
  round_15:
    extends: round
    vars: {number: 15, name: "'THE EYE'"}
    background: orbit
    music: stare
    rules:
      - on: start
        do:
          - spawn: {type: overseer, at: [400, 150]}
          - spawn: {type: overseer_bar, at: [400, 76]}
    map:
      rows: |
        ...............
        ...............
        ...............
        ...............
        ...............
        ...............
        ...............
        ...............
        33?22..X..22?33
        .pppp.p?p.pppp.
        ..kk...k...kk..
