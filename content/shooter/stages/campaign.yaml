# What every stage shares. A stage adds its waves as rules on `after SECONDS`.
functions:
  by_difficulty(if_easy, if_hard): if_easy if game.difficulty == easy else if_hard if game.difficulty == hard else 1

levels:
  stage:
    abstract: true
    vars:
      heading: "''"
      caption: "''"
      pressure: 1
      guardian: albatross
      is_last: false
      # How often enemies fire.
      heat: level.pressure * by_difficulty(0.65, 1.35)
    place:
      - {type: fighter, at: [200, 520]}
      - {type: score_label, at: [10, 16]}
      - {type: best_label, at: [390, 16]}
      - {type: spare_ships, at: [8, 586]}
      - {type: spare_bombs, at: [350, 586]}
      - {type: power_slots, at: [35, 32]}
      - {type: power_pips, at: [10, 32]}
    rules:
      - name: open
        on: start
        do:
          - time_scale: {paced_shot: "by_difficulty(0.8, 1.2)"}
          - flash: {color: black, time: 0.8, alpha: 1}
          - spawn: {type: headline, at: [200, 230], vars: {text: level.heading, seconds: 2.5}}
          - spawn: {type: subline, at: [200, 270], vars: {text: level.caption, seconds: 2.5}}
      - name: respawn
        on: signal shot_down
        do:
          - set: {game.lives: game.lives - 1, game.power: "max(1, game.power - 1)", game.chain: 0}
          - wait: 1.4
          - if: game.lives <= 0
            then: {end: lost}
            else:
              - set: {game.bombs: "max(game.bombs, 2)"}
              - spawn: {type: fighter, at: [200, 550]}
              - spawn: {type: power_capsule, at: [200, 240]}
      - name: sweep
        on: signal sweep
        do:
          - let: {shots: all(foe_shot)}
          - each: range(min(len(shots), 60))
            do: {particles: {type: glitter, at: "shots[floor(it * max(1, len(shots) / 60))].position"}}
          - destroy: shots
      - name: summon
        on: signal summon_boss
        do:
          - music: silence
          - sound: siren
          - spawn: {type: alarm_band, at: [200, 260]}
          - spawn: {type: alarm, at: [200, 260]}
          - wait: 3
          - music: showdown
          - spawn: {type: level.guardian, at: [200, -100]}
      - name: clear
        on: signal boss_down
        do:
          - music: silence
          - destroy: all(foe)
          - signal: sweep
          - wait: 3.4
          - if: game.lives > 0
            then:
              - let: {bonus: game.lives * 3000 + game.bombs * 1000}
              - music: fanfare
              - add: {game.score: bonus}
              - spawn: {type: headline, at: [200, 230], vars: {text: "'STAGE CLEAR'", seconds: 4}}
              - spawn: {type: subline, at: [200, 274], vars: {text: "'BONUS ' + text(bonus)", seconds: 4}}
              - wait: 5.2
              - if: level.is_last
                then: {end: won}
                else: {level: next}
