format: 1
title: Pond Hopper
description: Run, jump and stomp through ten courses to bring a frog home.
order: 8
size: [800, 480]
soundtrack: stroll

controls:
  left: Run left
  right: Run right
  down: Drop (with jump)
  fire: {label: Jump, keys: [space, w, z], keys2: up}
mouse_steers: frog

vars: {score: 0, high_score: 0, lives: 4, coins: 0, first_course: 0, course: 0}
scores:
  detail: "COURSE {game.first_course}-{game.course}"
  ranked: {levels: "[course_level(n) for n in range(1, 11)]"}
progress: {lives: lives, ghost: frog}

functions:
  course_level(number): "'meadow' if number == 1 else 'course_' + text(number)"

entities:
  frog:
    extends: collector
    tags: [watched]
    shape: {box: [22, 26]}
    look: {sprite: frog, layer: 5}
    gravity: 1700
    walker: {speed: 220, acceleration: 1900, air_control: 0.8, jump: 112, animate: true}
    edges: {left: stop, right: stop}
    actions:
      rebound(height): {jump: height}
    rules:
      - on: jump
        do:
          - sound: hop
          - set: {self.look.stretch: [0.8, 1.2]}
          - tween: {self.look.stretch: [1, 1], time: 0.25}
      - on: land
        if: impact > 250
        do:
          - particles: {type: dust, at: "self.position + [0, 12]"}
          - set: {self.look.stretch: [1.25, 0.8]}
          - tween: {self.look.stretch: [1, 1], time: 0.15}
    states:
      hopping:
        rules:
          - on: touch enemy
            do:
              - if: self.y + 6 < other.y                  # from above
                then:
                  - destroy: other
                  - jump: 100 if held(fire) else 56
                else: {state: hurt}
          - {on: touch hazard, do: {state: hurt}}
          - {on: signal struck, do: {state: hurt}}
          - {on: edge bottom, do: {state: hurt}}
          - {on: touch goal, do: {state: home}}
      hurt:                                               # unseen and still, to keep the camera there
        walker: false
        gravity: 0
        look: {visible: false}
        rules:
          - on: enter
            do:
              - set: {self.velocity: [0, 0]}
              - spawn: fallen_frog
              - add: {game.lives: -1}
              - sound: ouch
              - shake: 6
          - on: after 1.3
            do:
              - if: game.lives > 0
                then:
                  - spawn: {type: frog, at: level.restart_at}
                  - destroy: self
                  - signal: restarted
                else: {end: lost}
      home:
        walker: {controls: false}
        rules:
          - on: enter
            do:
              - let: {bonus: "10 * max(0, level.par - floor(time())) + 200 * game.lives"}
              - add: {game.score: bonus}
              - spawn: {type: banner, at: [400, 160], vars: {text: "'BONUS ' + text(bonus)", seconds: 2.6}}
              - music: fanfare
          - on: every 0.6
            do:
              - jump: 44
              - particles: {type: confetti, at: "self.position - [0, 90]"}
          - {on: after 3, do: {level: next}}

  ground: {solid: true, shape: {box: [32, 32]}}
  plank: {surface: {one_way: true}, shape: {box: [32, 12]}}
  thorns: {tags: [hazard]}
  water:
    tags: [hazard]
    shape: {box: [32, 32]}
    rules:
      - on: touch frog
        do:
          - particles: {type: splash, at: other.position}
          - sound: splash

  # Goes to and fro between the ends of a line drawn in the map.
  shuttle:
    abstract: true
    vars: {path: [[0, 0]], seconds: 3}
    rules:
      - on: spawn
        do:
          - tween: {self.position: "self.path[-1]", time: self.seconds, ease: in_out, repeat: yoyo}
  raft:
    extends: shuttle
    shape: {box: [96, 16]}
    solid: true
    look: {sprite: raft}

  enemy:
    abstract: true
    vars: {points: 100}
    rules:
      - on: destroy
        do:
          - add: {game.score: self.points}
          - spawn: {type: floating_score, vars: {points: self.points}}
          - spawn: {type: tumbling, with: {look: {sprite: self.owner.look.sprite}}}
          - particles: dust
          - sound: stomp
  snail:
    extends: enemy
    tags: [crawler]
    shape: {box: [28, 22]}
    look: {sprite: snail, layer: 3}
    gravity: 1700
    walker: {speed: 42, controls: false, direction: -1, turn: ledges, slope: 20, step: 0, animate: true}
    edges: {bottom: destroy}
  wasp:
    extends: [enemy, shuttle]
    vars: {points: 200, seconds: 1.6}
    shape: {box: [24, 20]}
    look: {sprite: wasp, layer: 3}
  tumbling:
    look: {flip_y: true, playing: false, layer: 60}
    velocity: [40, -220]
    gravity: 1400
    edges: {bottom: destroy}
  fallen_frog:
    look: {sprite: frog, animation: hurt, layer: 60}
    velocity: [0, -520]
    gravity: 1700
    lifetime: 1.3

  coin:
    extends: collectible
    vars: {collect_sound: coin}
    shape: {circle: 12}
    rules:
      - on: touch collector
        do:
          - add: {game.coins: 1, game.score: 50}
          - particles: twinkle
          - if: game.coins % 40 == 0
            then: [{add: {game.lives: 1}}, {sound: extra_life}]

  checkpoint:
    shape: {box: [16, 640]}                               # too tall to jump over
    look: {sprite: flag, animation: furled}
    states:
      waiting:
        rules:
          - on: touch frog
            do:
              - set: {level.restart_at: "self.position - [0, 14]"}
              - particles: {type: confetti, at: "self.position - [0, 56]"}
              - sound: power_up
              - state: reached
      reached:
        look: {animation: flying}
  goal:
    shape: {box: [16, 640]}
    look: {sprite: house}

levels:
  course:
    abstract: true
    vars:
      restart_at: [0, 0]
      keys: 0
      light: 0                                            # seconds of it left
      # A course's file may set these.
      par: 100
      course: 0
      title: "''"
      hint: "''"
      scenery: hills
      tune: stroll
      columns: 25
      rows: 15
    field: [0, 0, "32 * max(25, level.columns)", "32 * max(15, level.rows)"]
    background: level.scenery
    music: level.tune
    camera: {follow: watched, dead_zone: [48, 64], lag: 0.12, offset: [70, -40]}
    place:
      - {type: score, at: [16, 22]}
      - {type: coins, at: [400, 22]}
      - {type: clock, at: [784, 22]}
      - {type: lives, at: [16, 48]}
      - {type: course_number, at: [784, 48]}
    rules:
      - {on: start, do: {set: {level.restart_at: first(frog).position}}}
      - on: start
        do:
          - set: {game.course: level.course}
          - {if: game.first_course == 0, then: {set: {game.first_course: level.course}}}
          - build_land: {}
          - {if: count(key), then: {spawn: {type: keyring, at: [16, 72]}}}
          - {if: count(firefly), then: {spawn: darkness}}
          - {if: "level.title != ''", then: {spawn: {type: name_card, at: [400, 104]}}}
  meadow:
    file: maps/meadow.tmx
    vars: {course: 1, title: "'The Meadow'", hint: "'Hold a jump to go higher.'"}
  course_2: {file: courses/2.txt}
  course_3: {file: courses/3.txt}
  course_4: {file: courses/4.txt}
  course_5: {file: courses/5.txt}
  course_6: {file: courses/6.txt}
  course_7: {file: courses/7.txt}
  course_8: {file: courses/8.txt}
  course_9: {file: courses/9.txt}
  course_10: {file: courses/10.txt}
