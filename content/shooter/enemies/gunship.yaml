# Fires aimed bursts.
sprites:
  gunship: art/gunship.png
entities:
  gunship:
    extends: hoverer
    vars: {max_health: 18, points: 500, medals: 2}
    shape: {circle: 19}
    look: {sprite: gunship}
    states:
      attacking:
        rules:
          - on: every 1.3 / level.heat
            do:
              - sound: zap
              - each: range(3)
                do: [{volley: {type: needle, aim: player, speed: 200, offset: [0, 18]}}, {wait: 0.1}]
