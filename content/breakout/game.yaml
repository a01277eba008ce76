format: 1
title: Breakout
order: 4
description: Smash through thirty rounds of bricks, bombs and power-ups.
size: [800, 600]
seats: 1
controls:
  left: Move left
  right: Move right
  fire: Serve, shoot
vars:
  score: 0
  high_score: 0
  difficulty: 1       # 0 is easy, 1 normal, 2 hard
  lives: 3
  round: 0            # the arcade round reached
  next_life: 25000    # the score that gives the next extra life

scores:
  table: "{'CLASSIC' if level_name() == classic else ['EASY', 'NORMAL', 'HARD'][game.difficulty]}"
  detail: "{'ROUND ' + text(game.round) if game.round else ''}"
  ranked:
    levels: "concat([classic], ['round_' + text(n) for n in range(1, 31)])"
    vars: {difficulty: [0, 1, 2]}
progress: {lives: lives, daily: round_1}

# This file is the classic game. The arcade rounds, in the other files, extend its three types.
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
    music: silence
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

bot:
  level: round_3
  self: paddle
  let:
    falling: "[b for b in all(ball) if b.vy > 0 and b.y < self.y]"
    soonest: "min([(self.y - b.y) / b.vy for b in falling]) if falling else 99"
    chased: "first([b for b in falling if (self.y - b.y) / b.vy <= soonest] or all(ball))"
    ahead: "chased.x + chased.vx * (max(0, soonest - 16 / chased.vy) if falling else 0) if chased else 400"
    margin: 407 - level.half_width if count(arcade_paddle) else 10
    span: 800 - 2 * margin
    landing: margin + span - abs((ahead - margin) % (2 * span) - span)
    target: "nearest(block, [landing + 300 * sin(time() * 23), self.y])"
    lean: "(direction([landing, self.y], target) + 90) / 60 if target else 0"
    wanted: "clamp(lean + 0.12 * sin(time() * 61), -0.85, 0.85)"
    prize: nearest([each for each in all(capsule) if not is_a(each, bad_capsule)])
    has_time: prize and prize.y > 380 and (self.y - prize.y) / prize.vy + 0.4 < soonest
  hold:
    fire: time() % 1 < 0.9
  pointer: "[prize.x if has_time else landing - wanted * self.shape.box.x / 2, self.y]"
