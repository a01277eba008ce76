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

  the crowd's clock runs down and ends it, and its hoops go into the table:
    level: crowd
    level_vars: {seconds: 2}
    steps:
      - {do: {destroy: all(marble)}, screen: none, ticks: 239, shows: "0:02"}
      - place: [{type: marble, at: "first(hoop).position + [0, 30]", velocity: [0, -300]}]
      - {ticks: 62, shows: ["0:01", HOOPS 1]}
      - {ticks: 60, shows: "0:00"}
      - place: [{type: marble, at: "first(hoop).position + [0, 30]", velocity: [0, -300]}]
      - {until: screen == won, ticks: 120, shows: [TIME UP, 1 HOOP], hides: REMATCH}
      - {choose: OK, screen: name_entry}
      - {type: ann, menu: accept, shows: [HOOPS IN A MINUTE, ANN]}
