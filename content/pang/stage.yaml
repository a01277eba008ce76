# What every stage does: the start, the clock, winning and losing.
names: [cleared, failed]

functions:
  is_for_two(): game.players == 2 or level.has_two
  tune(number): "[harbour, caravan, skyline, summit][floor(max(0, number - 1) / 3) % 4]"
  difficulty_pace(): "[0.7, 0.8, 0.9, 1, 1.12, 1.25, 1.4][game.difficulty - 1]"
  ball_pace(): >-
    0 if count(stopper) or level.phase == failed
    else level.pace / 2 if count(slower) else level.pace

levels:
  stage:
    abstract: true
    seats: 2 if is_for_two() else 1
    joinable: true
    background: "'place_' + text(game.scenery % 25 + 1)"
    music: tune(level.number)
    vars:
      number: 0               # 0 in a stage file of your own
      time: 100
      phase: playing
      hint: []                # lines of text, of up to 50 characters
      # Nobody shoots during READY. A scenario in this bare level, as in mods' tests, need not wait.
      fire_from: 0 if level_name() == 'scenario' else 1.5
      has_two: false          # a player2 record has placed a second player
      pace: difficulty_pace()
      drop_chance: "[0.24, 0.2, 0.17, 0.14, 0.12, 0.1, 0.08][game.difficulty - 1]"
      drops: >-
        concat([double_item, double_item, double_item, hook_item, hook_item, gun_item, shield_item,
          freeze_item, freeze_item, slow_item, slow_item, dynamite_item, food, food, food], types(dropped))
    rules:
      - name: begin
        on: start
        do:
          - set: {game.stage: level.number, game.began: game.began or level.number}
          - if: game.lives > 0 and count(player) == count(player2)
            then: {spawn: {type: player, at: [288, 346]}}
          - if: game.lives2 > 0 and game.players == 2 and count(player2) == 0
            then: {spawn: {type: player2, at: [340, 346]}}
          - spawn: hud
          - spawn: {type: ready_sign, at: [314, 170]}

      - name: hints
        on: start
        if: game.hinted != text(level_name())
        do:
          - set: {game.hinted: text(level_name())}
          - each: level.hint
            do:
              - {if: level.phase == playing, then: {spawn: {type: hint, at: [314, 386], vars: {text: it}}}}
              - wait: 5

      - name: join
        on: press p2_fire
        if: not is_for_two()
        do:
          - set: {game.players: 2}
          - sound: join
          # Wherever the first player is, there is room. Between stages, the next one places both.
          - if: level.phase == playing and game.lives2 > 0 and count(player) > 0
            then:
              - spawn: {type: player2, at: first(player).position, as: newcomer}
              - newcomer.protect: 3
              - particles: {type: twinkle, at: newcomer.position, count: 30}
          - destroy: [all(best_panel), all(join_panel)]
          - spawn: {type: seat_panel, at: [432, 411], vars: {side: 2}}

      - name: pace
        on: signal pace_changed
        do: {time_scale: {ball: ball_pace(), creature: ball_pace()}}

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
          - if: game.lives > 0 or (game.lives2 > 0 and is_for_two())
            then: {level: restart}
            else: {end: lost}

      - name: clear
        on: when count(ball) == 0
        if: level.phase == playing
        do:
          - set: {level.phase: cleared}
          - signal: stage_cleared
          - destroy: [all(shot), all(creature), all(hint), all(notice), all(ready_sign)]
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
