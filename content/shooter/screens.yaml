functions:
  first_level(): "[coast, city, orbit][game.first_stage - 1]"

sprites:
  logo: art/logo.png

entities:
  mascot:
    look: {sprite: fighter, frame: 1, scale: 2, layer: 20}
    trail: {type: exhaust, count: 2, offset: [0, 56], area: [18, 0], speed: 260, spread: 6}
    rules:
      - on: spawn
        do: {wave: {type: jet, at: [self.x - 8, self.y + 48], count: 2, step: [16, 0], with: {look: {scale: 2}}}}
      - {on: spawn, do: {tween: {self.y: self.y - 12, time: 1.4, ease: in_out, repeat: yoyo}}}
      - name: make_room
        on: tick
        do: {add: {self.x: ((150 if is_duo() else 200) - self.x) / 8}}
  # It flies in beside the mascot when two are to play.
  wing_mascot:
    extends: mascot
    look: {sprite: wingman}
    rules:
      - name: make_room
        on: tick
        do: {add: {self.x: ((250 if is_duo() else 460) - self.x) / 8}}
  pointer_ship:
    look: {sprite: spare, angle: 90, offset: [-124, 0], layer: 101, fixed: true}

screens:
  page:
    abstract: true
    background: orbit
    music: anthem
    menu:
      step: [0, 34]
      cursor: pointer_ship
      look: {size: 16, color: "#a9b8d2", outline: black}
      selected: {color: gold, glow: 5, pulse: 1, pulse_alpha: 0.2}

  title:
    extends: page
    place: [{type: mascot, at: [200, 262]}, {type: wing_mascot, at: [460, 262]}]
    texts:
      - {sprite: logo, at: [200, 120]}
      - {text: THE LAST BLOOM, at: [200, 192], size: 16, color: "#ff88c4", glow: 4}
      - {text: "↑ ↓ CHOOSE   {'A' if uses_pad() else 'ENTER'} STARTS", at: [200, 578], size: 8, color: "#7686a8"}
    menu:
      at: [200, 356]
      step: [0, 31]
      items:
        - {text: CAMPAIGN, do: {screen: briefing}}
        - {text: CLASSIC, do: {play: classic}}
        - {text: LAST BOSS, do: {play: {level: bloom, vars: {difficulty: normal}}}}
        - {text: "◀ {game.players} PLAYER{'S' if is_duo() else ''} ▶", option: game.players, values: [1, 2]}
        - {text: HOW TO PLAY, do: {screen: manual}}
        - {text: SCORES, do: {screen: scores}}
        - {text: LEAVE, do: {go: leave}}

  briefing:
    extends: page
    texts:
      - {text: CAMPAIGN, at: [200, 60], size: 32, color: gold, outline: black}
      - {sprite: corolla, at: [200, 186]}
      - {text: "{record_of(first_level())}", at: [200, 542], font: small, color: gold}
      - text: "Something has taken root in orbit, and its machines are falling on the coast. Fly up and cut it down."
        at: [200, 330]
        font: small
        wrap: 370
        outline: black
      - text: >-
          {'5 ships; fewer, slower shots' if game.difficulty == easy
          else '3 ships; more, faster shots' if game.difficulty == hard else '3 ships'}
        at: [200, 566]
        font: small
        color: "#70c8ff"
    menu:
      at: [200, 404]
      items:
        - text: TAKE OFF
          do:
            play:
              level: first_level()
              vars: {lives: 5 if game.difficulty == easy else 3, power: "[1, 3, 4][game.first_stage - 1]"}
        - text: "◀ {'EASY' if game.difficulty == easy else 'HARD' if game.difficulty == hard else 'NORMAL'} ▶"
          option: game.difficulty
          values: [easy, normal, hard]
        - {text: "◀ STAGE {game.first_stage} ▶", option: game.first_stage, values: [1, 2, 3]}
        - {text: BACK, do: {go: back}}

  manual:
    extends: page
    texts:
      - {text: HOW TO PLAY, at: [200, 54], size: 24, color: gold, outline: black}
      - {text: "MOVE\nFIRE\nBOMB\nSLOW", at: [20, 108], align: left, valign: top, color: "#a9b8d2"}
      - {text: PLAYER 1, if: is_duo(), at: [232, 92], size: 8, align: right, color: colour_of(1)}
      - {text: PLAYER 2, if: is_duo(), at: [384, 92], size: 8, align: right, color: colour_of(2)}
      - text: |-
          {'STICK' if uses_pad() else keys(up) + ' ' + keys(left) + ' ' + keys(down) + ' ' + keys(right)}
          {keys(fire)}
          {keys(bomb)}
          {keys(focus)}
        at: [232 if is_duo() else 380, 108]
        font: small
        color: colour_of(1)
        align: right
        valign: top
      - text: |-
          {'STICK' if uses_pad() else keys(p2_up) + ' ' + keys(p2_left) + ' ' + keys(p2_down) + ' ' + keys(p2_right)}
          {keys(p2_fire)}
          {keys(p2_bomb)}
          {keys(p2_focus)}
        if: is_duo()
        at: [384, 108]
        font: small
        color: colour_of(2)
        align: right
        valign: top
      - {sprite: fighter, frame: 1, at: [48, 250]}
      - {text: "Only the centre of your ship can be hit.", at: [84, 250], font: small, align: left, wrap: 300}
      - {sprite: power_capsule, at: [48, 312]}
      - {text: "A stronger weapon.", at: [84, 312], font: small, align: left}
      - {sprite: bomb_capsule, at: [48, 366]}
      - {text: "A bomb. It clears every shot from the sky.", at: [84, 366], font: small, align: left, wrap: 300}
      - {sprite: life_capsule, at: [48, 420]}
      - {text: "An extra ship.", at: [84, 420], font: small, align: left}
      - {sprite: medal, at: [48, 474]}
      - {text: "Each is worth more, until you miss one.", at: [84, 474], font: small, align: left, wrap: 300}
    menu:
      at: [200, 552]
      items: [{text: BACK, do: {go: back}}]

  name_entry:
    background: orbit
    music: anthem
    texts:
      - {text: ACE PILOT, at: [200, 90], size: 32, color: gold, outline: black}
      - {text: "PLAYER {entry_seat()}", if: is_duo(), at: [200, 48], color: colour_of(entry_seat()), outline: black}
      - {text: "{entry_score():07}  RANK {entry_rank()}", at: [200, 146], color: "#70c8ff", outline: black}
      - {text: "Type your name, or pick its letters.", at: [200, 490], font: small, wrap: 300, color: "#a9b8d2"}
    name_entry:
      at: [200, 236]
      step: [36, 38]
      name_look: {size: 32, outline: black}
      look: {color: "#a9b8d2", outline: black}
      selected: {color: gold, glow: 5, pulse: 1, pulse_alpha: 0.2}

  scores:
    extends: page
    texts:
      - {text: BEST PILOTS, at: [200, 60], size: 24, color: gold, outline: black}
    score_table:
      at: [200, 116]
      width: "380 if has_shared_scores() else 360"
      step: 34
      look: {size: 16, outline: black}
      heading: {color: "#70c8ff"}
    menu:
      at: [200, 540]
      items: [{text: OK, do: {go: next}}]

  won:
    background: coast
    music: anthem
    over_game: false
    place: [{type: mascot, at: [200, 420]}, {type: wing_mascot, at: [460, 420]}]
    texts:
      - {text: "THE SKY\nIS CLEAR", at: [200, 130], size: 32, color: gold, outline: black}
      - {text: "The last petal burns up over the sea. Time to go home.", at: [200, 230], font: small, wrap: 360, outline: black}
      - {text: "{'1P' if is_duo() else 'SCORE'} {game.score:07}", at: [200, 300], size: 24, color: colour_of(1), outline: black}
      - {text: "2P {game.score2:07}", if: is_duo(), at: [200, 336], size: 24, color: colour_of(2), outline: black}
      - {text: "PRESS {'A' if uses_pad() else 'ENTER'}", at: [200, 550], outline: black, pulse: 1.2}
