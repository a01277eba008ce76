entities:
  # It circles the title.
  mascot:
    look: {sprite: giant, animation: green_calm, turn: heading, layer: 12}
    grid_mover: {every: 0.16}
    ribbon: {color: "#62d23c", outline: "#12380f", shine: "#9bf05e", shadow: "#12261f", width: 0.8, taper: 4, layer: 10}
    rules:
      - on: spawn
        do: {each: range(13), do: {spawn: mascot_segment}}
      - on: step
        do:
          - set: {self.look.animation: "green_hungry if distance(self, nearest(snack) or [0, 0]) < 100 else green_calm"}
          - if: turned
            then:
              - set: {self.look.angle: -turned}
              - tween: {self.look.angle: 0, time: 0.1}
          - if: not can_step(self.heading)
            then: {turn: self.heading + 90}
      - on: meet snack
        do:
          - particles: {type: juice, color: gold, size: 12, speed: 260}
          - spawn: {type: snack, at: "[1024, 576] - other.position"}
          - destroy: other
  mascot_segment:
    grid_follower: {}
    shape: {circle: 5}
    look: {color: "#2f9a34", layer: 11}
  snack:
    look: {sprite: giant, animation: "choice([apple, orange, pear, plum, strawberry])", layer: 8, pulse: 0.9, pulse_alpha: 0, pulse_scale: 0.1}

  panel:
    vars: {size: [640, 400]}
    shape: {box: self.size}
    look: {color: "#0b2118", outline: "#3d6b4f", outline_width: 3, rounded: 18, alpha: 0.92, layer: 50}
  floating_logo:
    look: {sprite: logo, layer: 60}
    rules:
      - on: spawn
        do: {tween: {self.y: self.y + 8, time: 1.4, ease: in_out, repeat: yoyo}}
  menu_snake:
    look: {sprite: large, animation: green_calm, offset: [-34, 0], layer: 110}
  mode_picture:
    look: {sprite: mode_pictures, layer: 60}
    rules:
      - on: tick
        do: {set: {self.look.frame: "min(level.chosen, 3)"}}
  maze_frame:
    shape: {box: [176, 96]}
    look: {color: "#ffd93a", hollow: true, outline_width: 4, rounded: 8, glow: 6, layer: 110}

screens:
  page:
    abstract: true
    background: menu_lawn
    music: charmer

  title:
    extends: page
    grid: {cell: 48, origin: [32, 48], size: [20, 10]}
    place:
      - {type: mascot, at: [296, 504], heading: 180}
      - {type: snack, at: [440, 72]}
      - {type: floating_logo, at: [506, 206]}
    texts:
      - {text: "↑ ↓ CHOOSE · {'A' if uses_pad() else 'ENTER'} ACCEPTS", at: [512, 556], font: small, color: "#9cc9ae"}
    menu:
      at: [512, 356]
      step: [0, 42]
      look: {size: 24, outline: "#0b2118", shadow: "#0b2118"}
      selected: {color: "#ffd93a", pulse: 1, pulse_alpha: 0.15}
      items:
        - {text: PLAY, do: {screen: modes}}
        - {text: SCORES, do: {screen: scores}}
        - {text: LEAVE, do: {go: leave}}

  modes:
    extends: page
    vars:
      chosen: 0
      notes:
        - "'THE BIG BOARD AT A STEADY PACE. FILL IT TO WIN.'"
        - "'EVERY BITE IS QUICKER. CATCH STARS WHILE THEY SHINE.'"
        - "'TEN MAZES AND THREE LIVES. EAT YOUR WAY THROUGH.'"
        - >-
          'GREEN ' + keys(up) + ' ' + keys(left) + ' ' + keys(down) + ' ' + keys(right) + ', PINK '
          + keys(p2_up) + ' ' + keys(p2_left) + ' ' + keys(p2_down) + ' ' + keys(p2_right) + '. FIRST TO THREE ROUNDS.'
        - "'PINK THINKS FOR HERSELF. BOX HER IN THREE TIMES.'"
    place:
      - {type: panel, at: [512, 288], vars: {size: [912, 432]}}
      - {type: mode_picture, at: [690, 282]}
    texts:
      - {text: CHOOSE A GAME, at: [512, 114], size: 32, color: "#ffd93a", shadow: black}
      - {text: "{level.notes[level.chosen]}", at: [690, 452], wrap: 480, color: "#cfeedd"}
      - {text: "{'A ACCEPTS · B' if uses_pad() else 'ENTER ACCEPTS · ESCAPE'} GOES BACK", at: [512, 556], font: small, color: "#9cc9ae"}
    menu:
      at: [140, 186]
      step: [0, 60]
      cursor: menu_snake
      look: {size: 24, align: left, shadow: black}
      selected: {color: "#ffd93a", pulse: 1, pulse_alpha: 0.15}
      items:
        - text: CLASSIC
          focus: {set: {level.chosen: 0}}
          do: {play: {level: classic, vars: {mode: classic, from_menu: true}}}
        - text: RUSH
          focus: {set: {level.chosen: 1}}
          do: {play: {level: rush, vars: {mode: rush, from_menu: true}}}
        - text: MAZES
          focus: {set: {level.chosen: 2}}
          do: {screen: maze_select}
        - text: TWO PLAYERS
          focus: {set: {level.chosen: 3}}
          do: {play: {level: duel, vars: {mode: duel, computer: false}}}
        - text: VS COMPUTER
          focus: {set: {level.chosen: 4}}
          do: {play: {level: duel, vars: {mode: duel, computer: true}}}

  maze_select:
    extends: page
    vars: {chosen: 1}
    place:
      - {type: panel, at: [512, 288], vars: {size: [936, 432]}}
    texts:
      - {text: WHERE TO START?, at: [512, 114], size: 32, color: "#ffd93a", shadow: black}
      - {text: "MAZE {level.chosen}", at: [512, 416], size: 24, color: "#9bf05e"}
      - {text: "{game.maze_names[level.chosen - 1]}", at: [512, 450], color: "#cfeedd"}
      - {text: "{record_of('maze_' + text(level.chosen))}", at: [512, 480], font: small, color: "#ffd93a"}
      - {text: "{'A ACCEPTS · B' if uses_pad() else 'ENTER ACCEPTS · ESCAPE'} GOES BACK", at: [512, 556], font: small, color: "#9cc9ae"}
    rules:
      - on: start
        do:
          each: range(10)
          do:
            spawn:
              type: medal_badge
              at: [220 + 180 * (it % 5), 182 + 108 * (it // 5)]
              vars: {medal: "medal_of('maze_' + text(it + 1))", radius: 12}
    menu:
      at: [152, 212]
      columns: 5
      step: [180, 108]
      cursor: maze_frame
      look: {sprite: maze_pictures, tint: "#b0b0b0"}
      selected: {tint: white, pulse: 0}
      items:
        - each: range(1, 11)
          look: {frame: it - 1}
          focus: {set: {level.chosen: it}}
          do: {play: {level: "'maze_' + text(it)", vars: {mode: mazes}}}

  scores:
    extends: page
    place:
      - {type: panel, at: [512, 288], vars: {size: ["860 if has_shared_scores() else 640", 400]}}
    texts:
      - {text: BEST SCORES, at: [512, 126], size: 32, color: "#ffd93a", shadow: black}
      - {text: "{'A' if uses_pad() else 'ENTER'} GOES ON", at: [512, 556], font: small, color: "#9cc9ae"}
    score_table: {at: [512, 176], width: "780 if has_shared_scores() else 540", step: 28, heading: {color: "#9bf05e"}}

  name_entry:
    extends: page
    place:
      - {type: panel, at: [512, 288]}
    texts:
      - {text: "NUMBER {entry_rank()}!", at: [512, 132], size: 32, color: "#ffd93a", shadow: black}
      - text: "{'GREEN' if entry_seat() == 1 else 'PINK'} SCORED {entry_score()}"
        at: [512, 180]
        color: "#9bf05e"
      - {text: "TYPE YOUR NAME, OR PICK ITS LETTERS", at: [512, 556], font: small, color: "#9cc9ae"}
    name_entry: {at: [512, 244], step: [48, 40]}

  notice_board:
    abstract: true
    place:
      - {type: panel, at: [512, 288], vars: {size: [560, 340]}}
    menu:
      step: [0, 42]
      cursor: menu_snake
      look: {size: 24, align: left, shadow: black}
      selected: {color: "#ffd93a", pulse: 1, pulse_alpha: 0.15}

  pause:
    extends: notice_board
    texts:
      - {text: PAUSED, at: [512, 176], size: 48, color: "#ffd93a", shadow: black}
    menu:
      at: [436, 262]
      items:
        - {text: RESUME, do: {go: resume}}
        - {text: RESTART, do: {go: restart}}
        - {text: QUIT, do: {go: quit}}

  game_over:
    extends: notice_board
    dim: 0.35
    texts:
      - {text: GAME OVER, if: not has_won(), at: [512, 176], size: 48, color: "#ff6f61", shadow: black}
      - text: "{'YOU WIN!' if max(game.wins) == 0 else 'GREEN WINS' if game.wins[0] > game.wins[1] else 'PINK WINS'}"
        if: has_won()
        at: [512, 176]
        size: 48
        color: "'#ffa8b8' if game.wins[1] > game.wins[0] else '#9bf05e'"
        shadow: black
      - {text: "SCORE {game.score}", if: max(game.wins) == 0, at: [512, 240], size: 24}
      - {text: "LONGEST {max(game.longest, game.length + 1)}", if: max(game.wins) == 0, at: [512, 276], color: "#9cc9ae"}
      - {text: "GREEN {game.wins[0]} - {game.wins[1]} PINK", if: max(game.wins) > 0, at: [512, 254], size: 24}
    menu:
      at: [412, 346]
      items:
        - {text: SCORES, if: game.score + game.score2 > 0, do: {go: next}}
        - {text: PLAY AGAIN, do: {go: restart}}
        - {text: QUIT, if: game.score + game.score2 == 0, do: {go: quit}}
