# Text and gauges over the game. See docs/library.md.
entities:
  hud_label:
    abstract: true
    look: {color: white, size: 16, shadow: black, layer: 200, fixed: true}

  hud_score:
    abstract: true
    extends: hud_label
    look: {text: "SCORE {game.score:06}", align: left}

  hud_bar:
    abstract: true
    vars: {fill: 1, width: 100, height: 8, drawn: -1000}
    shape: {box: [self.width, self.height]}
    look: {color: limegreen, layer: 200, fixed: true}
    rules:
      - name: measure
        on: tick
        do: []
      - name: resize
        on: tick
        if: self.fill != self.drawn
        do:
          - let: {length: "round(self.width * clamp(self.fill, 0, 1))"}
          - set:
              self.drawn: self.fill
              self.shape.box: ["max(1, length)", self.height]
              self.look.offset: [(length - self.width) / 2, 0]
              self.look.visible: length > 0

  hud_icons:
    abstract: true
    vars: {icons: 3, most: 10, cell: [16, 16], drawn: -1000}
    shape: {box: self.cell}
    look: {fit: tile_x, layer: 200, fixed: true}
    rules:
      - name: measure
        on: tick
        do: []
      - name: resize
        on: tick
        if: self.icons != self.drawn
        do:
          - let: {length: "self.cell.x * clamp(floor(self.icons), 0, self.most)"}
          - set:
              self.drawn: self.icons
              self.shape.box: ["max(1, length)", self.cell.y]
              self.look.offset: [length / 2, 0]
              self.look.visible: length > 0

  banner:
    vars: {text: "''", seconds: 2}
    lifetime: self.seconds
    look: {text: "{self.text}", size: 32, outline: black, layer: 210, fixed: true, alpha: 0}
    rules:
      - name: fade
        on: tick
        do:
          - let: {shown: "clamp(min(self.seconds - self.lifetime, self.lifetime) * 6, 0, 1)"}
          - set: {self.look.alpha: shown, self.look.stretch: [1, 0.25 + 0.75 * shown]}

  floating_text:
    vars: {text: "''"}
    velocity: [0, -40]
    lifetime: 0.8
    look: {text: "{self.text}", size: 8, outline: black, layer: 150}
    rules:
      - name: fade
        on: every 0.1
        do: {set: {self.look.alpha: "min(1, self.lifetime * 3)"}}

  floating_score:
    extends: floating_text
    vars: {points: 0}
    look: {text: "{self.points}", color: gold}
