format: 1
defaults: {level: garden}
scenarios:
  pillbugs join in the second wave:
    vars: {wave: 2}
    steps:
      - expect: [count(pillbug) == 11, count(bug) == 55]

  a curled pillbug sends a spark back, and a crawling one dies of it:
    place: [{type: pillbug, at: [400, 400], as: roller}]
    steps:
      - do: {set: {level.beat: -100}}
      - {until: roller.state == curled, ticks: 185}
      - {do: {destroy: all(bomb)}, hold: fire}
      - {until: first(ricochet), ticks: 20, expect: roller}
      - do: {destroy: all(bomb)}
      - {hold: left, ticks: 6}
      - {until: roller.state == crawling, ticks: 125}
      - place: [{type: spark, at: [400, 440], velocity: [0, -720]}]
      - {until: not roller, ticks: 10, expect: game.score == 40}

  a mosquito finds the lantern under a toadstool:
    place: [{type: mosquito, at: [340, 330]}]
    steps:
      - do: {set: {first(lantern).x: 313}}
      - {until: game.lives == 2, ticks: 110}

  a mosquito can be shot:
    place: [{type: mosquito, at: [400, 350], as: diver}]
    steps:
      - {hold: fire, until: not diver, ticks: 30}
      - expect: [game.score == 80, game.lives == 3]

  a spider's web lands on the lantern and slows it until it is out:
    place: [{type: spider, at: [290, -20]}]
    steps:
      - do: {time_scale: {bomb: 0}}
      - {until: first(web), ticks: 160}
      - ticks: 62
      - {hold: right, ticks: 5, expect: first(lantern).vx == 70}
      - {hold: right, until: first(lantern).vx == 280, ticks: 40}

  a spider that is left alone goes, and pays nothing:
    place: [{type: spider, at: [290, -20], as: weaver}]
    steps:
      - do: {time_scale: {bomb: 0}}
      - {until: not weaver, ticks: 560}
      - {ticks: 1, expect: [game.score == 0, count(thread) == 0]}

  the queen's bar follows her health through her phases, and the swarm comes back after her:
    vars: {wave: 5}
    steps:
      - {let: {boss: first(queen)}, shows: THE QUEEN, expect: count(bug) == 0}
      - {until: first(venom), ticks: 220}
      - do: [{destroy: all(bomb)}, {set: {boss.health: boss.max_health / 2}}]
      - {until: count(mosquito) == 2, ticks: 150, expect: first(boss_bar).fill == 0.5}
      - do: [{destroy: all(bomb)}, {set: {boss.health: 1}}]
      - {until: count(bomb) > 20, ticks: 140}
      - expect: min(abs(b.x - boss.gap) for b in all(bomb)) > 60
      - do: {set: {boss.health: 0}}
      - {until: count(bug) == 55, ticks: 150, expect: [game.wave == 6, game.score == 3000]}
