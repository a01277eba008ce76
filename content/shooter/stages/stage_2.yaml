levels:
  city:
    extends: stage
    background: city
    music: night_run
    vars: {heading: "'STAGE 2'", caption: "'CITY OF EMBERS'", pressure: 1, guardian: anvil}
    rules:
      - name: lancer_sweep
        on: after 2
        do: {wave: {type: lancer, at: [60, -20], count: 5, every: 0.5, step: [70, 0]}}
      - name: inner_hornets
        on: after 5
        do: {wave: {type: hornet, at: [110, -24], mirror: true}}
      - name: first_courier
        on: after 7
        do: {wave: {type: courier, at: [200, -20]}}
      - name: mine_rain
        on: after 9
        do: {wave: {type: mine, at: ["random(40, 360)", -16], count: 9, every: 0.5}}
      - name: twin_swoop
        on: after 13
        do: {wave: {type: swooping_dart, at: [30, -16], count: 8, every: 0.25, mirror: true}}
      - name: lone_pinwheel
        on: after 16
        do: {wave: {type: pinwheel, at: [200, -24]}}
      - name: twin_wasps
        on: after 18
        do: {wave: {type: wasp, at: [70, -18], count: 6, every: 0.45, mirror: true}}
      - name: gunship_pairs
        on: after 22
        do: {wave: {type: gunship, at: [50, -24], count: 2, every: 0.8, step: [95, 0], mirror: true}}
      - name: twin_lancers
        on: after 26
        do: {wave: {type: lancer, at: [30, -20], count: 4, every: 0.6, step: [40, 0], mirror: true}}
      - name: second_courier
        on: after 28
        do: {wave: {type: courier, at: [110, -20]}}
      - name: lone_cruiser
        on: after 31
        do: {wave: {type: cruiser, at: [200, -46], vars: {max_health: 300, cargo: life_capsule}}}
      - name: outer_hornets
        on: after 33
        do: {wave: {type: hornet, at: [55, -24], mirror: true}}
      - name: dart_wedge
        on: after 39
        do: {wave: {type: dart, at: [185, -16], count: 6, step: [-30, -24], mirror: true}}
      - name: twin_pinwheels
        on: after 42
        do: {wave: {type: pinwheel, at: [100, -24], mirror: true}}
      - name: bomb_courier
        on: after 45
        do: {wave: {type: courier, at: [200, -20], vars: {cargo: bomb_capsule}}}
      - name: mine_wedge
        on: after 47
        do: {wave: {type: mine, at: [40, -16], count: 4, step: [45, -24], mirror: true}}
      - name: manta_row
        on: after 50
        do: {wave: {type: manta, at: [80, -24], count: 3, every: 0.8, step: [120, 0]}}
      - name: lancer_rain
        on: after 53
        do: {wave: {type: lancer, at: ["random(30, 370)", -20], count: 9, every: 0.4}}
      - {name: boss, on: after 61, do: {signal: summon_boss}}
