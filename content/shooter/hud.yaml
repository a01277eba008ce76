sprites:
  spare: art/spare.png
  spare_wingman: art/spare_wingman.png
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
  score_label: {extends: hud_score, look: {text: "{game.score:07}", color: colour_of(1), outline: black}}
  score_label2: {extends: score_label, look: {text: "{game.score2:07}", color: colour_of(2), align: right}}
  best_label:
    extends: hud_label
    look:
      text: "HI {max(game.high_score, game.score, game.score2):07}"
      size: 8 if is_duo() else 16
      align: center if is_duo() else right
      color: gold
      outline: black
  spare_ships:
    extends: hud_icons
    vars: {most: 7, pilot: 1}
    look: {sprite: spare_wingman if self.pilot == 2 else spare}
    rules:
      - name: measure
        on: tick
        do:
          - let: {flying: count(second_seat) if self.pilot == 2 else count(player) - count(second_seat)}
          - set: {self.icons: lives_of(self.pilot) - flying}
          - if: self.pilot == 2
            then: {set: {self.x: "392 - 16 * min(self.icons, self.most)"}}
  spare_bombs:
    extends: hud_icons
    vars: {cell: [14, 14], pilot: 1}
    look: {sprite: spare_bomb}
    rules:
      - name: measure
        on: tick
        do:
          - set: {self.icons: 0 if is_duo() and lives_of(self.pilot) <= 0 else bombs_of(self.pilot)}
          - if: self.pilot == game.players
            then: {set: {self.x: 392 - 14 * self.icons}}
  grounded_label:
    extends: hud_label
    vars: {pilot: 1}
    look:
      text: "{'' if lives_of(self.pilot) > 0 else text(self.pilot) + 'P IS OUT'}"
      size: 8
      color: colour_of(self.pilot)
      align: right if self.pilot == 2 else left
      outline: black
  power_pips:
    extends: hud_icons
    vars: {cell: [10, 6], pilot: 1}
    look: {sprite: pip}
    rules: [{name: measure, on: tick, do: {set: {self.icons: power_of(self.pilot)}}}]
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
  subline: {extends: banner, vars: {pilot: 0}, look: {size: 16, color: colour_of(self.pilot) if self.pilot else white}}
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
