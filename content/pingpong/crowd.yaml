# Hundreds of rigid balls, a paddle to stir them, and a hoop to toss them through.
entities:
  marble:
    extends: ball
    vars: {paint: white}
    shape: {circle: "choice([5, 6, 6, 7])"}
    look: {color: self.paint, shaded: true}
    velocity: [0, 0]
    gravity: 420
    body: {elasticity: 0.55, friction: 0.15}

  stirrer:
    extends: paddle
    vars: {ready_at: 0}
    shape: {box: [72, 12]}
    look: {color: white, gradient: "#8090b8", rounded: 4, glow: 5, layer: 5}
    move: {speed: 320, pointer: true}
    rules:
      - on: tick
        do: {set: {self.move.speed: 600 if pointer() else 320}}
      - on: press fire
        if: time() >= self.ready_at
        do:
          - set: {self.ready_at: time() + 0.4}
          - each: "[m for m in all(marble) if distance(m, self) < 90]"
            do:
              add: {it.velocity: "vector(260, direction(self, it)) + [0, -340]"}
          - particles: {shape: ring, count: 1, speed: 0, size: 20, end_size: 180, vary: 0, life: 0.3}
          - shake: 3
          - sound: thump

  peg:
    shape: {circle: 9}
    look: {color: "#8878c0", shaded: true}
    solid: true

  hoop:
    shape: {circle: 16}
    look: {color: "#70ffd0", hollow: true, outline_width: 3, glow: 8, pulse: 1.5, pulse_alpha: 0.3}
    velocity: [45, 0]
    edges: bounce
    rules:
      - on: touch marble
        if: other.vy < -60 and level.is_on
        do:
          - add: {game.score: 1}
          - particles: {count: 10, size: 3, speed: 120, life: 0.4, color: [white, other.paint]}
          - sound: pour

  crowd_score:
    extends: hud_label
    look: {text: "HOOPS {game.score}", align: left}
  crowd_hint:
    extends: hud_label
    look: {text: "{count(marble)} BALLS\n{keys(fire)} TO BLAST", size: 8, font: small, align: right, color: "#b8a8e8"}
  crowd_clock:
    extends: hud_label
    look: {text: "{level.seconds // 60}:{level.seconds % 60:02}", size: 24, color: "#70ffd0"}
    rules:
      - on: signal second_gone
        if: level.seconds <= 10
        do: [{set: {self.look.color: tomato}}, {swell: self}, {sound: clock}]

levels:
  crowd:
    background: toybox
    music: toybox
    vars: {seconds: 60, is_on: false}
    place:
      - {type: stirrer, at: [200, 340]}
      - {type: hoop, at: [200, 100]}
      - {type: peg, at: [80, 200]}
      - {type: peg, at: [200, 200]}
      - {type: peg, at: [320, 200]}
      - {type: crowd_score, at: [10, 18]}
      - {type: crowd_clock, at: [222, 18]}
      - {type: crowd_hint, at: [390, 18]}
    rules:
      # Nothing counts until the balls have poured in.
      - name: clock
        on: start
        do:
          - set: {game.is_crowd: true}
          - wait: 1
          - each: [3, 2, 1]
            do:
              - spawn: {type: banner, at: [200, 150], vars: {text: text(it), seconds: 0.8}}
              - sound: clock
              - wait: 1
          - spawn: {type: banner, at: [200, 150], vars: {text: "'GO!'", seconds: 0.8}}
          - sound: match_point
          - set: {level.is_on: true}
          - while: level.seconds > 0
            do: [{wait: 1}, {add: {level.seconds: -1}}, {signal: second_gone}]
          - set: {level.is_on: false}
          - sound: buzzer
          - wait: 1
          - end: won
      - on: start
        do:
          each: range(360)
          do:
            spawn:
              type: marble
              at: [16 + it % 24 * 16, 8 + it // 24 * 15 + 45 * (it >= 288)]
              velocity: ["random(-40, 40)", 0]
              vars:
                paint: "['#ff5050', '#ff9830', '#ffe840', '#58e060', '#40c0ff', '#c078ff'][it % 24 // 4]"
