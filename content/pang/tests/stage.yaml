format: 1
scenarios:
  a touch costs a life and restarts the stage:
    level: stage_2
    steps:
      - ticks: 200
      - do: {set: {game.score: 500}}
        place: [{type: ball, at: first(player).position}]
        ticks: 2
        expect: [game.lives == 3, level.phase == failed]
      - until: level.phase == playing
        expect: [level_name() == stage_2, count(ball) == 1, game.lives == 3, game.score == 500]

  the last life ends the game:
    vars: {lives: 1}
    steps:
      - ticks: 121
      - place: [{type: ball, at: first(player).position}]
        until: status == lost
        ticks: 130

  running out of time costs both players a life:
    vars: {players: 2}
    steps:
      - do: {set: {level.time: 1}}
        until: level.phase == failed
        ticks: 125
        expect: [game.lives == 3, game.lives2 == 3]

  time left is a bonus, and the next stage has the next background:
    vars: {scenery: 24}
    steps:
      - do: [{set: {level.time: 40}}, {set: {first(ball).size: 1}}, {destroy: all(ball)}]
        until: level_name() == stage_2
        expect: [game.score == 40 * 50, game.scenery == 0, game.stage == 2]

  the last stage wins the game:
    level: stage_50
    empty: true
    steps:
      - until: status == won

  a set score gives an extra life, once:
    vars: {score: 19900}
    steps:
      - place: [{type: award, vars: {points: 100}}, {type: award, vars: {points: 100}}]
        expect: [game.lives == 5, game.score == 20100]

  each player has a score:
    vars: {players: 2}
    steps:
      - place: [{type: ball, at: "first(player2).position + [-8, -80]", vars: {size: 1}}]
        hold: p2_fire
        ticks: 15
        expect: [game.score == 0, game.score2 == 200]

  one player plays on when the other is out:
    vars: {players: 2, lives: 1, lives2: 4}
    steps:
      - ticks: 121
      - place: [{type: ball, at: first(player).position, vars: {size: 1}}]
        ticks: 130
        expect: [game.lives == 0, game.lives2 == 4, count(player) == 1, count(player2) == 1]
        status: playing

  the difficulty sets the lives and the balls' pace:
    vars: {difficulty: 7}
    steps:
      - ticks: 100
        expect: [game.lives == 2, first(ball).time_scale == 1.4]

  the first stage has a hint:
    steps:
      - expect: count(hint) > 0
