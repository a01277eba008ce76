# The last boss. Its character is in the middle of the last screen of a course, just over the ground.
entities:
  heron:
    vars: {health: 6, full_health: 6, middle: 0, ground_y: 0, feints: 0}
    shape: {box: [64, 44]}
    look: {sprite: heron, animation: flying, layer: 4}
    functions:
      phase(): 3 - floor((self.health - 1) * 3 / self.full_health)
      perch_y(): self.ground_y - 250
      frog_x(): clamp(first(frog).x, self.middle - 340, self.middle + 340)
    actions:
      fly_to(place, seconds):
        - set: {self.look.flip_x: place.x > self.x}
        - tween: {self.position: place, time: seconds, ease: in_out}
    rules:
      - on: spawn
        do:
          - set: {self.middle: self.x, self.ground_y: self.y + 16}
          - set: {self.y: -120}
      - on: signal restarted
        if: self.state != away and self.health > 0
        do: [{destroy: all(heron_shot)}, {state: climbing}]
    states:
      away:
        rules:
          - on: when first(frog).x > self.middle - 290
            do:
              - spawn: {type: arena_wall, at: [self.middle - 416, self.ground_y - 240]}
              - spawn: {type: far_side, at: [self.middle + 480, self.ground_y]}
              - spawn: {type: heron_name, at: [400, 428]}
              - spawn: {type: heron_health, at: [400, 450]}
              - music: duel
              - sound: squawk
              - state: climbing
      climbing:
        rules:
          - on: enter
            do:
              - set: {self.feints: "1 if phase() == 3 else 0"}
              - fly_to: {place: [self.middle, perch_y()], seconds: 1.2}
          - on: after 1.6
            do:
              cases:
                - {if: phase() == 1, then: {state: stalking}}
                - {if: phase() == 2, then: {state: circling}}
                - {else: {state: moulting}}

      # Every phase ends in a dive, which leaves it stuck by the beak.
      stalking:
        rules:
          - {on: every 0.4, do: {fly_to: {place: [frog_x(), perch_y()], seconds: 0.4}}}
          - {on: after 2, do: {state: aiming}}
      aiming:
        look: {animation: diving, highlight: 0.5, highlight_color: red}
        rules:
          - on: enter
            do:
              - tween: {self.position: [self.x, perch_y() - 30], time: 0.7, ease: out}
              - spawn: {type: dive_mark, at: [self.x, self.ground_y - 20]}
              - sound: squawk
          - {on: after 0.75, do: {state: diving}}
      diving:
        look: {animation: diving}
        rules:
          - {on: enter, do: {tween: {self.position: [self.x, self.ground_y - 22], time: 0.35, ease: in}}}
          - {on: touch frog, do: {signal: {name: struck, to: other}}}
          - on: after 0.35
            do:
              - shake: 8
              - sound: thud
              - particles: {type: rubble, at: [self.x, self.ground_y], count: 24, speed: 260}
              - if: phase() > 1
                then: {volley: {type: ripple, at: [self.x, self.ground_y - 10], count: 2, angle: 90, spread: 360}}
              - if: self.feints > 0
                then: [{add: {self.feints: -1}}, {state: stalking}]
                else: {state: stuck}
      stuck:
        look: {animation: stuck}
        rules:
          - on: touching frog
            if: other.state == hopping and other.vy > 0 and other.y < self.y - 8
            do:
              - other.rebound: 120
              - add: {self.health: -1, game.score: 500}
              - spawn: {type: floating_score, vars: {points: 500}}
              - particles: down
              - sound: stomp
              - sound: squawk
              - state: reeling if self.health > 0 else beaten
          - {on: after 2.6, do: {state: escaping}}
      escaping:
        rules: [{on: after 0.1, do: {state: climbing}}]
      reeling:
        look: {animation: stuck, blink: 0.1}
        rules: [{on: after 0.6, do: {state: climbing}}]

      # The second phase: it skims the ground from the side that is further from the frog.
      circling:
        rules:
          - on: enter
            do:
              - let: {side: "1 if first(frog).x < self.middle else -1"}
              - fly_to: {place: [self.middle + 350 * side, self.ground_y - 26], seconds: 1.1}
          - {on: after 1.1, do: [{set: {self.look.flip_x: self.x < self.middle}}, {sound: squawk}]}
          - {on: after 1.8, do: {state: skimming}}
      skimming:
        shape: {box: [64, 28]}
        look: {animation: gliding}
        rules:
          - {on: enter, do: {tween: {self.x: 2 * self.middle - self.x, time: 1.9}}}
          - {on: touch frog, do: {signal: {name: struck, to: other}}}
          - {on: after 1.9, do: {state: stalking}}

      # The third: fans of quills, and then two dives.
      moulting:
        look: {highlight: 0.3, highlight_color: red}
        rules:
          - on: every 0.9
            do: [{volley: {type: quill, aim: frog, count: 3, spread: 105}}, {sound: shoot}]
          - {on: after 3.4, do: {state: stalking}}

      beaten:
        look: {animation: stuck, blink: 0.1}
        rules:
          - on: enter
            do:
              - destroy: all(heron_shot)
              - add: {game.score: 5000}
              - music: silence
              - flash: white
              - shake: {strength: 10, time: 1}
          - {on: every 0.2, do: [{particles: down}, {sound: hit}]}
          - {on: after 1.4, do: {state: fleeing}}
      fleeing:
        rules:
          - {on: enter, do: {fly_to: {place: [self.middle + 500, -120], seconds: 1.6}}}
          - on: after 1.6
            do:
              - let: {home_x: "self.middle + (260 if first(frog).x < self.middle else -260)"}
              - spawn: {type: goal, at: [home_x, self.ground_y]}
              - particles: {type: confetti, at: [home_x, self.ground_y - 60], count: 120}
              - sound: win
              - destroy: concat(all(heron_name), all(heron_health), [self])

  heron_shot: {abstract: true, tags: [hazard], lifetime: 4}
  ripple:
    extends: heron_shot
    shape: {box: [20, 18]}
    velocity: [210, 0]
    look: {sprite: ripple, layer: 6}
    rules: [{on: spawn, do: {set: {self.look.flip_x: self.vx < 0}}}]
  quill:
    extends: heron_shot
    shape: {circle: 5}
    velocity: [200, 0]
    look: {sprite: quill, turn: heading, layer: 6}
    rules: [{on: touch ground, do: {destroy: self}}]
  dive_mark:
    lifetime: 1.1
    look: {text: "▼", size: 24, color: tomato, outline: "#22203a", blink: 0.15, layer: 4}
  arena_wall: {shape: {box: [32, 960]}, solid: true}
  far_side: {tags: [watched]}                             # it draws the camera to the end of the course
  heron_name:
    extends: hud_label
    look: {text: OLD GREY}
  heron_health:
    extends: hud_bar
    vars: {width: 240, height: 10}
    look: {color: tomato, outline: "#22203a"}
    rules:
      - {name: measure, on: tick, do: {set: {self.fill: first(heron).health / first(heron).full_health}}}
