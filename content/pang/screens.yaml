screens:
  title:
    background: dusk
    music: overture
    place:
      - {type: title_logo, at: [314, 570]}
      - {type: grid_panel, at: [314, 426], with: {shape: {box: [200, 58]}, look: {layer: 95}}}
    menu:
      at: [314, 412]
      step: [0, 28]
      start: 1 if game.wants_endless else 0
      look: {color: "#b4ace8", outline: black}
      selected: {color: gold, pulse: 1.2, pulse_alpha: 0.3}
      items:
        - {text: WORLD TOUR, do: [{set: {game.wants_endless: false}}, {screen: difficulty}]}
        - {text: ENDLESS, do: [{set: {game.wants_endless: true}}, {screen: difficulty}]}

  difficulty:
    background: dusk
    music: overture
    vars: {phrase: "''"}
    rules:
      - {on: start, do: {set: {game.players: "max(1, game.players)"}}}
    texts:
      - {text: HOW BRAVE ARE YOU?, at: [314, 36], size: 24, color: gold, outline: black}
      - {text: "{level.phrase}", at: [314, 318], font: small, outline: black}
      - {sprite: player1, animation: idle, at: [150, 408]}
    place:
      - {type: companion, at: [478, 408]}
    menu:
      at: [314, 84]
      step: [0, 32]
      start: game.difficulty - 1
      look: {size: 24, color: "#b4ace8", outline: "#1a1240"}
      selected: {glow: 8, pulse: 1.3, pulse_alpha: 0.3, pulse_scale: 0.06}
      items:
        - each: range(7)
          text: "{difficulty_name(it + 1)}"
          selected: {color: "[palegreen, aquamarine, cyan, yellow, gold, violet, hotpink][it]", highlight: 0.35}
          focus:
            set:
              level.phrase: >-
                ['The balls are on holiday too.', 'Time enough to see the sights.',
                'A light wind at your back.', 'The trip as it was booked.',
                'Pack a spare helmet.', 'They bounce as if they mean it.',
                'Write home while you still can.'][it]
          do:
            - set: {game.difficulty: it + 1, game.lives: "[8, 6, 5, 4, 3, 3, 2][it]", game.lives2: game.lives}
            - {if: game.wants_endless, then: {play: endless}, else: {screen: stages}}
        - text: "◀ {'1 PLAYER' if game.players < 2 else '2 PLAYERS'} ▶"
          at: [314, 392]
          look: &small {size: 16, color: white, outline: black}
          selected: &lit {color: gold, glow: 0}
          option: game.players
          values: [1, 2]
          focus:
            set:
              level.phrase: >-
                '1P: ' + keys(p1_left) + ' ' + keys(p1_right) + ' ' + keys(p1_fire)
                + '   2P: ' + keys(p2_left) + ' ' + keys(p2_right) + ' ' + keys(p2_fire)
        - text: SCORES
          at: [314, 424]
          look: *small
          selected: *lit
          focus: {set: {level.phrase: "'Those who went before.'"}}
          do: {screen: scores}

  stages:
    background: world_map
    music: overture
    vars: {chosen: 1, first_place: "randint(0, 24)"}
    place:
      - {type: grid_panel, at: [364, 364]}
      - {type: stage_heading, at: [314, 30]}
      - {type: place_heading, at: [314, 440]}
      - {type: traveller, at: [314, 230]}
    texts:
      - {text: "{record_of(stage_level(level.chosen))}", at: [314, 56], font: small, outline: black}
    menu:
      type: stage_tile
      cursor: stage_cursor
      selected: {color: white}
      at: [220, 322]
      step: [32, 21]
      columns: 10
      start: max(0, game.reached - 1)
      items:
        - each: range(1, 51)
          text: "{it}"
          vars: {medal: medal_of(stage_level(it))}
          focus: [{set: {level.chosen: it}}, {signal: stage_chosen}]
          do:
            - set: {game.reached: it}
            - play:
                level: stage_level(it)
                vars: {scenery: (level.first_place + it - 1) % 25}

  game_over:
    music: lament
    rules:
      - {on: start, if: game.stage > 0, do: {set: {game.reached: game.stage}}}
    texts:
      - {text: GAME OVER, at: [314, 150], size: 48, color: tomato, outline: black, outline_width: 2}
      - &final {text: "1P {game.score}", at: [314, 214], size: 24, color: "#a8e4ff", outline: black}
      - &final2 {text: "2P {game.score2}", at: [314, 250], size: 24, color: "#ffb8dc", outline: black,
          if: game.score2 > 0}
      - &onward {text: "PRESS {'A' if uses_pad() else 'ENTER'}", at: [314, 320], color: gold, outline: black, pulse: 1.2}

  won:
    over_game: false
    background: dusk
    music: overture
    texts:
      - {text: "THE SKIES\nARE CLEAR!", at: [314, 110], size: 40, color: gold, outline: black, outline_width: 2}
      - *final
      - *final2
      - *onward
      - {sprite: player1, animation: win, at: [284, 408]}
      - {sprite: player2, animation: win, at: [344, 408]}
    rules:
      - on: every 0.5
        do: {particles: {type: confetti, count: 40, at: ["random(60, 568)", "random(40, 240)"]}}

  name_entry:
    background: dusk
    music: postcard
    texts:
      - {text: SIGN THE LOGBOOK, at: [314, 44], size: 24, color: gold, outline: black}
      - {text: "{entry_seat()}P   {entry_score()}   RANK {entry_rank()}", at: [314, 90], outline: black}
      - {text: "TYPE YOUR NAME, OR PICK ITS LETTERS", at: [314, 440], font: small, outline: black}
    name_entry:
      at: [314, 144]
      look: {outline: black}

  scores:
    background: dusk
    music: postcard
    place:
      - {type: grid_panel, at: [314, 228], with: {shape: {box: ["612 if has_shared_scores() else 500", 312]}}}
    texts:
      - {text: BEST TRAVELLERS, at: [314, 40], size: 24, color: gold, outline: black}
      - {text: "PRESS {'A' if uses_pad() else 'ENTER'}", at: [314, 440], color: gold, outline: black, pulse: 1.2}
    score_table: {at: [314, 96], width: "584 if has_shared_scores() else 464", step: 26}

entities:
  title_logo:
    look: {sprite: logo, layer: 90}   # it rises behind the menu
    rules:
      - on: spawn
        do:
          - tween: {self.y: 112, time: 2}
          - wait: 2
          - sound: bang
          - flash: white
          - shake: 9
          - particles: {type: confetti, count: 140, speed: 560, area: [420, 120]}
          - each: range(5)
            do:
              spawn:
                type: burst
                at: [114 + it * 100, 92 + 40 * (it % 2)]
                vars: {colour: it % 3}
                with: {look: {layer: 120, scale: 1.5}}
          - set: {self.look.highlight: 1, self.look.scale: 1.25}
          - tween: {self.look.highlight: 0, time: 0.5}
          - tween: {self.look.scale: 1, time: 0.6, ease: elastic}
          - spawn: credit_roll

  credit_roll:
    vars:
      next: 0
      lines: >-
        ['AN ECSARCADE GAME', '', 'AFTER THE ARCADE GAME OF 1989', 'AND ITS JAVA APPLET REMAKE', '',
        'PICTURES, MUSIC AND STAGES', 'THE ECSARCADE PROJECT', '', 'BUILT ON', 'ESPER, PYGAME-CE, PYMUNK, NUMPY', '',
        '50 STAGES, 25 PLACES', 'ONE OR TWO PLAYERS', '', '']
    rules:
      - on: every 0.65
        do:
          - spawn: {type: credit, at: [314, 384], vars: {text: "self.lines[self.next]"}}
          - set: {self.next: (self.next + 1) % len(self.lines)}

  credit:
    vars: {text: "''"}
    velocity: [0, -40]
    lifetime: 4.2
    look: {text: "{self.text}", outline: black, alpha: 0}
    rules:
      - {on: spawn, do: {tween: {self.look.alpha: 1, time: 0.5}}}
      - {on: after 3.6, do: {tween: {self.look.alpha: 0, time: 0.6}}}

  companion:
    look: {sprite: player2, animation: idle, flip_x: true}
    rules:
      - {on: tick, do: {set: {self.look.visible: game.players == 2}}}

  grid_panel:
    shape: {box: [330, 114]}
    look: {color: "#0a081c", alpha: 0.9, rounded: 6, outline: "#f8c030", outline_width: 2}

  stage_tile:
    extends: screen_text
    vars: {medal: 0}
    shape: {box: [32, 21]}
    look: {font: small, color: "#e0e0f8"}
    rules:
      - {on: spawn, do: {spawn: stage_plate}}

  stage_plate:
    shape: {box: [28, 19]}
    look:
      color: "['#38307c', '#8c4c20', '#687890', '#b08808'][self.owner.medal]"
      rounded: 3
      layer: 80

  stage_cursor:
    shape: {box: [32, 21]}
    look: {color: crimson, rounded: 4, outline: white, layer: 90}

  stage_heading:
    extends: [sign, atlas]
    look: {text: "STAGE {level.chosen}: {self.stage_names[level.chosen - 1]}", color: gold}

  place_heading:
    extends: [sign, atlas]
    look: {text: "{self.places[(level.first_place + level.chosen - 1) % 25]}", outline_width: 1}

  # A ring that flies to the place where the chosen stage is played, with a postcard of it.
  traveller:
    extends: atlas
    look: {sprite: map_marker, layer: 20}
    rules:
      - {on: spawn, do: {spawn: postcard_view}}
      - on: signal stage_chosen
        do:
          - let: {where: (level.first_place + level.chosen - 1) % 25}
          - tween: {self.position: "self.pins[where]", time: 0.3, ease: out}
          - each: all(postcard_view)
            do: {set: {it.look.frame: where}}

  postcard_view:
    attach: {offset: [0, -36]}
    look: {sprite: thumbnails, layer: 22}
    rules:
      - {on: spawn, do: {spawn: postcard_rim}}

  postcard_rim:
    attach: {}
    shape: {box: [58, 38]}
    look: {color: white, outline: black, layer: 21}
