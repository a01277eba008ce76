# What every stage does: the start, the clock, winning and losing.
names: [cleared, failed]

levels:
  stage:
    abstract: true
    seats: 2 if game.players == 2 or level.has_two else 1
    background: "'place_' + text(game.scenery % 25 + 1)"
    music: "[harbour, caravan, skyline, summit][floor(max(0, level.number - 1) / 3) % 4]"
    vars:
      number: 0               # 0 in a stage file of your own
      time: 100
      phase: playing
      hint: []                # lines of text
      has_two: false          # a player2 record has placed a second player
      pace: "[0.7, 0.8, 0.9, 1, 1.12, 1.25, 1.4][game.difficulty - 1]"
      drop_chance: "[0.24, 0.2, 0.17, 0.14, 0.12, 0.1, 0.08][game.difficulty - 1]"
      drops: >-
        concat([double_item, double_item, double_item, hook_item, hook_item, gun_item, shield_item,
          freeze_item, freeze_item, slow_item, slow_item, dynamite_item, food, food, food], types(dropped))
    rules:
      - name: begin
        on: start
        do:
          - set: {game.stage: level.number}
          - if: game.lives > 0 and count(player) == count(player2)
            then: {spawn: {type: player, at: [288, 346]}}
          - if: game.lives2 > 0 and game.players == 2 and count(player2) == 0
            then: {spawn: {type: player2, at: [340, 346]}}
          - spawn: hud
          - spawn: {type: ready_sign, at: [314, 170]}
          - each: range(len(level.hint))
            do: {spawn: {type: hint, at: [314, 28 + 22 * it], vars: {text: "level.hint[it]"}}}

      - name: pace
        on: signal pace_changed
        do:
          time_scale:
            ball: >-
              0 if count(stopper) or level.phase == failed
              else level.pace / 2 if count(slower) else level.pace

      - name: clock
        on: every 1
        if: level.phase == playing and count(stopper) == 0
        do:
          - add: {level.time: -1}
          - if: level.time == 20
            then:
              - music: hurry
              - spawn: {type: notice, at: [314, 170], vars: {text: "'HURRY UP!'"}}
          - if: level.time <= 10
            then: {sound: clock_tick}
          - if: level.time <= 0
            then:
              - spawn: {type: notice, at: [314, 170], vars: {text: "'TIME OVER'"}}
              - signal: time_over

      - name: snack
        on: every random(18, 30)
        if: level.phase == playing
        do: {spawn: {type: food, at: ["random(40, 588)", 24]}}

      - name: dynamite
        on: signal blast
        do:
          each: range(3)
          do:
            - destroy: "[b for b in all(ball) if b.size > 1]"
            - wait: 0.3

      - name: fail
        on: signal player_hurt
        if: level.phase == playing
        do:
          - set: {level.phase: failed}
          - signal: pace_changed
          - destroy: all(shot)
          - music: silence
          - wait: 2
          - if: game.lives > 0 or (game.lives2 > 0 and (game.players == 2 or level.has_two))
            then: {level: restart}
            else: {end: lost}

      - name: clear
        on: when count(ball) == 0
        if: level.phase == playing
        do:
          - set: {level.phase: cleared}
          - signal: stage_cleared
          - destroy: [all(shot), all(hint), all(notice), all(ready_sign)]
          - music: fanfare
          - spawn: {type: clear_sign, at: [314, 130]}
          - wait: 0.8
          - each: all(player)
            do:
              spawn:
                type: award
                at: it.position - [0, 48]
                vars: {points: level.time * 50, side: it.seat}
          - sound: bonus
          - wait: 1.8
          - set: {game.scenery: (game.scenery + 1) % 25}
          - level: next
