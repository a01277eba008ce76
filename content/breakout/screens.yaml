screens:
  page:
    abstract: true
    background: dusk
    music: marquee
    menu:
      step: [0, 38]
      look: {size: 24, color: "#c8c0e8", outline: black}
      selected: {color: "#ffee48", glow: 6, pulse: 1.2, pulse_alpha: 0.15}

  title:
    extends: page
    place:
      - {type: logo_ball, at: [120, 420]}
    map:
      origin: [40, 70]
      cell: [18, 18]
      legend:
        r: {type: logo_brick, vars: {paint: "#ff4858"}}
        o: {type: logo_brick, vars: {paint: "#ff9430"}}
        y: {type: logo_brick, vars: {paint: "#ffee48"}}
        g: {type: logo_brick, vars: {paint: "#58e860"}}
        c: {type: logo_brick, vars: {paint: "#48e0ff"}}
        b: {type: logo_brick, vars: {paint: "#5080ff"}}
        p: {type: logo_brick, vars: {paint: "#b068ff"}}
      rows: |
        rrr..rrr..rrrr..rr..r..r..rr..r..r.rrrrr
        o..o.o..o.o....o..o.o..o.o..o.o..o...o..
        y..y.y..y.y....y..y.y.y..y..y.y..y...y..
        ggg..ggg..ggg..gggg.gg...g..g.g..g...g..
        c..c.c.c..c....c..c.c.c..c..c.c..c...c..
        b..b.b..b.b....b..b.b..b.b..b.b..b...b..
        ppp..p..p.pppp.p..p.p..p..pp...pp....p..
    vars: {hint: "''"}
    texts:
      - {text: "{level.hint}", at: [400, 566], font: small, outline: black}
    menu:
      at: [400, 272]
      items:
        - text: ARCADE
          focus: {set: {level.hint: "'30 ROUNDS, 3 LIVES, 8 POWER-UPS'"}}
          do: {play: round_1}
        - text: CHOOSE A ROUND
          focus: {set: {level.hint: "'START THE ARCADE FROM ANY ROUND'"}}
          do: {screen: rounds}
        - text: "◀ {['EASY', 'NORMAL', 'HARD'][game.difficulty]} ▶"
          focus: {set: {level.hint: "'HOW FAST THE ARCADE BALL FLIES'"}}
          option: game.difficulty
          values: [0, 1, 2]
        - text: CLASSIC
          focus: {set: {level.hint: "'ONE WALL, ONE BALL, NO SECOND CHANCE'"}}
          do: {play: classic}
        - text: HOW TO PLAY
          focus: {set: {level.hint: "'CONTROLS, BLOCKS AND POWER-UPS'"}}
          do: {screen: help}
        - text: SCORES
          focus: {set: {level.hint: "'THE TEN BEST OF EACH MODE'"}}
          do: {screen: scores}
        - text: LEAVE
          focus: {set: {level.hint: "''"}}
          do: {go: leave}

  rounds:
    extends: page
    vars:
      record: "''"
      names: >-
        ['FIRST LIGHT', 'PYRAMID', 'SHORT FUSE', 'BIG FISH', 'JELLYFISH', 'THE LOCKS', 'PINBALL',
        'MICROCHIP', 'BACK DOOR', 'VOLCANO', 'CHEQUERS', 'THE KEEP', 'SAUCER', 'SPIRAL', 'THE EYE',
        'SNOWFLAKE', 'ICE FLOES', 'IGLOO', 'BUTTERFLY', 'SEEDBED', 'OLD OAK', 'CACTUS', 'HOURGLASS',
        'THE TOMB', 'BOO', 'SKULL', 'SPIDER', 'WORMHOLES', 'GAUNTLET', 'TWIN EYES']
      paints: >-
        ['#a03868', '#1870a8', '#188048', '#b04818', '#5038a8',
        '#3890b0', '#589028', '#a87828', '#585078', '#a01878']
    texts:
      - {text: CHOOSE A ROUND, at: [400, 38], size: 32, color: gold, outline: black}
      - {text: "{level.record}", at: [400, 74], font: small, outline: black}
    rules:
      - on: start
        do:
          each: range(30)
          do:
            - let: {at: "[142 + 258 * (it % 3), 108 + 50 * (it // 3)]"}
            - spawn: {type: round_tile, at: at, vars: {paint: "level.paints[it // 3]"}}
            - spawn:
                type: medal_badge
                at: at + [116, -14]
                vars: {medal: "medal_of('round_' + text(it + 1))", radius: 9}
    menu:
      at: [142, 108]
      columns: 3
      step: [258, 50]
      type: round_entry
      cursor: round_cursor
      look: {size: 16, color: white}
      selected: {glow: 0}
      items:
        - each: range(30)
          text: "{it + 1:02} {level.names[it]}"
          focus:
            - background: scenery(it // 3)
            - set: {level.record: "record_of('round_' + text(it + 1))"}
          do:
            play: "'round_' + text(it + 1)"

  help:
    background: night
    music: marquee
    texts:
      - {text: HOW TO PLAY, at: [400, 48], size: 32, color: gold, outline: black}
      - text: |-
          Move with the mouse, or {keys(left)} and {keys(right)}. {keys(fire)} serves and shoots.
          The ends of the paddle send the ball out wide.
          Every 3 blocks between returns raise the combo.
        at: [400, 124]
        font: small
      - {sprite: brick_face, tint: "#ff4858", at: [90, 190]}
      - {text: One hit, at: [130, 190], font: small, align: left}
      - {sprite: armour_face, tint: "#d0d8e8", at: [90, 220]}
      - {text: Two hits, at: [130, 220], font: small, align: left}
      - {sprite: armour_face, tint: "#ffc838", at: [90, 250]}
      - {text: Three hits, at: [130, 250], font: small, align: left}
      - {sprite: armour_face, tint: "#30a878", at: [90, 280]}
      - {text: Mends itself once, at: [130, 280], font: small, align: left}
      - {sprite: armour_face, tint: "#d0c0ff", alpha: 0.3, at: [90, 310]}
      - {text: Hides until hit, at: [130, 310], font: small, align: left}
      - {sprite: seed_face, at: [90, 340]}
      - {text: Sprouts bricks, at: [130, 340], font: small, align: left}
      - {sprite: bomb_face, at: [90, 370]}
      - {text: Explodes, at: [130, 370], font: small, align: left}
      - {sprite: gift_face, at: [90, 400]}
      - {text: Holds a power-up, at: [130, 400], font: small, align: left}
      - {sprite: flame_face, at: [90, 430]}
      - {text: Holds a fireball, at: [130, 430], font: small, align: left}
      - {sprite: stone_face, tint: "#c0a088", at: [90, 460]}
      - {text: Only fire breaks it, at: [130, 460], font: small, align: left}
      - {sprite: steel_face, at: [90, 490]}
      - {text: Never breaks, at: [130, 490], font: small, align: left}
      - {sprite: pill, frame: 0, tint: "#50e8ff", at: [420, 190]}
      - {text: Each ball splits in three, at: [452, 190], font: small, align: left}
      - {sprite: pill, frame: 1, tint: "#6090ff", at: [420, 220]}
      - {text: Wide paddle, at: [452, 220], font: small, align: left}
      - {sprite: pill, frame: 2, tint: "#f070ff", at: [420, 250]}
      - {text: Laser, at: [452, 250], font: small, align: left}
      - {sprite: pill, frame: 3, tint: "#70f060", at: [420, 280]}
      - {text: "Catch, aim and serve", at: [452, 280], font: small, align: left}
      - {sprite: pill, frame: 4, tint: "#ffe850", at: [420, 310]}
      - {text: Slow ball, at: [452, 310], font: small, align: left}
      - {sprite: pill, frame: 5, tint: "#ff8830", at: [420, 340]}
      - {text: Fireball cuts through, at: [452, 340], font: small, align: left}
      - {sprite: pill, frame: 6, tint: "#ffffff", at: [420, 370]}
      - {text: Net saves one ball, at: [452, 370], font: small, align: left}
      - {sprite: pill, frame: 7, tint: "#ff5878", at: [420, 400]}
      - {text: Extra life, at: [452, 400], font: small, align: left}
      - {sprite: pill, frame: 8, tint: gold, at: [420, 430]}
      - {text: Points (level sets), at: [452, 430], font: small, align: left}
      - {sprite: pill, frame: 9, tint: "#ff3030", at: [420, 460]}
      - {text: Narrow (level sets), at: [452, 460], font: small, align: left}
      - {sprite: pill, frame: 10, tint: "#ff3030", at: [420, 490]}
      - {text: Fast (level sets), at: [452, 490], font: small, align: left}
      - {text: BACK, at: [400, 548], size: 24, color: "#ffee48", pulse: 1.2}

  scores:
    background: night
    music: marquee
    texts:
      - {text: HIGH SCORES, at: [400, 64], size: 32, color: gold, outline: black}
      - {text: OK, at: [400, 560], size: 24, color: "#ffee48", pulse: 1.2}
    score_table: {at: [400, 140], width: "720 if has_shared_scores() else 560", step: 36}

  name_entry:
    background: night
    music: marquee
    texts:
      - {text: HIGH SCORE!, at: [400, 84], size: 48, color: gold, outline: black}
      - {text: "{entry_score()} IS NUMBER {entry_rank()}", at: [400, 144], color: "#c8c0e8"}
      - {text: "TYPE YOUR NAME, OR PICK ITS LETTERS", at: [400, 560], font: small, outline: black}
    name_entry: {at: [400, 220], step: [60, 52], look: {size: 24, color: "#c8c0e8"}}

  won:
    extends: page
    over_game: false
    texts:
      - {text: "YOU BROKE\nOUT!", at: [400, 130], size: 56, color: gold, outline: black, outline_width: 3}
      - {text: "SCORE {game.score}", at: [400, 280], size: 32, outline: black}
    menu:
      at: [400, 370]
      items:
        - {text: CONTINUE, do: {go: next}}
        - {text: PLAY AGAIN, do: {go: restart}}
    rules:
      - on: every 0.3
        do:
          particles:
            type: shards
            at: ["random(60, 740)", "random(40, 300)"]
            count: 40
            color: ["#ff4858", "#ff9430", "#ffee48", "#58e860", "#48e0ff", "#b068ff"]
            mix: true
            speed: 240
            gravity: 200
            life: 1.4

entities:
  logo_brick:
    vars: {paint: white}
    shape: {box: [18, 18]}
    look: {color: self.paint, bevel: 3, offset: [0, -220], layer: 10}
    rules:
      - on: after self.x / 1400 + random(0, 0.15)
        do: {tween: {self.look.offset: [0, 0], time: 0.7, ease: bounce}}
      - on: after 1.5 + (self.x + self.y) / 900
        do: {state: shining}
    states:
      falling: {}
      shining:
        rules:
          - on: enter
            do:
              - set: {self.look.highlight: 0.8}
              - tween: {self.look.highlight: 0, time: 0.4}
          - {on: after 3.5, do: {state: shining}}

  logo_ball:
    shape: {circle: 7}
    look: {color: "#e8f4ff", shaded: true, glow: 5}
    trail: {type: wake, every: 0.016}
    velocity: [250, -190]
    edges: bounce

  round_tile:
    vars: {paint: white}
    shape: {box: [246, 40]}
    look: {color: self.paint, gradient: "#141020", rounded: 8, outline: black}
  round_entry:
    shape: {box: [246, 40]}
    look: {text: "", layer: 100}
  round_cursor:
    shape: {box: [254, 48]}
    look: {color: "#ffee48", hollow: true, outline_width: 4, rounded: 10, glow: 10, layer: 90}
