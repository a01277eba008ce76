format: 1
title: Benchmark, a formation that marches and fires
size: [800, 600]
vars: {count: 300, stride: 8, turning: false, turns: 0, shots: 0}

sprites:
  blob: {file: art/blob.png, size: [12, 16]}
  orb: {file: art/ball.png, size: [8, 8]}

entities:
  alien:
    vars: {reload: 2}
    look: {sprite: blob}
    rules:
      - on: signal march
        do:
          - add: {self.x: game.stride}
          - set: {self.look.frame: 1 - self.look.frame}
      - {on: signal drop, do: {add: {self.y: 4}}}
      - {on: when self.x > 770 or self.x < 30, do: {set: {game.turning: true}}}
      - on: every self.reload
        do:
          - spawn: shot
          - add: {game.shots: 1}

  shot: {shape: {box: [8, 8]}, look: {sprite: orb}, velocity: [0, 240], edges: destroy}

levels:
  sky:
    rules:
      - on: start
        do:
          - each: range(game.count)
            do:
              - spawn:
                  type: alien
                  at: [110 + it % 30 * 20, 40 + it // 30 * 22]
                  vars: {reload: 1 + it * 7 % 120 / 60}
      - on: every 0.1
        do:
          - if: game.turning
            then:
              - set: {game.turning: false, game.stride: -game.stride}
              - add: {game.turns: 1}
              - signal: drop
          - signal: march
