entities:
  item:
    abstract: true
    extends: [collectible, expiring]
    vars: {label: "''", collect_sound: power_up}
    shape: {box: [26, 26]}
    gravity: 700
    edges: stop
    walker: {controls: false, fall_speed: 170, climb_speed: 0}
    look: {sprite: items, layer: 22}
    rules:
      - name: announce
        on: touch player
        do:
          - particles: twinkle
          - if: self.label != ''
            then:
              spawn:
                type: item_label
                at: ["clamp(self.x, 90, 538)", self.y - 56]
                vars: {text: self.label}

  item_label:
    extends: floating_text
    lifetime: 1.1
    look: {font: small, size: 16}

  # Balls drop the heirs of this too, besides those that the stage's `drops` lists.
  dropped: {abstract: true}

  shield_item:
    extends: item
    vars: {label: "'SHIELD'"}
    look: {frame: 3}
    rules:
      - on: touch player
        if: not other.bubble
        do: {spawn: {type: shield, at: other.position, vars: {wearer: other}}}

  freeze_item:
    extends: item
    vars: {label: "'FREEZE'", collect_sound: freeze}
    look: {frame: 4}
    rules:
      - on: touch player
        do:
          - destroy: all(freezer)
          - spawn: {type: freezer, at: [572, 28]}
          - flash: {color: lightcyan, alpha: 0.5}

  slow_item:
    extends: item
    vars: {label: "'SLOW'", collect_sound: slow_down}
    look: {frame: 5}
    rules:
      - on: touch player
        do: [{destroy: all(slower)}, {spawn: {type: slower, at: [600, 28]}}]

  dynamite_item:
    extends: item
    vars: {label: "'DYNAMITE!'", collect_sound: explosion}
    look: {frame: 6}
    rules:
      - on: touch player
        do: [{signal: blast}, {flash: orange}, {shake: {strength: 8, time: 0.7}}]

  life_item:
    extends: item
    vars: {collect_sound: pickup}
    look: {frame: 7}
    rules:
      - {on: touch player, do: {spawn: {type: extra_life, vars: {side: other.seat}}}}

  food:
    extends: item
    vars:
      collect_sound: pickup
      dish: "min(7, randint(0, 2) + floor(level.number / 9))"
    look: {frame: 8 + self.dish}
    rules:
      - on: touch player
        do:
          spawn:
            type: award
            vars: {points: "[300, 500, 700, 1000, 1500, 2000, 3000, 5000][self.dish]", side: other.seat}

  # While one of these lasts, the stage's `pace` rule stops or slows the balls.
  pace_changer:
    abstract: true
    rules:
      - {on: spawn, do: {signal: pace_changed}}
      - {on: destroy, do: {signal: pace_changed}}

  freezer:
    extends: [pace_changer, expiring]
    tags: [stopper]
    vars: {lasts: 5, warning: 1.5}
    look: {sprite: items, frame: 4, layer: 160}
    rules:
      - {on: after self.lasts - self.warning, do: {signal: thawing}}

  slower:
    extends: [pace_changer, expiring]
    look: {sprite: items, frame: 5, layer: 160}
