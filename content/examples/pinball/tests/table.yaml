format: 1
scenarios:
  a full pull sends the ball into play, and the gate shuts behind it:
    steps:
      - {ticks: 60, expect: not first(gate).solid}
      - {hold: fire, ticks: 60}
      - {until: first(gate).solid, ticks: 90}
      - {until: game.score > 0, ticks: 300}
      - do: {set: {first(ball).position: [410, 150], first(ball).velocity: [0, 300]}}
        ticks: 30
        always: first(ball).x < 400 or first(ball).y < 200

  a weak pull drops the ball back on the plunger, for another try:
    steps:
      - {hold: fire, ticks: 8}
      - {ticks: 240, always: first(ball).x > 400}
      - {hold: fire, ticks: 60}
      - {until: first(ball).x < 380, ticks: 90}

  each flipper turns and strikes the ball up the table:
    place:
      - {type: ball, at: [170, 630], as: one}
      - {type: ball, at: [250, 630], as: two}
    steps:
      - ticks: 10
      - {hold: left, ticks: 6}
      - expect:
          - first(flipper).rotation == -28
          - one.vy < -600
          - two.vy > -100
      - {hold: right, ticks: 6, expect: two.vy < -600}
      - {ticks: 10, expect: first(flipper).rotation == 28}

  a raised flipper cradles the ball, and a lowered one lets it drain:
    steps:
      - {hold: left, ticks: 10}
      - place: [{type: ball, at: [120, 610], as: caught}]
        hold: left
        ticks: 400
        always: caught.y < 640
      - {until: not caught, ticks: 180}

  a bumper scores, and throws the ball back faster than it came:
    place: [{type: ball, at: [210, 325], velocity: [0, -200], as: shot}]
    steps:
      - {until: game.score == 100, ticks: 10, expect: shot.vy > 350}

  a slingshot kicks with its long face only:
    place:
      - {type: ball, at: [76, 550], velocity: [200, 0]}
      - {type: ball, at: [250, 540], velocity: [200, 0], as: shot}
    steps:
      - {ticks: 8, expect: game.score == 0}
      - {until: game.score == 10, ticks: 20, expect: shot.vx < -300}

  three lit lanes raise the bonus, and go dark again:
    place:
      - {type: ball, at: [166, 90]}
      - {type: ball, at: [210, 90]}
    steps:
      - {until: game.score == 400, ticks: 20, expect: game.times == 1}
      - place: [{type: ball, at: [254, 90]}]
        until: game.times == 2
        ticks: 20
      - until: not any(each.lit for each in all(lane))
        ticks: 40

  four dropped targets pay the jackpot, and stand up again:
    steps:
      - do:
          - each: all(target)
            do: {spawn: {type: ball, at: "it.position + [0, -25]"}}
        until: game.score >= 7000
        ticks: 30
        shows: JACKPOT 5000
      - expect: game.score == 7000
      - until: all_true(each.solid for each in all(target))
        ticks: 70

  a ball that balances on a post is shaken loose:
    place: [{type: ball, at: [232, 86], as: perched}]
    steps:
      - {ticks: 100, expect: perched.y < 96}
      - {until: perched.y > 130, ticks: 120}

  a drained ball pays its bonus, and the next is served:
    vars: {bonus: 300, times: 2}
    steps:
      - do: {set: {first(ball).position: [210, 700]}}
        until: game.ball == 2
      - expect:
          - game.score == 600
          - game.bonus == 0 and game.times == 1
          - count(ball) == 1 and first(ball).x > 400

  the third ball ends the game, and the best score is kept:
    vars: {ball: 3, bonus: 900}
    saved: {best: 500}
    steps:
      - do: {set: {first(ball).position: [210, 700]}}
        until: status == lost
      - {reopen: true, expect: saved.best == 900, shows: "000900"}

  a lower score leaves the best alone:
    saved: {best: 500}
    steps:
      - {do: {award: 100}, expect: saved.best == 500}

  the bot plays three balls, and none leaves the table:
    steps:
      - bot: true
        until: status == lost
        ticks: 20000
        always: all_true(20 < b.x < 432 and b.y > 20 for b in all(ball))
      - expect: game.score > 2000
