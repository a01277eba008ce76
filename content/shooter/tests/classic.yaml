format: 1
defaults: {level: classic}
scenarios:
  the ship starts two-thirds down and fires at most every 0.3 seconds:
    steps:
      - expect: first(player).position == [200, 400]
      - {hold: fire, ticks: 18}
      - expect: count(bullet) == 1
      - {hold: fire, ticks: 2}
      - expect:
          - count(bullet) == 2
          - first(bullet).velocity == [0, -200]
          - first(bullet).width == 2 and first(bullet).height == 5

  the ship flies through its own bullet:
    steps:
      - hold: fire
      - let: {shot: first(bullet), hero: first(player)}
      - {hold: up, until: abs(shot.y - hero.y) < 4, ticks: 45}
      - {expect: shot and hero, status: playing}

  a bullet and an enemy destroy each other:
    steps:
      - hold: fire
      - let: {shot: first(bullet)}
      - place: [{type: enemy, at: [200, 350], as: raider}]
      - {until: not raider, ticks: 6}
      - expect: not shot and game.score == 100

  a collision ends the game and does not go on to the campaign:
    place: [{type: enemy, at: [200, 390]}]
    steps:
      - {until: status == lost, ticks: 3}
      - expect: level_name() == classic and count(ship) == 0
