sprites:
  spare: art/spare.png
  spare_bomb: art/spare_bomb.png
  pip:
    palette: {w: "#ffe070", o: "#f08c20", k: "#080814"}
    rows: |
      kkkkkkkkk.
      kwwwwwwwk.
      kwwwwwwwk.
      koooooook.
      koooooook.
      kkkkkkkkk.

entities:
  score_label: {extends: hud_score, look: {text: "{game.score:07}", outline: black}}
  best_label:
    extends: hud_label
    look: {text: "HI {max(game.high_score, game.score):07}", align: right, color: gold, outline: black}
  spare_ships:
    extends: hud_icons
    vars: {most: 7}
    look: {sprite: spare}
    rules: [{name: measure, on: tick, do: {set: {self.icons: game.lives - count(player)}}}]
  spare_bombs:
    extends: hud_icons
    vars: {cell: [14, 14]}
    look: {sprite: spare_bomb}
    rules: [{name: measure, on: tick, do: {set: {self.icons: game.bombs, self.x: 392 - 14 * game.bombs}}}]
  power_pips:
    extends: hud_icons
    vars: {cell: [10, 6]}
    look: {sprite: pip}
    rules: [{name: measure, on: tick, do: {set: {self.icons: game.power}}}]
  power_slots:
    shape: {box: [50, 6]}
    look: {sprite: pip, fit: tile_x, tint: "#303858", layer: 199, fixed: true}

  boss_gauge:
    abstract: true
    rules: [{on: signal boss_down, do: {destroy: self}}]
  boss_frame:
    extends: boss_gauge
    shape: {box: [364, 10]}
    look: {color: "#180c20", outline: "#a9b8d2", outline_width: 1, layer: 199, fixed: true}
  boss_bar:
    extends: [hud_bar, boss_gauge]
    vars: {width: 360, height: 6}
    look: {color: "#ffc840", gradient: "#e02848"}
    rules:
      - {name: measure, on: tick, do: {set: {self.fill: "min(self.fill + 0.01, self.owner.health / self.owner.max_health)"}}}
      - {on: spawn, do: {set: {self.fill: 0}}}
  boss_name:
    extends: [hud_label, boss_gauge]
    look: {text: "{self.owner.title}", size: 8, align: left, outline: black}

  headline: {extends: banner, look: {color: gold}}
  subline: {extends: banner, look: {size: 16}}
  alarm: {extends: banner, vars: {text: "'WARNING'", seconds: 3}, look: {color: "#ff5050", size: 40, blink: 0.5}}
  alarm_band:
    shape: {box: [404, 84]}
    look: {color: "#300410", alpha: 0.7, outline: red, outline_width: 2, layer: 205, fixed: true, stretch: [1, 0]}
    lifetime: 3
    rules:
      - on: spawn
        do:
          - tween: {self.look.stretch: [1, 1], time: 0.2}
          - wait: 2.8
          - tween: {self.look.stretch: [1, 0], time: 0.2}
