entities:
  edible:
    abstract: true
    shape: {circle: 0.4 * level.cell}
    look: {sprite: level.art, layer: 8, pulse: 0.9, pulse_alpha: 0, pulse_scale: 0.12}
    rules:
      - on: spawn
        do: {particles: ripple}

  food:
    extends: edible
    vars: {sort: level.eaten % 5}
    look: {animation: "[apple, orange, pear, plum, strawberry][self.sort]"}
    rules:
      - name: take_fright
        on: every 0.1
        do:
          - let:
              calm: "[apple, orange, pear, plum, strawberry]"
              scared: "[scared_apple, scared_orange, scared_pear, scared_plum, scared_strawberry]"
              hunter: nearest(head)
          - set: {self.look.animation: "(scared if hunter and distance(self, hunter) < 5 * level.cell else calm)[self.sort]"}
      - on: destroy
        do:
          particles:
            type: juice
            color: "['#ff4545', '#ffa028', '#f5e84e', '#c583ff', '#ff5a78'][self.sort]"

  # The sooner it is caught, the more it is worth.
  star:
    extends: [edible, expiring]
    vars: {lasts: 6}
    look: {animation: star, pulse: 0.5}
    trail: {type: sparkles, count: 1, speed: 45, every: 0.1}
    rules:
      - on: spawn
        do: {sound: chime}

  wall:
    shape: {box: [24, 24]}
    look: {sprite: stone, tint: level.stone, layer: 5}

  # Marks a classic board that is smaller than the lawn.
  pen:
    shape: {box: [16 * game.columns + 8, 16 * game.rows + 8]}
    look: {color: "#d19a56", hollow: true, outline_width: 4, rounded: 4}

particles:
  juice: {count: 14, shape: circle, size: 7, end_size: 2, speed: 170, drag: 4, life: 0.5}
  scales: {count: 8, shape: circle, size: 9, end_size: 2, speed: 130, drag: 3, life: 0.5}
  ripple: {shape: ring, count: 1, speed: 0, size: 8, end_size: 64, vary: 0, life: 0.4}
  sparkles: {count: 24, color: [white, gold, orange], size: 5, end_size: 1, speed: 190, drag: 2, life: 0.7}
  dizzy_stars: {count: 16, color: [white, gold], shape: circle, size: 7, end_size: 2, speed: 220, drag: 4}
  confetti:
    count: 40
    color: ["#ff4545", "#ffd93a", "#62d23c", "#5ad0ff", "#c583ff"]
    mix: true
    size: 7
    speed: 420
    angle: -90
    spread: 110
    gravity: 520
    drag: 1
    life: 1.6
    layer: 205
