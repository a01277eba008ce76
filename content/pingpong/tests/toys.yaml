format: 1
scenarios:
  the solo ball heads down and right, and turns at each wall:
    level: solo
    steps:
      - let: {white_ball: first(ball)}
        expect: ["white_ball.position == [100, 200]", white_ball.vx > 0, white_ball.vy > 0]
      - until: white_ball.vy < 0
      - until: white_ball.vx < 0
      - until: white_ball.vy > 0
      - until: white_ball.vx > 0

  a blast throws the pile up, and a ball through the hoop scores:
    level: crowd
    steps:
      - {ticks: 250, expect: game.score == 0}
      - {hold: fire, ticks: 25}
      - expect: count([m for m in all(marble) if m.y < 240]) > 10
      - let: {before: game.score}
        place: [{type: marble, at: "first(hoop).position + [0, 30]", velocity: [0, -300]}]
      - {until: game.score > before, ticks: 10}
