format: 1
defaults: {level: endless}
scenarios:
  an empty field is refilled, and never cleared:
    steps:
      - {until: count(incoming) == 1, ticks: 120}
      - {until: count(ball) == 1, ticks: 80}
      - do: [{set: {first(ball).size: 1}}, {destroy: all(ball)}]
        until: count(ball) == 1
        ticks: 100
        always: level.phase == playing

  each wave pays a bonus, and is faster and thicker, in a new place:
    vars: {scenery: 24}
    steps:
      - until: count(ball) == 1
      - let: {gap: drop_gap()}
        do: {set: {level.time: 1}}
        until: game.wave == 2
        ticks: 61
        expect:
          - first(ball).time_scale == 1.03
          - drop_gap() < gap
          - game.score == 500
          - game.scenery == 0
          - count(creature) == 1
        shows: WAVE 2

  a death clears the field and keeps the wave:
    vars: {wave: 6}
    steps:
      - ticks: 121
      - place: [{type: ball, at: first(player).position}]
        until: level.phase == failed
      - until: level.phase == playing
        expect: [count(ball) == 0, game.wave == 6, game.lives == 3, level.pace == 1.15]

  it is on the title menu, and has a table of its own:
    level: stage_1
    screen: title
    steps:
      - choose: [ENDLESS, TOUGH]
        screen: none
        expect: [level_name() == endless, game.lives == 3]
      - do: [{add: {game.score: 50, game.wave: 2}}, {end: lost}]
        until: screen == game_over
      - menu: [accept, accept]
        screen: scores
        shows: [ENDLESS TOUGH, WAVE 3]
