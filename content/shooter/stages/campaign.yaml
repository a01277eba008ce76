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
      - {type: fighter, at: [start_x(1), 520]}
      - {type: score_label, at: [10, 16]}
      - {type: best_label, at: [200 if is_duo() else 390, 16]}
      - {type: spare_ships, at: [8, 586]}
      - {type: spare_bombs, at: "[9, 568] if is_duo() else [350, 586]"}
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
      - name: second_pilot
        on: start
        if: is_duo()
        do:
          - if: game.lives <= 0
            then: {destroy: all(fighter)}
          - if: game.lives2 > 0
            then: {spawn: {type: wingman, at: [start_x(2), 520]}}
          - spawn: {type: score_label2, at: [390, 16]}
          - spawn: {type: spare_ships, at: [360, 586], vars: {pilot: 2}}
          - spawn: {type: spare_bombs, at: [350, 568], vars: {pilot: 2}}
          - spawn: {type: power_slots, at: [365, 32]}
          - spawn: {type: power_pips, at: [340, 32], vars: {pilot: 2}}
          - spawn: {type: grounded_label, at: [10, 586]}
          - spawn: {type: grounded_label, at: [390, 586], vars: {pilot: 2}}
      - name: respawn
        on: signal shot_down
        do:
          - let: {pilot: seat_of(other)}
          - set_lives: {pilot: pilot, to: lives_of(pilot) - 1}
          - set_power: {pilot: pilot, to: "max(1, power_of(pilot) - 1)"}
          - set_chain: {pilot: pilot, to: 0}
          - wait: 1.4
          - cases:
              - if: lives_of(pilot) > 0
                then:
                  - set_bombs: {pilot: pilot, to: "max(bombs_of(pilot), 2)"}
                  - spawn: {type: wingman if pilot == 2 else fighter, at: [start_x(pilot), 550]}
                  - spawn: {type: power_capsule, at: [start_x(pilot), 240]}
              - if: not survivors()
                then: {end: lost}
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
          - if: survivors()
            then:
              - music: fanfare
              - spawn: {type: headline, at: [200, 230], vars: {text: "'STAGE CLEAR'", seconds: 4}}
              - each: survivors()
                do:
                  - let: {bonus: lives_of(it) * 3000 + bombs_of(it) * 1000}
                  - award: {pilot: it, points: bonus}
                  - spawn:
                      type: subline
                      at: [200, 246 + 28 * it]
                      vars: {text: "(text(it) + 'P ' if is_duo() else '') + 'BONUS ' + text(bonus)", seconds: 4, pilot: it}
              - wait: 5.2
              - if: level.is_last
                then: {end: won}
                else: {level: next}
