format: 1
title: Benchmark, towers that shoot at creeps on two roads
size: [800, 600]
vars: {gold: 0, kills: 0, leaks: 0, fired: 0, hits: 0}

routes:
  road: "[[i * 40, 150 + 60 * sin(i * 45)] for i in range(21)]"
  lane: "[[i * 40, 450 + 60 * sin(i * 45)] for i in range(21)]"

entities:
  creep:
    vars: {hp: 6, pace: 200, bounty: 1}
    shape: {circle: 6}
    look: lime
    route: {along: road, speed: self.pace}
    actions:
      hurt(damage):
        - add: {self.hp: -damage, game.hits: 1}
        - if: self.hp <= 0
          then: [{add: {game.gold: self.bounty, game.kills: 1}}, {destroy: self}]
      chill():
        - set: {self.route.speed: self.pace * 0.7}
        - wait: 0.5
        - set: {self.route.speed: self.pace}
    rules:
      - {on: arrive, do: [{add: {game.leaks: 1}}, {destroy: self}]}
  brute:
    extends: creep
    vars: {hp: 12, pace: 220, bounty: 3}
    look: olive
    route: {along: lane}

  tower:
    vars: {reach: 110, ammo: arrow, reload: 0.3}
    shape: {box: [18, 18]}
    look: gray
    rules:
      - on: every self.reload
        do:
          - let: {target: nearest(creep)}
          - if: target and distance(self, target) < self.reach
            then:
              - set: {self.rotation: "direction(self, target)"}
              - spawn: {type: self.ammo, vars: {target: target}}
              - add: {game.fired: 1}
  cannon: {extends: tower, vars: {ammo: shell, reload: 1}, look: black}
  frost: {extends: tower, vars: {ammo: icicle, reload: 0.5}, look: cyan}

  arrow:
    vars: {target: none}
    shape: {circle: 2}
    look: white
    actions:
      strike():
        - self.target.hurt: 2
    rules:
      - on: tick
        do:
          - cases:
              - {if: not self.target, then: {destroy: self}}
              - if: distance(self, self.target) < 10
                then: [{strike: {}}, {destroy: self}]
              - else: {set: {self.velocity: "vector(360, direction(self, self.target))"}}
  shell:
    extends: arrow
    actions:
      strike():
        - each: "[c for c in all(creep) if distance(c, self) < 30]"
          do: {it.hurt: 1}
  icicle:
    extends: arrow
    actions:
      strike():
        - self.target.chill: {}
        - self.target.hurt: 1

levels:
  valley:
    map:
      cell: [40, 60]
      legend: {t: tower, c: cannon, f: frost}
      rows: |
        ....tcf.....tcf.....
        .....t.......t......
        ..t.......t.......t.
        .tft.....tct.....tft
        .tct.....tft.....tct
        ....tcf.....tcf.....
        .....t.......t......
        ..t.......t.......t.
        .tft.....tct.....tft
        .tct.....tft.....tct
    rules:
      - {on: every 0.02, do: {spawn: {type: creep, at: [0, 150]}}}
      - {on: every 0.05, do: {spawn: {type: brute, at: [0, 450]}}}
