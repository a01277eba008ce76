entities:
  pillar:
    shape: {box: [24, 552]}
    look: {sprite: pillar, fit: tile_y, layer: 20}
  beam:
    shape: {box: [800, 16]}
    look: {sprite: beam, fit: stretch, layer: 21}
  dashboard:
    shape: {box: [800, 48]}
    look: {color: "#05060e", gradient: "#161a30", layer: 190, fixed: true}

  caption:
    extends: hud_label
    vars: {text: "''"}
    look: {text: "{self.text}", size: 8, color: "#7ce8ff"}
  score_readout:
    extends: hud_score
    look: {text: "{game.score:07}", size: 24}
  round_readout:
    extends: hud_label
    look: {text: "ROUND {level.number:02}"}
  best_readout:
    extends: hud_label
    look: {text: "{max(game.high_score, game.score):07}", color: "#96a2bc"}
  combo_readout:
    extends: hud_label
    look: {text: "×{level.multiplier}", size: 24, color: "#566080"}
    rules:
      - on: signal multiplier_changed
        do:
          - set:
              self.look.color: "gold if level.multiplier > 1 else '#566080'"
              self.look.scale: 1.6 if level.multiplier > 1 else 1
          - tween: {self.look.scale: 1, time: 0.2}
  lives_readout:
    extends: hud_icons
    vars: {cell: [20, 16], most: 7}
    look: {sprite: heart, visible: false}
    rules:
      - {name: measure, on: tick, do: {set: {self.icons: game.lives}}}
  overseer_bar:
    extends: hud_bar
    vars: {width: 300, eyes: 1}
    look: {color: "#ffb040", gradient: "#e02030"}
    rules:
      - name: measure
        on: tick
        do: {set: {self.fill: "sum([e.health / e.max_health for e in all(overseer)]) / self.eyes"}}
  serve_hint:
    extends: hud_label
    look: {text: "{keys(fire)} OR CLICK TO SERVE", font: small, outline: black, pulse: 1.2, pulse_alpha: 0.4}
    rules:
      - {on: signal served, do: {destroy: self}}
