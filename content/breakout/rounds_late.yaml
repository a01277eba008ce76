# The rounds after the first boss. Each place brings one new thing, and starts gently.
levels:
  ice_round:
    abstract: true
    extends: round
    background: glacier
    music: undertow
    map:
      legend:
        w: {type: brick, vars: {paint: "#f0faff"}}
        "=": {type: stone, vars: {paint: "#c0e8ff"}}

  # A rest: one bomb in each arm.
  round_16:
    extends: ice_round
    vars: {number: 16, name: "'SNOWFLAKE'"}
    map:
      rows: |
        .......w.......
        ...w..wcw..w...
        ..wcw..c..wcw..
        ...wX..?..Xw...
        .....c.b.c.....
        .w.w..222..w.w.
        wc?ccb2X2bcc?cw
        .w.w..222..w.w.
        .....c.b.c.....
        ...wX..?..Xw...
        ..wcw..c..wcw..
        ...w..wcw..w...
        .......w.......

  # The floes drift against each other: aim where they will be.
  round_17:
    extends: ice_round
    vars: {number: 17, name: "'ICE FLOES'"}
    rules:
      - on: every 0.1
        do:
          each: all(brick)
          do:
            set: {it.vx: "60 * cos(time() * 45) * (1 if (it.y - 86) // 88 % 2 else -1)"}
    map:
      rows: |
        ...ww.....ww...
        ..wwww...w?ww..
        ..c2?c...c2cc..
        ...............
        ......www......
        ....wwwXwww....
        ...bc22?22cb...
        ...............
        ..ww.......ww..
        ..w?w..w..w?w..
        ..ccc.2c2.ccc..

  # Go in by the door, or catch a fireball and melt the dome.
  round_18:
    extends: ice_round
    vars: {number: 18, name: "'IGLOO'"}
    map:
      rows: |
        .w...w...w...w.
        ...w...?...w...
        .....=====.....
        ...==ooooo==...
        ..=ooyy?yyoo=..
        ..=oyyrXryyo=..
        .=oo?yrrry?oo=.
        .=oooy222yooo=.
        .=====...=====.
        ...............
        wwFww.....wwFww

  # Its wings are spotted with bombs, and its feelers are bumpers.
  round_19:
    extends: round
    vars: {number: 19, name: "'BUTTERFLY'"}
    background: garden
    music: rooftops
    map:
      rows: |
        ...............
        .ppp.O...O.ppp.
        pkkkp.....pkkkp
        pkXkkp.3.pkkXkp
        pkkk?kp3pk?kkkp
        .pkkkkp3pkkkkp.
        ..ppppp3ppppp..
        ...booo3ooob...
        ..boy?o3o?yob..
        ..boyob3boyob..
        ...bbb...bbb...

  # Every seed that is struck fills the gaps around it.
  round_20:
    extends: round
    vars: {number: 20, name: "'SEEDBED'"}
    background: garden
    music: rooftops
    map:
      rows: |
        ...............
        ..r....y....k..
        .rXr..yXy..kXk.
        ..r....y....k..
        ..g....g....g..
        .?g....g?...g?.
        ..g....g....g..
        .222..222..222.
        ...............
        ...............
        .*..*..*..*..*.

  # Its leaves mend, so finish each before you start the next.
  round_21:
    extends: round
    vars: {number: 21, name: "'OLD OAK'"}
    background: garden
    music: rooftops
    map:
      rows: |
        .....ggggg.....
        ...ggg?mgggg...
        ..gmXggggmXgg..
        .ggggmgrgggggg.
        .g?rgggXgmgr?g.
        .mggmgg3ggggmg.
        ..mgg.3#3.?gm..
        .......#.......
        .......#.......
        .......#.......
        ..*...###...*..

  # Steel spines turn the ball off its arms.
  round_22:
    extends: round
    vars: {number: 22, name: "'CACTUS'"}
    background: desert
    music: anvil
    map:
      rows: |
        ......kXk....yy
        ......ggg....y?
        ..k...gmg......
        .#gg..g?g..k...
        ..gm..gmg.gg#..
        .#g?..ggg.mg...
        ..ggmggXg.?g#..
        ...ggggmgggg...
        .....#gggmg....
        ......gmg#.....
        .o2o.oogoo.o2o.
        22?222#2#222?22

  # The sand above is reached through the neck, or round the outside.
  round_23:
    extends: round
    vars: {number: 23, name: "'HOURGLASS'"}
    background: desert
    music: anvil
    map:
      rows: |
        ...............
        ..33333333333..
        ...2yy?y?yy2...
        ...#yyyXyyy#...
        ....#yyyyy#....
        ?....#yXy#....?
        ......=o=......
        .....#.o.#.....
        ....#..X..#....
        ...#..ooo..#...
        ...2ooo?ooo2...
        ..333F222F333..

  # The door is gold, but a warp leads straight to the treasure.
  round_24:
    extends: round
    vars: {number: 24, name: "'THE TOMB'"}
    background: desert
    music: anvil
    map:
      rows: |
        .......F.......
        ......===......
        .....=yyy=.....
        ....=y...y=....
        ...=yy.@.yy=...
        ..=y?y...y?y=..
        .=yXycbXbcyXy=.
        .=====333=====.
        ...............
        .o?o.......o?o.
        .ooo...@...ooo.
        .222.......222.

  # Only its face can be seen until the ball finds the rest.
  round_25:
    extends: round
    vars: {number: 25, name: "'BOO'"}
    background: graveyard
    music: apogee
    map:
      rows: |
        .....hhhhh.....
        ....hh?h?hh....
        ...hwwhhhwwh...
        ...hwXhhhXwh...
        .h.hhhhhhhhh.h.
        .?hhhhrrrhhhh?.
        ...hhhrXrhhh...
        ...hhhhhhhhh...
        ...hXhh?hhXh...
        ...h.h.h.h.h...

  # A ball that gets past the teeth rattles between the eyes.
  round_26:
    extends: round
    vars: {number: 26, name: "'SKULL'"}
    background: graveyard
    music: apogee
    map:
      rows: |
        ....2222222....
        ...2ww?X?ww2...
        ..2wwwwwwwww2..
        h.2w...w...w2.h
        h.2w.O.w.O.w2.h
        ?.2w...w...w2.?
        h..2wwwXwww2..h
        h...wwX.Xww...h
        ....wwwwwww....
        ....3#3#3#3....
        ...............
        ....2.2?2.2....
        .....22222.....

  # It bobs on its thread, behind a web that is hard to see.
  round_27:
    extends: round
    vars: {number: 27, name: "'SPIDER'"}
    background: graveyard
    music: apogee
    rules:
      - on: start
        do:
          - let: {spider: "[part for part in all(brick) if not is_a(part, ghost_brick) and part.y < 310]"}
          - while: count(block) > 0
            do:
              - each: "[part for part in spider if part]"
                do: {set: {it.vy: 22 * cos(time() * 70)}}
              - wait: 0.1
    map:
      rows: |
        ...............
        ..2....w....2..
        .2.2..ppp..2.2.
        2...2pp?pp2...2
        ..222pXrXp222..
        .2...pprpp...2.
        2..22?ppp?22..2
        ..2...333...2..
        .2...2X3X2...2.
        .2...2...2...2.
        ...............
        ...............
        hh?hh.hhh.hh?hh

  # Two vaults with stone floors. Each warp leads into the far one.
  round_28:
    extends: round
    vars: {number: 28, name: "'WORMHOLES'"}
    background: rift
    music: overclock
    map:
      rows: |
        oX?Xo3...3bX?Xb
        ooooo3.?.3bbbbb
        o...o3...3b...b
        X.&.oX...Xb.@.X
        o...o3...3b...b
        ooo?o3.F.3b?bbb
        yXyXy3...3cXcXc
        ======...======
        ...............
        ...............
        ...@...O...&...
        ...............
        pp2..p2?2p..2pp

  # One line of everything that came before.
  round_29:
    extends: round
    vars: {number: 29, name: "'GAUNTLET'"}
    background: rift
    music: overclock
    map:
      rows: |
        ...............
        33?33X333X33?33
        hhXhhhh?hhhhXhh
        ...............
        ==.===.F.===.==
        mmm?mmXmXmm?mmm
        ...............
        .*..O..*..O..*.
        ...............
        22?22##2##22?22
        ...............
        ..>............
        ............<..

  # Both must fall. The warps lead behind their wall.
  round_30:
    extends: round
    vars: {number: 30, name: "'TWIN EYES'"}
    background: rift
    music: stare
    rules:
      - on: start
        do:
          - spawn: {type: overseer, at: [250, 140], velocity: [-90, 0], vars: {max_health: 20}}
          - spawn: {type: overseer_bar, at: [400, 76], vars: {eyes: 2}}
          - spawn: {type: overseer, at: [550, 140], vars: {max_health: 20}}
    map:
      rows: |
        ...............
        ...............
        ...............
        ...............
        ...............
        ...............
        ....&.....@....
        ...............
        3?3==2X?X2==3?3
        .mmm.hh.hh.mmm.
        ..p.........p..
        ...............
        .@...........&.
