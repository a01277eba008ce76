# The first boss: fans, then a barrage from its wings, then spirals and missiles.
sprites:
  albatross: {file: art/albatross.png, size: [240, 132], fps: 16}
entities:
  albatross:
    extends: boss
    vars: {title: "'ALBATROSS'", max_health: 1200, points: 20000}
    shape: {polygon: [[-114, -24], [114, -24], [114, 4], [0, 48], [-114, 4]]}
    look: {sprite: albatross}
    states:
      arriving:
        rules:
          - {on: after 2.5, do: {state: fans}}
      fans:
        spawner: {type: pellet, every: 1 / level.heat, count: 11, spread: 140, aim: player, speed: 135, offset: [0, 10]}
        rules:
          - on: every 2.2 / level.heat
            do:
              - sound: zap
              - each: [-104, 104, -73, 73, -47, 47]
                do: [{volley: {type: needle, aim: player, speed: 200, offset: [it, 26]}}, {wait: 0.08}]
          - {on: when self.health < self.max_health * 0.68, do: [{signal: next_phase}, {state: barrage}]}
      barrage:
        spawner: {type: orb, every: 1.9 / level.heat, count: 14, spread: 360, spin: 13, speed: 240}
        rules:
          - on: every 0.3 / level.heat
            do:
              - each: [-1, 1]
                do:
                  - volley:
                      {type: needle, count: 2, spread: 50, angle: 90 + it * 35 * sin(time() * 100), speed: 175, offset: [it * 73, 26]}
          - {on: when self.health < self.max_health * 0.34, do: [{signal: next_phase}, {state: burning}]}
      burning:
        trail: {type: flames, area: [190, 40]}
        spawner: {type: pellet, every: 0.16 / level.heat, count: 5, spread: 360, spin: 13, speed: 130, offset: [0, 8]}
        rules:
          - on: every 2.6 / level.heat
            do:
              - volley: {type: missile, count: 2, angle: 90, spread: 320, radius: 100, speed: 60}
              - sound: launch
