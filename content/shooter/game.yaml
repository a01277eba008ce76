format: 1
title: Shooter
order: 2
description: Fly through three skies of waves and bosses, into a bloom of 5,000 bullets.
size: [400, 600]
seats: 2 if game.players > 1 else 1

vars:
  players: 1
  score: 0
  high_score: 0
  difficulty: normal
  first_stage: 1
  lives: 3
  bombs: 3
  power: 1     # of the weapon, from 1 to 5
  chain: 0     # medals caught since one was missed
  score2: 0
  lives2: game.lives
  bombs2: game.bombs
  power2: game.power
  chain2: 0
names: [easy, hard]

controls:
  left: Left
  right: Right
  up: Up
  down: Down
  fire: {label: Fire, keys: [space, z]}
  bomb: {label: Bomb, keys: [x, e], mouse: right, pad: [b, left_bumper]}
  focus: {label: Fly slowly, keys: left_shift, mouse: [], pad: [x, left_trigger]}

progress: {lives: [lives, lives2], daily: coast}
scores:
  table: "{level_name() if level_name() in [classic, bloom] else game.difficulty}{' 2P' if is_duo() else ''}"
  ranked:
    - {levels: [classic], vars: {players: [1, 2], difficulty: [easy, normal, hard]}}
    - {levels: [bloom], vars: {players: [1, 2]}}
    - levels: [coast, city, orbit]
      vars:
        players: [1, 2]
        difficulty: [easy, normal, hard]
        lives: [5 if game.difficulty == easy else 3]
        power: [1 if level_name() == coast else 3 if level_name() == city else 4]
  free: [first_stage]

# It rates standing still and sixteen moves by how safe each is and how near it leads to its goal.
bot:
  level: coast
  self: player
  let:
    ways: "[[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [0.7, 0.7], [-0.7, 0.7], [0.7, -0.7], [-0.7, -0.7]]"
    moves: "[ways[i] * 240 if i < 9 else ways[i - 8] * 110 for i in range(9 if level_name() == classic else 17)]"
    prize: nearest(capsule) or nearest(medal)
    prey: first(boss) or nearest([foe for foe in all(enemy) if foe.y > 0 and foe.y < self.y - 90])
    goal: >-
      [clamp(prize.x, 24, 376), clamp(prize.y + 10, 340, 560)] if prize and prize.y > 220
      else [clamp(prey.x + prey.vx * 0.4, 30, 370) if prey else 200, 500]
    gaps: clearances(hazard, moves, 0.3)
    ends: "[self.position + move * 0.1 for move in moves]"
    ratings: >-
      [min(gaps[i], 16) * 8 - distance(ends[i], goal) * 0.3
      - (200 if abs(ends[i].x - 200) > 184 or ends[i].y > 580 else 0) for i in range(len(moves))]
    top: max(ratings)
    best: first([i for i in range(len(moves)) if ratings[i] == top])
  hold:
    left: moves[best].x < 0
    right: moves[best].x > 0
    up: moves[best].y < 0
    down: moves[best].y > 0
    focus: best > 8
    fire: true
    bomb: max(gaps) < 0.5 and self.state == exposed
