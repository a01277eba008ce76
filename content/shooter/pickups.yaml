sprites:
  medal: {file: art/medal.png, size: [16, 16], fps: 10}
  power_capsule: {file: art/power_capsule.png, size: [26, 26], fps: 6}
  bomb_capsule: {extends: power_capsule, file: art/bomb_capsule.png}
  life_capsule: {extends: power_capsule, file: art/life_capsule.png}

entities:
  # Each medal is worth 50 more than the last, up to 1,000, until one is missed.
  medal:
    extends: collectible
    vars: {collect_sound: chime}
    shape: {circle: 8}
    look: {sprite: medal, layer: 12}
    steering: {force: [0, 150], drag: 1.2}
    edges: {left: bounce, right: bounce, bottom: destroy}
    rules:
      - on: touch collector
        do:
          - set: {game.chain: "min(game.chain + 1, 20)"}
          - add: {game.score: game.chain * 50}
          - spawn: {type: floating_score, vars: {points: game.chain * 50}}
      - {on: edge bottom, do: {set: {game.chain: 0}}}
      - on: signal boss_down
        do:
          - set: {self.steering.home: player, self.steering.home_rate: 720, self.steering.accelerate: 500}

  capsule:
    abstract: true
    extends: collectible
    vars: {collect_sound: power_up, caption: "''"}
    shape: {circle: 12}
    look: {layer: 13, glow: 5}
    velocity: [0, 75]
    steering: {weave: 45, weave_period: 2.5}
    edges: {left: stop, right: stop, bottom: destroy}
    rules:
      - on: touch collector
        do:
          - add: {game.score: 500}
          - spawn: {type: floating_text, vars: {text: self.caption}}
          - particles: {type: shockwave, end_size: 80}

  power_capsule:
    extends: capsule
    vars: {caption: "['WIDE SHOT', 'SEEKERS', 'WIDER SHOT', 'LANCES', 'FULL POWER'][clamp(game.power, 1, 5) - 1]"}
    look: {sprite: power_capsule}
    rules:
      - {on: touch collector, do: {set: {game.power: "min(game.power + 1, 5)"}}}

  bomb_capsule:
    extends: capsule
    vars: {caption: "'BOMB'"}
    look: {sprite: bomb_capsule}
    rules:
      - {on: touch collector, do: {set: {game.bombs: "min(game.bombs + 1, 6)"}}}

  life_capsule:
    extends: capsule
    vars: {caption: "'EXTRA SHIP'", collect_sound: extra_life}
    look: {sprite: life_capsule}
    rules:
      - {on: touch collector, do: {add: {game.lives: 1}}}
