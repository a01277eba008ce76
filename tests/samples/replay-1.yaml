# The game of replay-1.replay. Neither file may change.
format: 1
size: [320, 240]
vars: {score: 0}
entities:
  player:
    shape: {box: [40, 8]}
    look: {color: white}
    move: {axis: x, speed: 200, pointer: true}
    rules:
      - on: press fire
        do:
          - add: {game.score: 1}
          - spawn: {type: ball, at: [self.x, "random(20, 200)"]}
  ball:
    shape: {circle: 4}
    look: {color: orange}
    velocity: [30, -60]
    lifetime: 2
levels:
  first:
    place: [{type: player, at: [160, 220]}]
  second:
    place: [{type: player, at: [60, 120]}]
