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
      - ticks: 90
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

  nobody shoots during READY:
    steps:
      - hold: fire
        ticks: 89
        always: [count(ready_sign) == 1, count(shot) == 0]
      - hold: fire
        ticks: 2
        expect: [count(ready_sign) == 0, count(shot) == 1]

  the HUD has the stage's number:
    level: stage_12
    steps:
      - ticks: 100
        shows: STAGE 12
        expect: count(ready_sign) == 0

  hints show in turn below the field, and not again after a death:
    level: stage_2
    steps:
      - do: {set: {first(player).safe_until: 99}}
        shows: Arrows break coloured blocks.
        hides: Amber
      - ticks: 310
        always: all_true([h.y - h.height / 2 >= 378 for h in all(hint_plate)])
        shows: Amber ones hide something.
        hides: Arrows break
      - do: {signal: time_over}
        until: level.phase == failed
      - until: level.phase == playing
      - ticks: 150
        always: count(hint) == 0
      - do: {level: next}
        ticks: 2
        shows: Grey blocks stop arrows.

  a second player joins beside the first, safe for a while:
    level: stage_4
    steps:
      - ticks: 130
        shows: 2P PRESS FIRE
      - hold: p2_fire
        expect:
          - game.players == 2
          - first(player2).position == first(player).position
          - first(player2).safe_until > time() + 2
        shows: 2P 00000000
        hides: [PRESS FIRE, BEST]
      - ticks: 1
      - hold: p2_fire
        expect: count(player) == 2

  a second player who joins as the last life is lost plays on:
    vars: {lives: 1, lives2: 4}
    steps:
      - do: {signal: time_over}
        until: level.phase == failed
      - hold: p2_fire
      - until: level.phase == playing
        expect: [count(player) == 1, count(player2) == 1, game.lives2 == 4]
