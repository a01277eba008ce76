# What every arcade round shares.
functions:
  scenery(n): "[dusk, reef, circuit, furnace, orbit, glacier, garden, desert, graveyard, rift][n % 10]"

levels:
  round:
    abstract: true
    field: [25, 64, 750, 536]
    vars:
      number: 0
      name: "''"
      pace: 335 + 2 * level.number + 4 * min(level.number, 15)
      speed: level.pace * [0.8, 1, 1.2][game.difficulty]
      top_speed: level.speed * 1.6
      combo: 0            # blocks broken since a ball last met the paddle
      multiplier: 1
      broke_at: time()
      half_width: 375     # of the field
      hint_y: 470
      luck: 0.06          # that a plain brick drops a power-up
      prizes: >-
        [multi_capsule, multi_capsule, multi_capsule, multi_capsule, wide_capsule, wide_capsule,
        wide_capsule, wide_capsule, laser_capsule, laser_capsule, laser_capsule, catch_capsule,
        catch_capsule, catch_capsule, slow_capsule, slow_capsule, slow_capsule, fire_capsule,
        fire_capsule, net_capsule, net_capsule, net_capsule, life_capsule]
    place:
      - {type: pillar, at: [13, 324]}
      - {type: pillar, at: [787, 324]}
      - {type: beam, at: [400, 56]}
      - {type: dashboard, at: [400, 24]}
      - {type: caption, at: [46, 10], vars: {text: "'SCORE'"}}
      - {type: score_readout, at: [26, 31]}
      - {type: caption, at: [238, 10], vars: {text: "'COMBO'"}}
      - {type: combo_readout, at: [238, 31]}
      - {type: caption, at: [400, 10], vars: {text: level.name}}
      - {type: round_readout, at: [400, 31]}
      - {type: caption, at: [574, 10], vars: {text: "'BEST'"}}
      - {type: best_readout, at: [574, 31]}
      - {type: caption, at: [676, 10], vars: {text: "'LIVES'"}}
      - {type: lives_readout, at: [656, 31]}
    map:
      origin: [25, 86]
      cell: [50, 22]
      rows: ""
      legend:
        r: {type: brick, vars: {paint: "#ff4858"}}
        o: {type: brick, vars: {paint: "#ff9430"}}
        y: {type: brick, vars: {paint: "#ffee48"}}
        g: {type: brick, vars: {paint: "#58e860"}}
        c: {type: brick, vars: {paint: "#48e0ff"}}
        b: {type: brick, vars: {paint: "#5080ff"}}
        p: {type: brick, vars: {paint: "#b068ff"}}
        k: {type: brick, vars: {paint: "#ff78c8"}}
        w: {type: brick, vars: {paint: "#fff0d8"}}
        "2": tough_brick
        "3": gold_brick
        "?": gift_brick
        X: bomb_brick
        "#": steel
        O: bumper
        "=": stone
        F: [{type: gift_brick, vars: {luck: 0}, with: {look: {sprite: flame_face}}}, {type: stash, vars: {prize: fire_capsule}}]
        "*": seed_brick
        m: moss_brick
        h: ghost_brick
        "@": warp
        "&": {type: warp, vars: {paint: "#ffa040"}}
        ">": {type: gate, velocity: [110, 0]}
        "<": {type: gate, velocity: [-110, 0]}
    rules:
      - name: begin
        on: start
        do:
          - spawn: {type: banner, at: [400, 400], vars: {text: level.name}}
          - set: {game.round: level.number}
          - signal: serve
      - on: signal serve
        do:
          - let:
              reach: level.half_width - 48
              x: "clamp(pointer().x, 400 - reach, 400 + reach) if pointer() else 400"
          - spawn: {type: arcade_paddle, at: [x, 556]}
          - spawn: {type: served_ball, at: [x + 16, 540]}
          - spawn: {type: serve_hint, at: [400, level.hint_y]}
      - on: tick
        if: level.multiplier != min(1 + level.combo // 3, 8)
        do:
          - set: {level.multiplier: "min(1 + level.combo // 3, 8)"}
          - signal: multiplier_changed
      # The last few blocks can be hard to reach, so a long wait brings help.
      - on: when time() - level.broke_at > 14
        do:
          - set: {level.broke_at: time()}
          - if: count(block) > 0 and count([b for b in all(ball) if b.state != riding]) > 0
            then:
              spawn:
                type: "choice([laser_capsule, fire_capsule if count(stone) else multi_capsule])"
                at: ["random(100, 700)", 74]
      - on: when game.score >= game.next_life
        do:
          - add: {game.lives: 1, game.next_life: 50000}
          - spawn: {type: floating_text, at: [690, 100], vars: {text: "'1UP'"}, with: {look: {size: 24}}}
          - sound: extra_life
      - on: signal missed
        do:
          - add: {game.lives: -1}
          - set: {level.combo: 0}
          - destroy: [all(capsule), all(timer), all(bolt), all(hex)]
          - sound: death
          - shake: 9
          - flash: {color: red, alpha: 0.25}
          - wait: 1.3
          - if: count(block) > 0
            then:
              if: game.lives > 0
              then: {signal: serve}
              else: {end: lost}
            else:
              set: {game.lives: "max(game.lives, 1)"}
      - on: when count(block) == 0
        do:
          - let: {bonus: 1000 + 250 * count(ball)}
          - each: all(ball)
            do: {particles: {type: ripple, at: it.position}}
          - destroy: [all(ball), all(capsule), all(timer), all(serve_hint)]
          - add: {game.score: bonus}
          - particles: {type: confetti, at: [400, 280]}
          - spawn: {type: banner, at: [400, 370], vars: {text: "'ROUND CLEAR'", seconds: 2.4}}
          - spawn:
              type: banner
              at: [400, 416]
              vars: {text: text(bonus), seconds: 2.4}
              with: {look: {text: "BONUS {self.text}", size: 16, color: gold}}
          - sound: win
          - wait: 2.5
          - level: next
