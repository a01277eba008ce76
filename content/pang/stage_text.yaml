# The words of a stage file. X and Y are top-left corners; a spawn wants the centre.
level_files:
  extends: stage
  words:
    player1:
      args: &corner {x: {min: 0, max: 618}, y: {min: 0, max: 378}}
      if: game.lives > 0 and count(player) == count(player2)
      spawn: {type: player, at: &standing ["clamp(x + 26, 22, 606)", "clamp(y + 32, 42, 346)"]}
    player2:
      args: *corner
      if: count(player2) == 0 and (game.players == 2 or (game.players == 0 and level.number == 0))
      do:
        - set: {level.has_two: true}
        - if: game.lives2 > 0
          then: {spawn: {type: player2, at: *standing}}
    block:
      args:
        x: &x {min: 0, max: 618}
        y: &y {min: 0, max: 378}
        way: [vertical, horizontal]
        length: {min: 8, max: 628}
        kind: {words: {fixed: block, breakable: breakable, ice: ice}}
        hides:
          default: nothing
          kind: item
          words: &items
            double: double_item
            hook: hook_item
            gun: gun_item
            shield: shield_item
            freeze: freeze_item
            slow: slow_item
            dynamite: dynamite_item
            life: life_item
            food: food
      let:
        size: "[16, length] if way == vertical else [length, 16]"
      spawn: {type: kind, at: "[x, y] + size / 2", vars: {size: size, hides: hides}}
    ball:
      args: &ball
        x: *x
        y: *y
        direction: [-1, 1]
        size: {words: {big: 4, medium: 3, small: 2, tiny: 1}}
        colour: {words: {red: 0, blue: 1, green: 2}, default: 0}
      let: &radius
        radius: "[7, 14, 26, 42][size - 1]"
      spawn:
        type: ball
        at: &within ["clamp(x + radius, 10 + radius, 618 - radius)", "clamp(y + radius, 10 + radius, 378 - radius)"]
        vars: {size: size, way: direction, colour: colour}
    hexagon:
      args: *ball
      let: *radius
      spawn: {type: hexagon, at: *within, vars: {size: size, way: direction, colour: colour}}
    creature:
      args:
        x: *x
        y: *y
        direction: [-1, 1]
        kind: {kind: creature, words: {crab: crab, monkey: monkey, bird: bird}}
      do:
        - spawn: {type: kind, at: ["clamp(x + 16, 26, 602)", "clamp(y + 16, 26, 362)"], vars: {way: direction}, as: new}
        # It stands on the bottom of a square of 32.
        - add: {new.y: 16 - new.height / 2}
    ladder:
      args: {x: *x, y: *y, rungs: {min: 1, max: 46, whole: true}}
      spawn: {type: ladder, at: [x + 20, y + rungs * 4], vars: {rungs: rungs}}
    item:
      args: {x: *x, y: *y, kind: {kind: item, words: *items}}
      spawn: {type: kind, at: [x + 14, y + 14], vars: {lasts: 30}}
    time:
      args: {seconds: {min: 5, max: 999, whole: true}}
      do: {set: {level.time: seconds}}
    nb_blocks: &ignored {args: {n: number}}
    nb_balls: *ignored
    nb_ladders: *ignored
  editor:
    origin: [2, 2]
    tools:
      - ball 0 0 1 big
      - hexagon 0 0 1 medium
      - block 0 0 horizontal 64 fixed
      - ladder 0 0 12
      - creature 0 0 1 crab
      - item 0 0 double
      - player1 0 0
      - player2 0 0
      - time 100
    start: [time 100, player1 258 314, ball 98 58 1 big]
