format: 1
defaults: {level: stage}
scenarios:
  a shot that grazes the wing misses, and one at the centre costs a ship:
    vars: {power: 3}
    steps:
      - {ticks: 160}
      - let: {hero: first(fighter)}
      - place: [{type: pellet, at: [210, 480], velocity: [0, 200]}]
      - {ticks: 30, always: hero}
      - place: [{type: pellet, at: [200, 480], velocity: [0, 200]}]
      - {until: not hero, ticks: 30}
      - {until: count(fighter) == 1, ticks: 100}
      - expect: game.lives == 2 and game.power == 2

  two shots at once cost one ship, and the last ship ends the game:
    vars: {lives: 1}
    steps:
      - {ticks: 160}
      - place: [{type: pellet, at: [200, 520]}, {type: pellet, at: [200, 520]}]
      - {until: status == lost, ticks: 100}
      - expect: game.lives == 0

  a bomb clears the sky and hurts enemies:
    place: [{type: gunship, at: [100, 100], as: target}]
    steps:
      - do: {volley: {type: pellet, at: [200, 200], count: 200, spread: 360, speed: 10}}
      - hold: bomb
      - {ticks: 2}
      - expect: count(foe_shot) == 0 and not target and game.bombs == 2

  with no bombs the button does nothing:
    vars: {bombs: 0}
    place: [{type: pellet, at: [50, 50], as: shot}]
    steps:
      - {hold: bomb, ticks: 10}
      - expect: shot and game.bombs == 0

  a courier's capsule widens the shot:
    place: [{type: courier, at: [200, 430], velocity: [0, 1]}]
    steps:
      - {hold: fire, until: count(power_capsule) == 1, ticks: 120}
      - {until: game.power == 2, ticks: 120}
      - {ticks: 1}
      - hold: fire
      - expect: count(bolt) == 3

  at full power the ship's own shots never hurt it:
    vars: {power: 5}
    steps:
      - {hold: [fire, up], ticks: 100}
      - {hold: [fire, down], ticks: 100}
      - {hold: [fire, up], ticks: 60}
      - expect: game.lives == 3 and count(seeker) > 0 and count(lance) > 0

  medals rise in worth until one is missed:
    place: [{type: medal, at: [200, 520]}, {type: medal, at: [200, 520]}, {type: medal, at: [30, 560]}]
    steps:
      - {ticks: 2}
      - expect: game.score == 150 and game.chain == 2
      - {until: game.chain == 0, ticks: 120}

  a missile turns toward the ship:
    place: [{type: missile, at: [50, 100], velocity: [90, 0], as: chaser}]
    steps:
      - {ticks: 90}
      - expect: abs(chaser.heading - direction(chaser, first(fighter))) < 3

  a boss changes phase as its bar empties, and its fall clears the stage:
    level: coast
    place: [{type: albatross, at: [200, -100], as: guard}]
    steps:
      - {until: guard.state == fans, ticks: 160}
      - do: {set: {guard.health: guard.max_health / 2}}
      - {ticks: 2}
      - expect: guard.state == barrage and first(boss_bar).fill == 0.5
      - do: {set: {guard.health: 0}}
      - {until: level_name() == city, ticks: 540}
