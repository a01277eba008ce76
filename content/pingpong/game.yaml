format: 1
title: Ping-Pong
size: [400, 400]
vars: {score: 0, score2: 0}

entities:
  ball:
    shape: {circle: 12.5}
    look: {color: white}
    velocity: [150, 150]
    edges: bounce

  paddle:
    shape: {box: [8, 56]}
    look: {color: white}
    solid: true
    move: {axis: y, speed: 320, pointer: true}
    edges: stop

  computer:
    extends: paddle
    move: null
    rules:
      - on: tick
        if: first(ball)
        do: {set: {self.vy: "clamp((first(ball).y - self.y) * 10, -150, 150)"}}

  match_ball:
    extends: ball
    shape: {circle: 5}
    velocity: [-200, 60]
    bounce: {keep_speed: true}
    edges: {left: destroy, right: destroy, top: bounce, bottom: bounce}
    rules:
      - on: touch paddle
        if: abs(normal.x) > 0.5
        do:
          - set: {self.heading: "90 - sign(normal.x) * (90 - 55 * clamp((self.y - other.y) / 28, -1, 1))"}
          - add: {self.speed: 12}
          - sound: blip
      - {on: edge right, do: {add: {game.score: 1}}}
      - {on: edge left, do: {add: {game.score2: 1}}}

  marble:
    shape: {circle: 6}
    look: {color: gold, shaded: true}
    gravity: 500
    body: {}
    edges: bounce

levels:
  solo:
    place:
      - {type: ball, at: [100, 200]}
  match:
    place:
      - {type: paddle, at: [20, 200]}
      - {type: computer, at: [380, 200]}
    rules:
      - {on: when count(ball) == 0, do: [wait: 1, spawn: match_ball]}
      - {on: when game.score == 11, do: {end: won}}
      - {on: when game.score2 == 11, do: {end: lost}}
  crowd:
    place:
      - {type: paddle, at: [200, 340], with: {move: {axis: both}}}
    rules:
      - on: start
        do:
          each: range(300)
          do: {spawn: {type: marble, at: "[20 + it % 25 * 15 + random(-1, 1), 20 + it // 25 * 15]"}}

bot:
  level: match
  self: paddle
  pointer: "first(ball).position if first(ball) else [200, 200]"
