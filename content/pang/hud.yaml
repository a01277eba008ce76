# The frame and its three panels, and the signs that appear over the field.
entities:
  hud:
    look: {sprite: frame, layer: 180, fixed: true}
    rules:
      - on: spawn
        do:
          - set: {self.position: [314, 230]}
          - spawn: {type: seat_panel, at: [20, 411]}
          - if: is_for_two()
            then: {spawn: {type: seat_panel, at: [432, 411], vars: {side: 2}}}
            else:
              - spawn: {type: best_panel, at: [520, 411]}
              - spawn: {type: join_panel, at: [520, 437]}
          - spawn: {type: stage_panel, at: [314, 408]}
          - spawn: {type: wave_clock if is_endless() else clock_panel, at: [314, 428]}
          - spawn: {type: place_panel, at: [314, 444]}

  seat_panel:
    extends: hud_label
    vars: {side: 1}
    look:
      text: "{self.side}P {game.score if self.side == 1 else game.score2:08}"
      color: '"#a8e4ff" if self.side == 1 else "#ffb8dc"'
      align: left
    rules:
      - on: spawn
        do:
          - spawn: {type: life_icon, at: "self.position + [12, 25]"}
          - spawn: {type: life_count, at: "self.position + [28, 26]"}
          - spawn: {type: weapon_name, at: "self.position + [176, 26]"}

  life_icon:
    look: {sprite: lives, frame: self.owner.side - 1, layer: 200, fixed: true}

  life_count:
    extends: hud_label
    look: {text: "×{game.lives if self.owner.side == 1 else game.lives2}", align: left}

  weapon_name:
    extends: hud_label
    vars: {holder: "first([p for p in all(player) if p.seat == self.owner.side])"}
    look:
      text: "{self.holder.arms().caption(self.holder) if self.holder else 'OUT'}"
      font: small
      color: silver
      align: right

  best_panel:
    extends: hud_label
    look: {text: "BEST {max(game.high_score, game.score):08}", font: small, color: "#ffb8dc"}

  join_panel:
    extends: hud_label
    look: {text: 2P PRESS FIRE, font: small, color: silver, pulse: 2}

  stage_panel:
    extends: hud_label
    look:
      text: >-
        {'WAVE ' + text(game.wave) if is_endless()
        else 'STAGE ' + text(level.number) if level.number else 'EXTRA'}

  clock_panel:
    extends: hud_label
    look: {text: "TIME {level.time:03}", color: gold}
    rules:
      - on: when level.time <= 20
        do: {set: {self.look.color: tomato, self.look.pulse: 0.5}}

  wave_clock:
    extends: hud_label
    look: {text: "NEXT {level.time:02}", color: gold}

  place_panel:
    extends: [hud_label, atlas]
    look: {text: "{self.places[game.scenery % 25]}", size: 8, color: silver}

  sign:
    abstract: true
    look: {outline: black, outline_width: 2, layer: 170, fixed: true}

  # The balls wait while it shows.
  ready_sign:
    extends: [sign, pace_changer, atlas]
    tags: [stopper]
    lifetime: 1.5
    look: {text: READY, size: 32, color: gold, scale: 0.2}
    rules:
      - on: spawn
        do:
          - tween: {self.look.scale: 1, time: 0.25, ease: back}
          - spawn:
              type: caption
              at: "self.position - [0, 40]"
              vars:
                text: >-
                  'ENDLESS: WAVE ' + text(game.wave) if is_endless()
                  else 'STAGE ' + text(level.number) + ': ' + self.stage_names[level.number - 1]
                  if level.number and level.number <= len(self.stage_names) else 'EXTRA STAGE'
      - {on: destroy, do: {sound: go}}

  clear_sign:
    extends: sign
    look: {text: STAGE CLEAR!, size: 32, color: gold, scale: 0.2}
    rules:
      - on: spawn
        do:
          - tween: {self.look.scale: 1, time: 0.4, ease: back}
          - particles: confetti
          - wait: 0.8
          - spawn:
              type: caption
              at: "self.position + [0, 48]"
              vars: {text: "'TIME BONUS ' + text(level.time) + ' × 50 = ' + text(level.time * 50)"}

  caption:
    extends: sign
    vars: {text: "''"}
    attach: {}
    look: {text: "{self.text}"}

  notice:
    extends: banner
    look: {color: tomato, outline_width: 2, layer: 19}   # behind the balls

  # On the rail below the floor, where it covers nothing.
  hint:
    vars: {text: "''"}
    lifetime: 4.8
    look: {text: "{self.text}", font: small, color: "#ffec90", offset: [0, -1], layer: 200, fixed: true}
    rules:
      - on: spawn
        do: [{destroy: "[h for h in all(hint) if h != self]"}, {spawn: hint_plate}]

  hint_plate:
    attach: {}
    shape: {box: [608, 16]}
    look: {color: "#100c24", layer: 195, fixed: true}
