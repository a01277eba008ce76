format: 1
defaults: {level: belt, empty: true, place: [{type: ship, at: [400, 300], as: hero}]}
scenarios:
  the first wave has only rocks and saucers:
    steps:
      - do: {time_scale: {rock: 0}}
      - {ticks: 960, always: count(raider) + count(comet_path) == 0}

  a leech turns to the ship, and takes two shots:
    place: [{type: leech, at: [400, 60], heading: 20, as: hunter}]
    steps:
      - do: {time_scale: {rock: 0}}
      - {ticks: 70, expect: "abs(hunter.heading - direction(hunter, hero)) < 2"}
      - do: {set: {hunter.position: [400, 200], hunter.heading: 90}}
      - {hold: fire, until: hunter.health == 1, ticks: 15}
      - {hold: fire, until: not hunter, ticks: 25}
      - expect: game.score == 150

  a comet wrecks a ship that stays on its path, and flies on:
    steps:
      - {do: {time_scale: {rock: 0}}, ticks: 60}
      - place: [{type: comet_path, at: [400, 300]}]
      - {ticks: 120, always: hero}
      - {until: not hero, ticks: 15, expect: count(comet) == 1}

  a ship that leaves the path is safe:
    steps:
      - {do: {time_scale: {rock: 0}}, ticks: 60}
      - place: [{type: comet_path, at: [400, 300], vars: {way: 0}}]
      - {hold: up, ticks: 20}
      - {ticks: 130, always: hero}

  a clam can be hurt only while it is open:
    place: [{type: clam, at: [400, 180], velocity: [0, 0], as: shell}]
    steps:
      - do: {time_scale: {rock: 0}}
      - {hold: fire, until: shell.state == open, ticks: 185, always: shell.health == 3}
      - {hold: fire, until: not shell, ticks: 60}
      - expect: game.score == 750

  a wave is not over while a clam is left:
    vars: {wave: 4}
    steps:
      - do: {destroy: all(rock)}
      - do: {destroy: all(rock)}
      - do: {destroy: all(rock)}
      - {ticks: 130, expect: game.wave == 4 and count(rock) == 0}
      - do: {destroy: all(clam)}
      - {until: first(grinder), ticks: 130, shows: THE GRINDER}

  the boss's bar follows its health through its phases:
    vars: {wave: 10}
    steps:
      - let: {boss: first(grinder)}
      - {until: boss.state == armoured, ticks: 125, expect: count(plate) == 6}
      - do: {set: {boss.health: boss.max_health / 2}}
      - {ticks: 2, expect: [boss.state == brooding, count(plate) == 0, first(boss_bar).fill == 0.5]}
      - do: {set: {boss.health: 0}}
      - {until: game.wave == 11, ticks: 130, expect: [count(boss_bar) == 0, count(rock) == 10]}

  ramming the boss wrecks only the ship:
    vars: {wave: 5}
    steps:
      - {until: hero.state == exposed, ticks: 185}
      - do: {set: {hero.position: first(grinder).position}}
      - {ticks: 2, expect: [not hero, first(grinder).health == 60]}
