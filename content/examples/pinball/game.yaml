format: 1
title: Pinball
description: Light the lanes, drop the targets, and keep three balls alive.
size: [640, 720]
vars: {score: 0, ball: 1, bonus: 0, times: 1}
saved: {best: 0}
scores: {free: [saved.best]}
controls: {left: Left flipper, right: Right flipper, fire: Hold to pull the plunger}

actions:
  award(points, bonus=0):
    - add: {game.score: points, game.bonus: bonus}
    - set: {saved.best: "max(saved.best, game.score)"}
  announce(words):
    - spawn: {type: banner, at: [210, 440], vars: {text: words}, with: {look: {size: 24}}}
    - sound: power_up

entities:
  ball:
    shape: {circle: 9}
    look: {color: "#e8ecf8", shaded: true, layer: 5}
    trail: comet
    gravity: 900
    bounce: {elasticity: 0.45}
    steering: {max_speed: 1400}
    edges: {left: bounce, top: bounce, right: bounce, bottom: destroy}
    rules:
      - on: every 2                     # shakes loose a ball that balances on something
        if: self.speed < 20 and self.y < first(flipper).y - 40
        do: {add: {self.vx: "choice([-60, 60])"}}
      - {on: edge bottom, do: {signal: drained}}
  rail:
    vars: {points: [[0, 0], [24, -30]]}
    shape: {chain: self.points, thickness: 6}
    look: {color: "#38d8ff", glow: 5, layer: 2}
    solid: true
  gate:                                 # shuts the plunger's lane behind the ball
    extends: rail
    look: {color: gold}
    solid: false
    rules:
      - on: tick
        do:
          - set: {self.solid: any(self.solid or b.x < self.x - 12 for b in all(ball))}
          - set: {self.look.alpha: 1 if self.solid else 0.2}
  plunger:
    shape: {box: [24, 20]}
    look: {sprite: plunger}
    solid: true
    rules:
      - {on: press fire, do: {tween: {self.y: level.serve.y + 70, time: 0.8, ease: out}}}
      - {on: release fire, do: [{tween: {self.y: level.serve.y + 20, time: 0.05}}, {sound: thump}]}
  flipper:
    vars: {button: left, lowered: 28, raised: -28}
    shape: {polygon: [[-9, 0], [-6, -6], [0, -9], [66, -4], [70, 0], [66, 4], [0, 9], [-6, 6]]}
    look: {color: white, outline: "#ff3c8c", outline_width: 3, glow: 4, layer: 3}
    rotation: self.lowered
    solid: true
    rules:
      - on: when held(self.button)
        do: [{tween: {self.rotation: self.raised, time: 0.07}}, {sound: thump}]
      - on: when not held(self.button)
        do: {tween: {self.rotation: self.lowered, time: 0.1}}
  kicker:
    abstract: true
    solid: true
    actions:
      kick(struck, push, points):
        - add: {struck.velocity: push}
        - award: {points: points, bonus: 10}
        - set: {self.look.highlight: 1}
        - tween: {self.look.highlight: 0, time: 0.25}
        - particles: {type: sparks, at: struck.position}
        - sound: ding
  bumper:
    extends: kicker
    shape: {circle: 24}
    look: {color: "#ff3c8c", shaded: true, outline: white, outline_width: 3, glow: 12}
    rules:
      - {on: touch ball, do: {kick: {struck: other, push: normal * -340, points: 100}}}
  slingshot:
    extends: kicker
    vars: {side: 1}                     # 1 kicks to the right, and -1 to the left
    shape: {polygon: [[0, -66], [40 * self.side, 22], [0, 0]]}
    look: {color: gold, gradient: orangered, outline: white, outline_width: 2, glow: 8}
    rules:
      - on: touch ball
        if: normal.x * self.side < -0.5 # only its long face is sprung
        do: {kick: {struck: other, push: normal * -320, points: 10}}
  lane:
    vars: {lit: false}
    shape: {circle: 9}
    look: {color: "#4a4080", outline: gold, outline_width: 2, highlight_color: gold}
    actions:
      light(lit):
        - set: {self.lit: lit, self.look.highlight: 1 if lit else 0, self.look.glow: 12 * lit}
    rules:
      - {on: touch ball, do: [{light: true}, {award: {points: 200, bonus: 50}}, {sound: pickup}]}
  target:
    shape: {box: [10, 26]}
    look: {color: springgreen, rounded: 3, glow: 6}
    solid: true
    rules:
      - on: touch ball
        if: self.solid
        do:
          - set: {self.solid: false, self.look.alpha: 0.2}
          - award: {points: 500, bonus: 100}
          - sound: hit
  decal: {look: {layer: -1}}

rules:
  - on: start
    do:
      - each: level.rails
        do: {spawn: {type: rail, at: [0, 0], vars: {points: it}}}
      - spawn: {type: ball, at: level.serve}
  - on: when all_true(each.lit for each in all(lane))
    do:
      - set: {game.times: "min(game.times + 1, 5)"}
      - announce: "'BONUS ×' + text(game.times)"
      - wait: 0.5
      - {each: all(lane), do: {it.light: false}}
  - on: when not any(each.solid for each in all(target))
    do:
      - award: 5000
      - announce: "'JACKPOT 5000'"
      - wait: 1
      - {each: all(target), do: {set: {it.solid: true, it.look.alpha: 1}}}
  - on: signal drained
    do:
      - announce: "'BONUS ' + text(game.bonus * game.times)"
      - award: game.bonus * game.times
      - wait: 2
      - set: {game.bonus: 0, game.times: 1}
      - if: game.ball == 3
        then: {end: lost}
        else: [{add: {game.ball: 1}}, {spawn: {type: ball, at: level.serve}}]

bot:
  self: ball
  let:
    low: self.y > first(flipper).y - 22 and time() % 0.6 < 0.5
  hold:
    fire: self.x > first(gate).x and time() % 1.5 < 1
    left: low and 150 < self.x < 210
    right: low and 210 <= self.x < 270
