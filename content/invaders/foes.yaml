# What joins the swarm as the waves go on: pillbugs in wave 2, mosquitoes in 3 and spiders in 4.
entities:
  # While it is curled up, it sends sparks back.
  pillbug:
    extends: bug
    vars: {points: 40, dust: coral}
    look: {sprite: pillbug}
    states:
      crawling:
        rules:
          - {on: after 3, do: {state: curled}}
      curled:
        look: {sprite: curled_pillbug}
        rules:
          - {on: enter, do: [{set: {self.hurt_at: time() + 1000}}, {sound: curl}]}
          - {on: exit, do: {set: {self.hurt_at: -1000}}}
          - {on: touch spark, do: [{spawn: {type: ricochet, at: [other.x, self.y + 24]}}, {sound: ricochet}]}
          - {on: after 2, do: {state: crawling}}
  ricochet:
    extends: bomb
    look: {sprite: null, color: "#ff8850", glow: 6}
    velocity: [0, 340]

  pest:
    abstract: true
    extends: flinching
    vars: {points: 0}
    look: {layer: 4}
    rules:
      - name: reward
        on: destroy
        if: self.health <= 0
        do:
          - add: {game.score: self.points}
          - spawn: {type: floating_score, vars: {points: self.points}}
          - particles: dust
          - sound: squish

  # It dives at the lantern, and toadstools are no shelter from it.
  mosquito:
    extends: pest
    tags: [bomb]
    vars: {points: 80}
    shape: {circle: 11}
    look: {sprite: mosquito, turn: heading, angle: -90, glow: 3}
    velocity: [0, 110]
    steering: {home: lantern, home_rate: 60, accelerate: 70, duration: 1.9}
    edges: destroy
    rules:
      - {on: spawn, do: {sound: whine}}

  # It hangs over the lantern and drops webs, until it is shot or has had enough.
  spider:
    extends: pest
    vars: {max_health: 3, points: 200}
    shape: {box: [36, 24]}
    look: {sprite: spider}
    rules:
      - on: spawn
        do:
          - spawn: {type: thread, at: [self.x, self.y - 210]}
          - sound: skitter
          - tween: {self.y: 370, time: 2, ease: out}
          - each: range(3)
            do:
              - wait: 2.5
              - if: first(lantern)
                then: [{spawn: {type: web, velocity: [first(lantern).x - self.x, 178]}}, {sound: spit}]
          - tween: {self.y: -20, time: 1.5, ease: in}
          - wait: 1.5
          - destroy: self
  thread:
    shape: {box: [1, 400]}
    look: {color: "#b8b0d8", layer: 3}
    attach: {}
  # It lies where it lands, and the lantern wades through it.
  web:
    extends: expiring
    vars: {lasts: 6, warning: 1}
    shape: {box: [48, 26]}
    look: {sprite: web, layer: 4}
    rules:
      - {on: after 1, do: {set: {self.velocity: [0, 0]}}}

rules:
  - name: mosquitoes
    on: every max(3.5, 8.5 - game.wave / 2)
    if: game.wave >= 3 and first(bug) and first(lantern)
    do: {spawn: {type: mosquito, at: ["random(100, 700)", -10]}}
  - name: spiders
    on: every 13
    if: game.wave >= 4 and first(bug) and first(lantern)
    do: {spawn: {type: spider, at: ["clamp(first(lantern).x + choice([-110, 110]), 40, 760)", -20]}}
