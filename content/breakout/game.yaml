format: 1
title: Breakout
size: [800, 600]
vars: {score: 0}

entities:
  paddle:
    shape: {box: [100, 15]}
    look: {color: "#c80000"}
    solid: true
    move: {axis: x, speed: 600, pointer: true}
    edges: stop

  ball:
    shape: {circle: 10}
    look: {color: "#c8c8c8"}
    velocity: [300, -300]
    bounce: {keep_speed: true, min_angle: 15}
    edges: {left: bounce, right: bounce, top: bounce, bottom: destroy}
    rules:
      - name: aim
        on: touch paddle
        if: normal.y < 0
        do:
          - set:
              self.heading: -90 + 60 * clamp((self.x - other.x) / 50, -1, 1)
      - {on: touch paddle, do: {sound: paddle}}
      - {on: edge, if: self.y < 600, do: {sound: wall}}
      - name: miss
        on: destroy
        do:
          - sound: death
          - end: lost

  block:
    shape: {box: [96, 23]}
    look: {color: "#cd9100"}
    solid: true
    rules:
      - name: struck
        on: touch ball
        do:
          - add: {game.score: 10, other.speed: 4}
          - sound: block
          - destroy: self

  score_label:
    look: {text: "Score {game.score}"}

levels:
  classic:
    place:
      - {type: paddle, at: [450, 557.5]}
      - {type: ball, at: [400, 300]}
      - {type: score_label, at: [400, 20]}
    map:
      origin: [0, 49]
      cell: [100, 25]
      legend: {"#": block}
      rows: |
        ########
        ########
        ########
        ########
    rules:
      - on: when count(block) == 0
        do:
          - sound: win
          - end: won

sounds:
  wall: {wave: triangle, pitch: A4, length: 0.06}
  paddle: {pitch: A3, slide: 5, length: 0.09}
  block: {pitch: E5, duty: 0.25, length: 0.09}
  death: {wave: saw, pitch: A3, slide: -24, length: 0.7}
  win: {notes: C5 E5 G5 C6 . G5 C6 - -, length: 0.9}

bot:
  self: paddle
  let:
    chased: nearest(ball)
  pointer: "[chased.x + 35 * sin(time() * 47), self.y] if chased else self.position"
