levels:
  orbit:
    extends: stage
    background: orbit
    music: weightless
    vars: {heading: "'STAGE 3'", caption: "'THE GARDEN IN ORBIT'", pressure: 1.1, guardian: corolla, is_last: true}
    rules:
      - name: twin_swoop
        on: after 2
        do: {wave: {type: swooping_dart, at: [30, -16], count: 10, every: 0.22, step: [8, 0], mirror: true}}
      - name: twin_pinwheels
        on: after 5
        do: {wave: {type: pinwheel, at: [90, -24], mirror: true}}
      - name: first_courier
        on: after 7
        do: {wave: {type: courier, at: [200, -20]}}
      - name: twin_lancers
        on: after 10
        do: {wave: {type: lancer, at: [20, -20], count: 5, every: 0.4, step: [35, 0], mirror: true}}
      - name: manta_row
        on: after 13
        do: {wave: {type: manta, at: [70, -24], count: 3, every: 0.4, step: [130, 0]}}
      - name: twin_wasps
        on: after 16
        do: {wave: {type: wasp, at: [120, -18], count: 8, every: 0.4, mirror: true}}
      - name: mine_rain
        on: after 20
        do: {wave: {type: mine, at: ["random(30, 370)", -16], count: 14, every: 0.35}}
      - name: hornet_row
        on: after 23
        do: {wave: {type: hornet, at: [70, -24], count: 3, every: 0.6, step: [130, 0]}}
      - name: second_courier
        on: after 27
        do: {wave: {type: courier, at: [290, -20]}}
      - name: twin_cruisers
        on: after 30
        do: {wave: {type: cruiser, at: [105, -46], vars: {max_health: 260}, mirror: true}}
      - name: side_darts
        on: after 37
        do: {wave: {type: dart, at: [-14, 40], heading: 30, count: 9, every: 0.35, mirror: true}}
      - name: gunship_wall
        on: after 42
        do: {wave: {type: gunship, at: [40, -24], count: 3, every: 0.6, step: [62, 0], mirror: true}}
      - name: pinwheel_row
        on: after 46
        do: {wave: {type: pinwheel, at: [80, -24], count: 3, every: 1, step: [120, 0]}}
      - name: life_courier
        on: after 49
        do: {wave: {type: courier, at: [120, -20], vars: {cargo: life_capsule}}}
      - name: lancer_rain
        on: after 52
        do: {wave: {type: lancer, at: ["random(20, 380)", -20], count: 12, every: 0.3}}
      - name: dart_wedge
        on: after 55
        do: {wave: {type: dart, at: [185, -16], count: 6, step: [-30, -24], mirror: true}}
      - {name: boss, on: after 62, do: {signal: summon_boss}}

  # The last boss's last phase alone, at full power.
  bloom:
    extends: stage
    background: void
    music: full_bloom
    vars: {heading: "'FULL BLOOM'", caption: "'FIND THE LANES'", is_last: true}
    rules:
      - on: start
        do:
          - set: {game.power: 5, game.power2: 5}
          - spawn: {type: open_corolla, at: [200, -100]}
