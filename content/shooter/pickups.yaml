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
          - let: {pilot: seat_of(other.owner)}
          - set_chain: {pilot: pilot, to: "min(chain_of(pilot) + 1, 20)"}
          - award: {pilot: pilot, points: chain_of(pilot) * 50}
          - spawn: {type: floating_score, vars: {points: chain_of(pilot) * 50}}
      - {on: edge bottom, do: {set: {game.chain: 0, game.chain2: 0}}}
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
    functions:
      caption_for(pilot): self.caption
    rules:
      - on: touch collector
        do:
          - award: {pilot: seat_of(other.owner), points: 500}
          - spawn: {type: floating_text, vars: {text: caption_for(seat_of(other.owner))}}
          - particles: {type: shockwave, end_size: 80}

  power_capsule:
    extends: capsule
    look: {sprite: power_capsule}
    functions:
      caption_for(pilot): "['WIDE SHOT', 'SEEKERS', 'WIDER SHOT', 'LANCES', 'FULL POWER'][clamp(power_of(pilot), 1, 5) - 1]"
    rules:
      - on: touch collector
        do:
          - let: {pilot: seat_of(other.owner)}
          - set_power: {pilot: pilot, to: "min(power_of(pilot) + 1, 5)"}

  bomb_capsule:
    extends: capsule
    vars: {caption: "'BOMB'"}
    look: {sprite: bomb_capsule}
    rules:
      - on: touch collector
        do:
          - let: {pilot: seat_of(other.owner)}
          - set_bombs: {pilot: pilot, to: "min(bombs_of(pilot) + 1, 6)"}

  life_capsule:
    extends: capsule
    vars: {caption: "'EXTRA SHIP'", collect_sound: extra_life}
    look: {sprite: life_capsule}
    rules:
      - on: touch collector
        do:
          - let: {pilot: seat_of(other.owner)}
          - set_lives: {pilot: pilot, to: lives_of(pilot) + 1}
