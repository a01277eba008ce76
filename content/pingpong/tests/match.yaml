format: 1
defaults: {level: versus}
scenarios:
  the ball waits on the server's paddle:
    steps:
      - {hold: [up, p2_fire], ticks: 20}
      - expect: [first(ball).y < 120, first(ball).y == first(player).y]
      - {hold: fire, ticks: 2, expect: first(ball).vx > 200}

  a moving paddle angles the serve:
    steps:
      - {hold: down, ticks: 3}
      - {hold: [down, fire], ticks: 2, expect: first(ball).vy > 30}

  each seat moves its own paddle, and the mouse moves the first:
    steps:
      - {hold: p2_down, pointer: [300, 120], ticks: 40}
      - expect:
          - all(player)[0].y == 120
          - all(player)[1].y == 362

  the middle of the paddle returns straight, and faster:
    steps:
      - {hold: fire, ticks: 2, let: {shot: first(ball)}}
      - do: {set: {shot.position: [300, 228], shot.velocity: [300, 0]}}
      - until: shot.vx < 0
      - expect: [abs(shot.vy) < 0.001, abs(shot.speed - 322) < 0.001, level.rally == 1]

  the top of the paddle returns upward:
    steps:
      - {hold: fire, ticks: 2, let: {shot: first(ball)}}
      - do: {set: {shot.position: [300, 204], shot.velocity: [300, 0]}}
      - until: shot.vx < 0
      - expect: abs(shot.vy / shot.speed + sin(44)) < 0.001

  a ball past seat 2 is a point for seat 1, and the serve changes after two:
    vars: {score2: 1}
    steps:
      - {hold: fire, ticks: 2, let: {shot: first(ball)}}
      - do: {set: {shot.position: [300, 100], shot.velocity: [300, 0]}}
      - {until: not shot, expect: [game.score == 1, game.score2 == 1]}
      - {until: count(ball) == 1, expect: first(ball).x > 350}
      - {hold: p2_fire, ticks: 2, expect: first(ball).vx < 0}

  eleven points win:
    level: match
    vars: {score: 10, score2: 10}
    steps:
      - {hold: fire, ticks: 2, let: {shot: first(ball)}}
      - do: {set: {shot.position: [390, 100], shot.velocity: [300, 0]}}
      - {until: status == won, ticks: 60, expect: game.score == 11}

  the computer serves for itself, and wins at eleven:
    level: match
    vars: {score2: 10}
    steps:
      - {until: first(ball).vx < 0, ticks: 70, let: {shot: first(ball)}}
      - do: {set: {shot.position: [60, 100], shot.velocity: [-300, 0]}}
      - {until: status == lost, ticks: 70, expect: game.score2 == 11}
