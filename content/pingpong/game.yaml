format: 1
title: Ping-Pong
order: 5
description: First to 11, against the computer or a friend.
size: [400, 400]
seats: 1
controls:
  up: Move up
  down: Move down
  left: Move left (crowd)
  right: Move right (crowd)
  fire: Serve, blast
vars:
  score: 0
  high_score: 0
  score2: 0
  strength: 2   # the computer's, from 1 to 3
  is_crowd: false   # tells the screens after a run what was played

# A match has a winner, so only the crowd's hoops go into a table.
scores:
  table: HOOPS IN A MINUTE
  if: level_name() == crowd
  ranked: []    # the crowd is of rigid bodies, so a server cannot prove its scores
progress: {daily: crowd}

entities:
  ball:
    shape: {circle: 12.5}
    look: {color: white}
    velocity: [150, 150]
    edges: bounce

levels:
  solo:
    music: silence
    place:
      - {type: ball, at: [100, 200]}

# It plays with the keys alone, and sends each return to a different place.
bot:
  level: match
  self: paddle
  let:
    chased: first(match_ball)
    is_coming: chased and chased.vx < 0
    ahead: "chased.y + chased.vy * (self.x + 10 - chased.x) / chased.vx if is_coming else 228"
    landing: 383 - abs((ahead - 73) % 620 - 310)
    goal: "landing + 22 * sin(chased.speed * 7) if is_coming else 228 + 130 * sin(time() * 70) * (not chased or not chased.vx)"
  hold:
    up: goal < self.y - 3
    down: goal > self.y + 3
    left: not chased and time() % 2 < 1
    right: not chased and time() % 2 >= 1
    fire: time() % 1 > 0.8
