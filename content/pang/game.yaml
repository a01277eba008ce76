format: 1
title: Pang
order: 1
description: Split every ball with your harpoon, on 50 stages around the world.
size: [628, 460]
field: [10, 10, 608, 368]

controls:
  left: Walk left
  right: Walk right
  up: Climb up
  down: Climb down
  fire: Shoot
mouse_steers: player

vars:
  score: 0
  score2: 0
  high_score: 0
  difficulty: 4               # from 1 to 7
  lives: "[8, 6, 5, 4, 3, 3, 2][game.difficulty - 1]"
  lives2: game.lives
  players: 0                  # 0 is one, or as many as a stage file of your own places
  stage: 1
  began: 0                    # the stage that the run began in
  wave: 1                     # of `endless`
  hinted: "''"                # the last level that showed its hints
  wants_endless: false        # the choice on the title screen
  reached: 1                  # where the stage select starts after a run
  scenery: randint(0, 24)     # the background; each cleared stage moves it on
  life_scores: [20000, 50000, 100000, 200000, 350000, 500000, 750000]

functions:
  stage_level(number): "'stage_' + text(number)"
  is_endless(): level_name() == endless
  difficulty_name(number): "['STROLL', 'EASY', 'BREEZY', 'NORMAL', 'TOUGH', 'FIERCE', 'PANIC'][number - 1]"
  table(): >-
    ('ENDLESS ' if is_endless() else '') + difficulty_name(game.difficulty)
    + (' 2P' if game.players == 2 else '')
  journey(): >-
    'WAVE ' + text(game.wave) if is_endless()
    else 'STAGE ' + text(game.began) + '→' + text(game.stage) if game.began else 'EXTRA'

scores:
  table: "{table()}"
  final_table: "{table()}"    # a second player may have joined
  detail: "{journey()}"
  ranked:
    levels: "concat(['stage_' + text(n) for n in range(1, 51)], ['endless'])"
    vars: {difficulty: "range(1, 8)", players: [0, 1, 2]}
  free: [reached, scenery, wants_endless]
progress: {lives: [lives, lives2], keep: [players, wave, scenery], daily: endless}

# It keeps just ahead of the nearest ball, and steps away from one that is coming down on it.
bot:
  level: stage_7
  self: player
  let:
    prey: nearest(ball)
    threat: >-
      nearest([b for b in all(ball)
        if abs(b.x + b.vx * 0.25 - self.x) < b.width / 2 + 40
        and b.y + b.width / 2 + max(0, b.vy * 0.45 + 50) > self.y - 36])
    prize: nearest([i for i in all(item) if abs(i.y - self.y) < 40])
    goal: >-
      self.x + 50 * sign(self.x - threat.x) if threat
      else prize.x if prize
      else prey.x + sign(prey.vx) * (prey.width / 2 + 44) if prey
      else self.x
  hold:
    left: goal < self.x - 6
    right: goal > self.x + 6
    fire: >-
      any([b for b in all(ball)
        if abs(b.x + b.vx * clamp((self.y - b.y) / 600, 0, 0.5) - self.x) < b.width / 2 + 18])
