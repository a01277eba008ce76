format: 1
defaults: {level: round_1}
scenarios:
  the ball rides the paddle until it is served:
    steps:
      - {hold: right, ticks: 20, expect: first(paddle).x > 600}
      - expect: abs(first(ball).x - first(paddle).x - 16) < 0.001
      - {hold: fire, ticks: 2}
      - expect:
          - first(ball).state == flying
          - abs(first(ball).speed - level.speed) < 0.001
          - first(ball).vy < 0
          - count(serve_hint) == 0

  a ball that is never served leaves by itself:
    steps:
      - {until: first(ball).vy < 0, ticks: 310}

  a miss costs a life and the power-ups, and brings a new serve:
    place: [laser_timer]
    steps:
      - {hold: fire, ticks: 1}
      - do: {each: all(ball), do: {set: {it.position: [60, 590], it.heading: 90}}}
      - {until: game.lives == 2, ticks: 30}
      - expect: count(timer) == 0
      - {until: count(ball) == 1, ticks: 100}
      - expect: first(ball).state == riding

  the last life ends the game:
    vars: {lives: 1}
    steps:
      - {hold: fire, ticks: 1}
      - do: {each: all(ball), do: {set: {it.position: [60, 590], it.heading: 90}}}
      - {until: status == lost, ticks: 120}

  one of two balls is lost for free:
    place:
      - {type: arcade_ball, at: [60, 590], velocity: [0, 300], as: spare}
    steps:
      - until: not spare
      - {ticks: 5, expect: game.lives == 3}

  clearing a round pays a bonus and starts the next:
    steps:
      - do: {destroy: all(block)}
      - let: {before: game.score}
      - {until: level_name() == round_2, ticks: 200}
      - expect: [game.score == before + 1250, game.round == 2]

  each return is faster:
    place:
      - {type: arcade_ball, at: [380, 500], velocity: [0, 300], as: shot}
    steps:
      - until: shot.vy < 0
      - expect: [abs(shot.speed - 305) < 0.001, shot.vx < 0]

  the hard ball is faster:
    vars: {difficulty: 2}
    steps:
      - {hold: fire, ticks: 2, expect: first(ball).speed > 400}

  three blocks in a row double the points, until the paddle is met:
    steps:
      - {do: {destroy: first(block)}, ticks: 1}
      - {do: {destroy: first(block)}, ticks: 1}
      - {do: {destroy: first(block)}, ticks: 1, expect: game.score == 150}
      - {do: {destroy: first(block)}, ticks: 1, expect: game.score == 250}
      - place: [{type: arcade_ball, at: [380, 520], velocity: [0, 300]}]
        until: level.multiplier == 1
        ticks: 20

  a high score earns a life:
    vars: {score: 24990}
    steps:
      - {do: {destroy: first(block)}, ticks: 2, expect: game.lives == 4}
