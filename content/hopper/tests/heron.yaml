format: 1
defaults:
  level: course_10
  steps:
    - let: {boss: first(heron)}
    - do: {set: {first(frog).position: [boss.middle - 330, 370]}}
    - {hold: right, until: boss.state == climbing, ticks: 30}
scenarios:
  its dive hurts a frog that stands still, which starts again in the arena:
    steps:
      - {until: game.lives == 3, ticks: 300, shows: OLD GREY}
      - {until: first(frog).state == hopping, ticks: 90}
      - expect:
          - first(frog).x > first(arena_wall).x
          - boss.state == climbing

  a stomp counts while it is stuck:
    steps:
      - self: boss
        do: [{tween: {self.position: [self.middle, 362], time: 0}}, {state: stuck}]
      - do: {set: {first(frog).position: [boss.middle, 300]}}
      - {until: boss.health == 5, ticks: 30, always: game.lives == 4}

  after two stomps it skims the ground:
    steps:
      - do: {set: {boss.health: 4}}
      - {until: boss.state == skimming, ticks: 220}

  after four it throws quills:
    steps:
      - do: {set: {boss.health: 2}}
      - {until: count(quill) == 3, ticks: 170}
