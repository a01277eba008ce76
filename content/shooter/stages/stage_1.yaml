levels:
  coast:
    extends: stage
    background: coast
    music: sea_breeze
    vars: {heading: "'STAGE 1'", caption: "'THE CORAL COAST'", pressure: 0.9, guardian: albatross}
    rules:
      - name: left_darts
        on: after 2
        do: {wave: {type: dart, at: [120, -16], count: 5, every: 0.3, step: [15, 0]}}
      - name: right_darts
        on: after 4.5
        do: {wave: {type: dart, at: [280, -16], count: 5, every: 0.3, step: [-15, 0]}}
      - name: first_courier
        on: after 6
        do: {wave: {type: courier, at: [200, -20]}}
      - name: first_swoop
        on: after 8
        do: {wave: {type: swooping_dart, at: [40, -16], count: 6, every: 0.28, mirror: true}}
      - name: twin_gunships
        on: after 12
        do: {wave: {type: gunship, at: [110, -24], mirror: true}}
      - name: wasp_line
        on: after 15
        do: {wave: {type: wasp, at: [200, -18], count: 6, every: 0.45}}
      - name: dart_wedge
        on: after 19
        do: {wave: {type: dart, at: [180, -16], count: 5, step: [-34, -26], mirror: true}}
      - name: lone_manta
        on: after 21
        do: {wave: {type: manta, at: [200, -24]}}
      - name: second_courier
        on: after 23
        do: {wave: {type: courier, at: [300, -20]}}
      - name: twin_wasps
        on: after 25
        do: {wave: {type: wasp, at: [90, -18], count: 5, every: 0.5, mirror: true}}
      - name: lone_cruiser
        on: after 30
        do: {wave: {type: cruiser, at: [200, -46]}}
      - name: side_darts
        on: after 34
        do: {wave: {type: dart, at: [-14, 60], heading: 25, count: 5, every: 0.7, mirror: true}}
      - name: gunship_row
        on: after 40
        do: {wave: {type: gunship, at: [70, -24], count: 3, every: 0.7, step: [130, 0]}}
      - name: second_swoop
        on: after 43
        do: {wave: {type: swooping_dart, at: [70, -16], count: 8, every: 0.25, mirror: true}}
      - name: twin_mantas
        on: after 47
        do: {wave: {type: manta, at: [100, -24], mirror: true}}
      - name: dart_rain
        on: after 50
        do: {wave: {type: dart, at: ["random(30, 370)", -16], count: 14, every: 0.22}}
      - {name: boss, on: after 57, do: {signal: summon_boss}}
