format: 1
defaults: {level: stage, vars: {players: 2}}
scenarios:
  each seat flies its own ship, and the mouse only the first:
    steps:
      - {hold: p2_up, pointer: [60, 520], ticks: 30}
      - expect:
          - first(fighter).position == [60, 520]
          - first(wingman).x == 260 and first(wingman).y < 410

  a kill pays the seat that made it:
    place:
      - {type: dart, at: [140, 300], velocity: [0, 1]}
      - {type: gunship, at: [260, 200], as: target}
    steps:
      - {hold: p2_fire, until: not target, ticks: 180}
      - expect: game.score == 0 and game.score2 == 500
      - {hold: fire, until: count(dart) == 0, ticks: 60}
      - expect: game.score == 100

  a bomb is the bomber's own, and so are its kills:
    place: [{type: gunship, at: [100, 100]}]
    steps:
      - {hold: p2_bomb, ticks: 3}
      - expect: [game.bombs == 3, game.bombs2 == 2, game.score == 0, game.score2 == 500]

  pickups go to whoever catches them:
    place:
      - {type: power_capsule, at: [260, 520]}
      - {type: life_capsule, at: [260, 520]}
      - {type: medal, at: [260, 520]}
      - {type: bomb_capsule, at: [140, 520]}
    steps:
      - ticks: 3
      - expect:
          - "[game.power, game.lives, game.bombs, game.chain, game.score] == [1, 3, 4, 0, 500]"
          - "[game.power2, game.lives2, game.bombs2, game.chain2, game.score2] == [2, 4, 3, 1, 1050]"
      - hold: [fire, p2_fire]
      - expect: count(bolt) == 2 + 3

  a courier carries a capsule for each:
    place: [{type: courier, at: [200, 200], vars: {health: 0}}]
    steps:
      - {ticks: 2, expect: count(power_capsule) == 2}

  enemies aim at the nearer ship:
    place:
      - {type: gunship, at: [30, 100], as: west}
      - {type: gunship, at: [370, 100], as: east}
    steps:
      - {until: count(needle) == 2, ticks: 150}
      - expect:
          - abs(all(needle)[0].heading - direction(west, first(fighter))) < 2
          - abs(all(needle)[1].heading - direction(east, first(wingman))) < 2

  a boss's turrets take one ship each:
    place: [{type: anvil, at: [200, -100]}]
    steps:
      - ticks: 155
      - expect:
          - abs(all(turret)[0].rotation - direction(all(turret)[0], first(fighter))) < 2
          - abs(all(turret)[1].rotation - direction(all(turret)[1], first(wingman))) < 2

  two ships hit at once both come back:
    steps:
      - ticks: 160
      - place: [{type: pellet, at: [140, 520]}, {type: pellet, at: [260, 520]}]
      - {until: count(player) == 0, ticks: 3}
      - {until: count(player) == 2, ticks: 100}
      - expect: [game.lives == 2, game.lives2 == 2, count(wingman) == 1]

  the game goes on until both are out:
    vars: {lives: 1}
    steps:
      - ticks: 160
      - place: [{type: pellet, at: [140, 520]}]
      - {ticks: 120, status: playing, shows: 1P IS OUT, hides: 2P IS OUT}
      - place: [{type: pellet, at: [260, 520]}]
      - {until: status == lost, ticks: 100}

  a boss is tougher for two, and pays both:
    place: [{type: albatross, at: [200, 100], as: guard}]
    steps:
      - expect: guard.health == 1800
      - do: {set: {guard.health: 0}}
      - {ticks: 2, expect: [game.score == 20000, game.score2 == 20000]}
      - {ticks: 240, shows: [1P BONUS 12000, 2P BONUS 12000]}

  a pilot who is out stays out in the next stage:
    level: coast
    vars: {lives: 0, lives2: 1}
    steps:
      - do: {signal: boss_down}
      - {until: level_name() == city, ticks: 540}
      - expect: [all(player) == all(wingman), count(wingman) == 1, game.score == 0, game.score2 == 6000]

  classic gives each one life and a score:
    level: classic
    place: [{type: enemy, at: [260, 340], as: target}]
    steps:
      - do: {set: {target.velocity: [0, 0]}}
      - {hold: p2_fire, until: not target, ticks: 20}
      - expect: game.score == 0 and game.score2 == 100
      - do: {destroy: first(player)}
      - {ticks: 2, status: playing}
      - do: {destroy: first(partner)}
      - {ticks: 2, status: lost}

  the menu seats two, and each enters a name in a table of their own:
    screen: title
    vars: {players: 1}
    steps:
      - {choose: 1 PLAYER, shows: 2 PLAYERS}
      - choose: [CAMPAIGN, NORMAL, TAKE OFF]
      - expect: [count(wingman) == 1, game.difficulty == hard]
      - do: [{set: {game.score: 700, game.score2: 900}}, {end: won}]
      - {until: screen == won, ticks: 120, shows: [1P 0000700, 2P 0000900]}
      - ticks: 120
      - {menu: accept, screen: name_entry, shows: PLAYER 1}
      - {type: ann, menu: accept, shows: PLAYER 2}
      - {type: bob, menu: accept, screen: scores, shows: [ANN, BOB, HARD 2P]}
