# LBreakout2's level sets, for --level. docs/games/breakout.md has this mapping as tables.
level_files:
  extends: set_level
  map:
    origin: [50, 64]
    cell: [50, 22]
    form:
      columns: 14
      rows: 18
      lines: |
        Level:
        {author}
        {name}
        Bricks:
        {bricks}
        Bonus:
        {bonus}
    layers:
      bricks:
        E: steel
        "#": stone
        "@": {type: stone, vars: {paint: "#a080c8", scatter: 30}}
        a: {type: brick, vars: {paint: "#707898"}}
        b: tough_brick
        c: gold_brick
        v: phantom_brick
        x: {type: moss_brick, vars: {max_health: 1, paint: "#90e0c0"}}
        y: moss_brick
        z: {type: moss_brick, vars: {max_health: 3, paint: "#187858"}}
        d: {type: brick, vars: {paint: "#ff4858"}}
        e: {type: brick, vars: {paint: "#ff9430"}}
        f: {type: brick, vars: {paint: "#58e860"}}
        g: {type: brick, vars: {paint: "#5080ff"}}
        h: {type: brick, vars: {paint: "#ffee48"}}
        i: {type: brick, vars: {paint: "#e068ff"}}
        j: {type: brick, vars: {paint: "#fff8f0"}}
        k: {type: brick, vars: {paint: "#9898a0"}}
        # The same colours, as it saves bricks that have grown.
        F: {type: brick, vars: {paint: "#58e860"}}
        G: {type: brick, vars: {paint: "#5080ff"}}
        H: {type: brick, vars: {paint: "#ffee48"}}
        I: {type: brick, vars: {paint: "#e068ff"}}
        J: {type: brick, vars: {paint: "#fff8f0"}}
        K: {type: brick, vars: {paint: "#9898a0"}}
        "*": bomb_brick
        "!": seed_brick
      bonus:
        "0": {type: points_stash, vars: {points: 100}}
        "1": {type: points_stash, vars: {points: 150}}
        "2": {type: points_stash, vars: {points: 200}}
        "3": {type: points_stash, vars: {points: 300}}
        "4": {type: points_stash, vars: {points: 500}}
        "5": {type: points_stash, vars: {points: 1000}}
        g: {type: points_stash, vars: {points: 1000}}
        b: {type: stash, vars: {prize: multi_capsule}}
        "+": {type: stash, vars: {prize: wide_capsule}}
        "}": {type: stash, vars: {prize: wide_capsule}}
        p: {type: stash, vars: {prize: laser_capsule}}
        s: {type: stash, vars: {prize: catch_capsule}}
        "<": {type: stash, vars: {prize: slow_capsule}}
        m: {type: stash, vars: {prize: fire_capsule}}
        "*": {type: stash, vars: {prize: fire_capsule}}
        w: {type: stash, vars: {prize: net_capsule}}
        l: {type: stash, vars: {prize: life_capsule}}
        "?": stash
        j: stash
        "&": stash
        "-": {type: stash, vars: {prize: shrink_capsule}}
        f: {type: stash, vars: {prize: shrink_capsule}}
        "~": {type: stash, vars: {prize: shrink_capsule}}
        "{": {type: stash, vars: {prize: shrink_capsule}}
        "!": {type: stash, vars: {prize: shrink_capsule}}
        ">": {type: stash, vars: {prize: fast_capsule}}
        c: {type: stash, vars: {prize: fast_capsule}}
        d: {type: stash, vars: {prize: fast_capsule}}
        W: {type: stash, vars: {prize: fast_capsule}}

entities:
  phantom_brick:
    extends: ghost_brick
    vars: {max_health: 4}
    rules:
      # Sets count on a bomb or a fireball taking any brick at once.
      - {on: touch harmful, if: other.damage >= 3, do: {destroy: self}}

levels:
  set_level:
    abstract: true
    extends: round
    field: [50, 64, 700, 536]
    background: scenery((level.number - 1) // 3)
    music: "[rooftops, undertow, overclock, anvil, apogee][(level.number - 1) // 3 % 5]"
    vars:
      author: "''"
      # Bricks come lower than in our rounds, so the ball is slower.
      pace: 310 + 2 * min(level.number, 30)
      half_width: 350
      hint_y: 524
      luck: 0
      standing: 0         # blocks, when last counted
      progress_at: 0
      collapses: 0
    rules:
      - name: begin
        on: start
        do:
          - spawn: {type: pillar, at: [38, 324]}
          - spawn: {type: pillar, at: [762, 324]}
          - spawn: {type: banner, at: [400, 480], vars: {text: level.name}, with: {look: {size: 16}}}
          - spawn:
              type: banner
              at: [400, 501]
              vars: {text: "'BY ' + level.author if level.author else ''"}
              with: {look: {size: 8, color: "#7ce8ff"}}
          - set: {game.round: level.number}
          - signal: serve
      - on: every 1
        do:
          each: "[b for b in all(arcade_ball) if b.state != riding and time() - b.useful_at > 12]"
          do: {signal: {name: recall, to: it}}
      - on: tick
        if: count(block) != level.standing
        do: {set: {level.standing: count(block), level.progress_at: time()}}
      # Walls may seal blocks in, or need a power-up that was missed. So each long wait opens a
      # wider shaft under some block, until none is out of reach.
      - on: when time() - level.progress_at > 20
        do:
          - set: {level.progress_at: time()}
          - if: count(block) > 0
            then:
              - let:
                  goal: choice(all(block))
                  fallen: >-
                    [wall for wall in concat(all(steel), all(stone))
                    if wall.y > goal.y and abs(wall.x - goal.x) < 25 + 50 * level.collapses]
              - add: {level.collapses: 1}
              - each: fallen
                do: {particles: {type: shards, at: it.position, color: gray}}
              - destroy: fallen
              - if: fallen
                then:
                  - spawn: {type: banner, at: [400, 480], vars: {text: "'A WALL GIVES WAY'"}, with: {look: {size: 16}}}
                  - shake: 6
                  - sound: explosion
