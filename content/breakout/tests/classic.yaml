format: 1
defaults: {level: classic}
scenarios:
  the paddle follows the mouse and stays on screen:
    steps:
      - {pointer: [300, 0], ticks: 20, expect: first(paddle).x == 300}
      - {pointer: [-500, 0], ticks: 40, expect: first(paddle).x == 50}

  a block is worth 10 and speeds the ball up:
    steps:
      - let: {before: first(ball).speed}
      - until: count(block) == 31
      - expect:
          - game.score == 10
          - abs(first(ball).speed - before - 4) < 0.001

  the ball passes a corner that only its bounding box would meet:
    empty: true
    place:
      - {type: block, at: [400, 300], as: target}
      - {type: ball, at: [406, 369.5], velocity: [300, -300]}
    steps:
      - {ticks: 30, always: target}

  the end of the paddle sends the ball out wide:
    empty: true
    place:
      - {type: block, at: [50, 50]}
      - {type: paddle, at: [400, 557.5]}
      - {type: ball, at: [425, 500], velocity: [0, 300], as: shot}
    steps:
      - until: shot.vy < 0
      - expect: abs(shot.vx / shot.speed - 0.5) < 0.001

  a miss loses:
    steps:
      - {hold: left, until: status == lost}

  the last block wins, and no round follows:
    steps:
      - {do: {destroy: all(block)}, ticks: 1, status: won}
