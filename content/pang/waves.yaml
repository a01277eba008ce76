# The level `endless`: balls keep coming, and each wave brings them sooner and faster.
functions:
  wave_pace(): "difficulty_pace() * min(1.6, 1 + 0.03 * (game.wave - 1))"
  drop_gap(): "max(2, 11 * pow(0.92, game.wave - 1))"

levels:
  endless:
    extends: stage
    aside: true
    music: tune(game.wave)
    vars:
      time: 25                # to the next wave
      next_drop: 0
      pace: wave_pace()
      hint: ["'The balls never stop. How long can you last?'"]
    rules:
      - {name: clear, on: start, do: []}

      - name: clock
        on: every 1
        if: level.phase == playing and count(stopper) == 0
        do:
          - add: {level.time: -1}
          - if: level.time <= 0
            then: {signal: wave_survived}

      - name: drop
        on: every 0.25
        if: level.phase == playing and count(stopper) == 0
        do:
          - add: {level.next_drop: -0.25}
          - if: count(ball) + count(incoming) == 0 or (level.next_drop <= 0 and count(ball) < 60)
            then:
              - set: {level.next_drop: drop_gap()}
              - let: {is_hexagon: "game.wave >= 3 and chance(min(0.4, game.wave * 0.05))"}
              - spawn:
                  type: incoming
                  at: ["random(60, 568)", 54]
                  vars:
                    is_hexagon: is_hexagon
                    size: 4 if game.wave >= 2 and not is_hexagon and chance(0.4) else 3
                    colour: randint(0, 2)

      - name: next_wave
        on: signal wave_survived
        do:
          - each: all(player)
            do: {spawn: {type: award, at: "it.position - [0, 48]", vars: {points: 500 * game.wave, side: it.seat}}}
          - add: {game.wave: 1}
          - set: {level.time: 25, level.pace: wave_pace(), game.scenery: (game.scenery + 1) % 25}
          - signal: pace_changed
          - background: "'place_' + text(game.scenery + 1)"
          - music: tune(game.wave)
          - sound: bonus
          - spawn: {type: hint, at: [314, 386], vars: {text: "'WAVE ' + text(game.wave) + ': FASTER!'"}}
          - if: game.wave % 2 == 0 and count(creature) < 2
            then:
              - let: {way: "choice([-1, 1])"}
              - spawn:
                  type: bird if game.wave % 4 else crab
                  at: [314 - 280 * way, 60]
                  vars: {way: way}

entities:
  # A ball that is about to drop. It cannot hurt or be shot yet.
  incoming:
    vars: {is_hexagon: false, size: 3, colour: 0}
    lifetime: 1.2
    look:
      sprite: hexagon_medium if self.is_hexagon else ball_big if self.size == 4 else ball_medium
      frame: self.colour * (6 if self.is_hexagon else 1)
      playing: false
      alpha: 0.6
      scale: 0.2
      layer: 19
    rules:
      - {on: spawn, do: [{sound: incoming}, {tween: {self.look.scale: 1, time: 1, ease: out}}]}
      - on: destroy
        do:
          spawn:
            type: hexagon if self.is_hexagon else ball
            vars: {size: self.size, colour: self.colour, way: "choice([-1, 1])"}
