format: 1
defaults:
  vars: {players: 2}
  steps:
    - let:
        one: first(car)
        two: all(car)[1]
scenarios:
  no one moves until the countdown ends:
    steps:
      - {hold: [up, p2_up], ticks: 30, shows: "3"}
      - {hold: [up, p2_up], ticks: 149, always: one.speed == 0 and two.speed == 0}
      - {hold: [up, p2_up], ticks: 30, shows: GO!, expect: one.speed > 100 and two.speed > 100}

  each seat drives its own car, and a car at rest cannot turn:
    steps:
      - until: level.racing
      - {hold: [right, p2_up, p2_right], ticks: 30}
      - expect:
          - one.speed == 0 and one.rotation == 0
          - two.speed > 100 and two.rotation > 20

  the brake stops a car, and then backs it up:
    steps:
      - until: level.racing
      - {hold: up, ticks: 60}
      - {hold: down, until: one.vx < -50, ticks: 70}

  grass is slower than the road:
    steps:
      - until: level.racing
      - do: {set: {two.position: [1000, 1600]}}
      - {hold: [up, p2_up], ticks: 100}
      - expect: one.speed > 2 * two.speed > 200

  the road stops a skid sooner than grass:
    steps:
      - until: level.racing
      - do: {set: {two.position: [1000, 1590]}}
        ticks: 2
      - do: {set: {one.vy: 100, two.vy: 100}}
        ticks: 15
      - expect: one.vy < 10 and two.vy > 25

  a car shoves the one that it runs into:
    steps:
      - until: level.racing
      - do: {set: {two.position: "one.position + [120, 0]"}}
      - {hold: up, until: two.vx > 100, ticks: 60, always: one.x < two.x - 30}
      - expect: one.vx < two.vx

  a short cut does not count, and an arrow points back:
    steps:
      - until: level.racing
      - {hold: up, until: one.passed == 1}
      - do: {set: {one.position: "all(checkpoint)[2].position"}}
        ticks: 10
        expect: one.passed == 1 and first(arrow).look.visible
      - do: {set: {one.position: [820, 1470]}}
        hold: up
        until: one.x > 920
      - expect: one.laps == 0 and one.passed == 1

  a lap is timed from line to line, and the best is kept:
    steps:
      - {bot: true, until: one.passed == 1}
      - let: {began: time()}
      - {bot: true, until: one.laps == 1, ticks: 1800, shows: LAP  2/3}
      - let: {lap: time() - began}
      - expect: one.last == lap and one.best == lap
      - ticks: 200
      - {bot: true, until: one.laps == 2, ticks: 1800}
      - expect: one.last > lap and one.best == lap

  the first to finish three laps wins:
    steps:
      - {bot: true, until: status == won, ticks: 5000}
      - expect: game.winner == 1 and one.laps == 3

  the computer drives the second car for one who plays alone, and can win:
    vars: {players: 1, laps: 1}
    steps:
      - {until: status == lost, ticks: 2000}
      - expect: game.winner == 2

  the computer gets past a tree in its way:
    vars: {players: 1}
    steps:
      - place: [{type: tree, at: [960, 1524]}]
        until: two.x > 1100
