format: 1
defaults:
  level: dusk
  empty: true
  level_vars: {horde: 0}
  place: [{type: survivor, at: [900, 700], as: hero}]
scenarios:
  the survivor runs, and stops at the edge of the graveyard:
    steps:
      - do: {set: {hero.x: 1770}}
      - {hold: right, ticks: 30, expect: hero.x == 1793}

  zombies home in, and keep their distance from each other:
    place:
      - {type: zombie, at: [1400, 700], as: one}
      - {type: zombie, at: [1400, 702], as: two}
    steps:
      - ticks: 90
        expect:
          - one.x < 1370 and two.x < 1370
          - distance(one, two) > 18

  the gun shoots the nearest by itself, and the kill drops a gem:
    place:
      - {type: zombie, at: [900, 480], as: far}
      - {type: zombie, at: [740, 700], as: near}
    steps:
      - until: not near
        ticks: 60
        expect: [far, game.score == 1, count(gem) == 1, count(bullet) == 0]

  a rifle bullet kills two in a row, but not three:
    level_vars: {rank: 1}
    steps:
      - do: {wave: {type: zombie, at: [1000, 700], count: 3, step: [25, 0]}}
      - until: count(bullet) == 1
      - let: {shot: first(bullet)}
      - until: not shot
        ticks: 20
        expect: [game.score == 2, count(zombie) == 1]

  near gems fly to the survivor, buy the next gun and heal:
    place: [{type: gem, at: [700, 700], as: far}]
    steps:
      - do:
          - set: {hero.health: 5}
          - wave: {type: gem, at: [935, 700], count: 5}
      - ticks: 20
        expect: [hero.rank == 1, hero.gems == 0, hero.health == 7, far.x == 700]
        shows: RIFLE

  past the last gun, gems only heal:
    level_vars: {rank: 4}
    place: [{type: gem, at: [900, 700]}]
    steps:
      - do: {set: {hero.health: 9, hero.gems: hero.gun().gems - 1}}
      - {ticks: 2, expect: [hero.rank == 4, hero.health == 10]}

  a flare clears a circle, and must then recharge:
    place: [{type: zombie, at: [1400, 700], as: far}]
    steps:
      - do:
          - each: range(12)
            do: {spawn: {type: zombie, at: "hero.position + vector(100, it * 30)"}}
      - hold: fire
      - {ticks: 40, expect: [game.score == 12, far]}
      - {hold: fire, expect: count(flare) == 0}

  a crowd bites only once at a time:
    steps:
      - do: {wave: {type: zombie, at: [905, 700], count: 3}}
      - {ticks: 10, expect: hero.health == 9}

  a grave opens under one who stands still, after a warning:
    steps:
      - {until: count(omen), ticks: 300}
      - {ticks: 70, expect: hero.health == 10}
      - {ticks: 5, expect: hero.health == 9}

  the last bite loses, and a lower result leaves the best alone:
    vars: {score: 20}
    saved: {best: 50}
    place: [{type: zombie, at: [905, 700]}]
    steps:
      - do: {set: {hero.health: 1}}
      - {ticks: 2, status: lost, expect: saved.best == 50}

  dawn wins, and the best result is kept:
    vars: {score: 70}
    saved: {best: 50}
    level_vars: {clock: 1}
    steps:
      - {ticks: 59, status: playing}
      - {ticks: 1, status: won}
      - {reopen: true, expect: saved.best == 70}

  the horde swells out of sight, to 2,000 and no further:
    level_vars: {horde: 1999}
    steps:
      - expect:
          - count(zombie) == 1999
          - distance(hero, nearest(zombie, hero)) > 500
      - {do: {set: {level.horde: 2100}}, ticks: 13, expect: count(zombie) == 2000}

  the horde grows with time:
    steps:
      - expect: count(zombie) == 0
      - {ticks: 240, expect: count(zombie) == 4}
