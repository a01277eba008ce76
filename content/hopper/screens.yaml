entities:
  course_card:
    vars: {number: 1, scenery: hills, emblem: snail, zoom: 1, lower: 0}
    shape: {box: [120, 104]}
    look: {color: "#22203a", alpha: 0.8, rounded: 8, outline: "#f6f2b0", outline_width: 2, layer: 1}
    rules:
      - on: spawn
        do:
          - spawn: {type: card_ground, at: "self.position + [0, 32]", vars: {scenery: self.scenery}}
          - spawn:
              type: screen_text
              at: self.position + [0, self.lower - 6]
              with: {look: {sprite: self.owner.emblem, scale: self.owner.zoom}}
          - spawn:
              type: screen_text
              at: self.position - [50, 38]
              with: {look: {text: "{self.owner.number}", align: left}}
          - spawn:
              type: medal_badge
              at: self.position + [42, -34]
              vars: {medal: medal_of(course_level(self.number)), radius: 11}
  card_ground:
    vars: {scenery: hills}
    shape: {box: [112, 32]}
    look: {sprite: soil, frame: scenery_frame(self.scenery), fit: tile, layer: 2}
  card_frame:
    shape: {box: [132, 116]}
    look: {color: gold, hollow: true, outline_width: 5, rounded: 12, layer: 3}
  # It also hides the foot of each sky, which a course covers with ground.
  name_board:
    shape: {box: [800, 108]}
    look: {color: "#22203a", gradient: "#14122a"}

screens:
  title:
    music: pondside
    background:
      - gradient: ["#3f8fe0", "#8fd0f4", "#e4f6f0"]
      - {sprite: clouds, fit: tile_x, offset: [0, 20], scroll: [-8, 0]}
      - {sprite: peaks, fit: tile_x, offset: [0, 170]}
      - {sprite: woods, fit: tile_x, offset: [0, 330]}
      - offset: [0, 384]
        tiles:
          sheets: [tiles]
          rows: |
            13 14 . . . . 15 . . 27 27 27 . 15 . . . 13 14 . . . . . 15
            1  1  1 1 1 1 1  1 1 1  1  1  1 1  1 1 1 1  1  1 1 1 1 1 1
            4  4  4 4 4 4 4  4 4 4  4  4  4 4  4 4 4 4  4  4 4 4 4 4 4
    texts:
      - {text: POND HOPPER, at: [400, 110], size: 56, color: "#b8f860", outline: "#22203a", shadow: "#24603a"}
      - {sprite: frog, animation: idle, at: [130, 377], scale: 3}
      - {sprite: house, at: [690, 416]}
      - {text: "BEST {game.high_score:06}", at: [400, 166], outline: "#22203a"}
      - {text: "{keys(left)} {keys(right)} RUN   {keys(fire)} JUMP", at: [400, 456], outline: "#22203a"}
    menu:
      at: [400, 216]
      look: {size: 24, outline: "#22203a"}
      selected: {color: gold, pulse: 1.2, pulse_alpha: 0, pulse_scale: 0.1}
      items:
        - {text: PLAY, do: {play: meadow}}
        - {text: COURSES, do: {screen: courses}}
        - {text: SCORES, do: {screen: scores}}
        - {text: LEAVE, do: {go: leave}}

  courses:
    music: pondside
    background: hills
    place:
      - {type: name_board, at: [400, 426]}
    vars:
      chosen: 0
      cards:
        - {title: '"The Meadow"', scenery: hills, emblem: snail, zoom: 1.5, lower: 4}
        - {title: '"Toadstool Wood"', scenery: wood, emblem: toadstool, zoom: 1, lower: 22}
        - {title: '"Ferry Lake"', scenery: lake, emblem: raft, zoom: 1, lower: 8}
        - {title: '"Crumble Canyon"', scenery: canyon, emblem: loose_stone, zoom: 1.5, lower: 6}
        - {title: '"Glass Glacier"', scenery: glacier, emblem: icicle, zoom: 1.5, lower: 2}
        - {title: '"Windy Ridge"', scenery: ridge, emblem: rising_air, zoom: 0.75, lower: -2}
        - {title: '"Firefly Cave"', scenery: cave, emblem: firefly, zoom: 2, lower: 0}
        - {title: '"The Old Keep"', scenery: ruins, emblem: key, zoom: 2, lower: 4}
        - {title: '"The Wishing Well"', scenery: well, emblem: ripple, zoom: 2, lower: 2}
        - {title: '"Heron''s Marsh"', scenery: marsh, emblem: heron, zoom: 0.6, lower: 0}
    texts:
      - {text: CHOOSE A COURSE, at: [400, 56], size: 32, color: "#b8f860", outline: "#22203a"}
      - {text: "{level.cards[level.chosen].title}", at: [400, 400], size: 32, color: gold, outline: "#22203a"}
      - {text: "{record_of(course_level(level.chosen + 1))}", at: [400, 444], outline: "#22203a"}
    menu:
      at: [120, 170]
      columns: 5
      step: [140, 128]
      type: course_card
      cursor: card_frame
      selected: {alpha: 1}
      items:
        - each: range(len(level.cards))
          vars:
            number: it + 1
            scenery: level.cards[it].scenery
            emblem: level.cards[it].emblem
            zoom: level.cards[it].zoom
            lower: level.cards[it].lower
          focus: [{set: {level.chosen: it}}, {background: "level.cards[it].scenery"}]
          do: {play: course_level(it + 1)}

  won:
    extends: title
    over_game: false
    music: homecoming
    rules:
      - on: every 0.35
        do: {particles: {type: confetti, at: ["random(60, 740)", "random(40, 260)"], layer: 0}}
    texts:
      - {text: HOME AT LAST!, at: [400, 96], size: 48, color: gold, outline: "#22203a", pulse: 1.4, pulse_alpha: 0, pulse_scale: 0.06}
      - {text: "Old Grey has flown, and the pond is safe.", if: game.course == 10, at: [400, 152], outline: "#22203a"}
      - {text: "SCORE {game.score:06}", at: [400, 204], size: 24, outline: "#22203a"}
      - {text: "● {game.coins}   ♥ {game.lives}", at: [400, 244], color: gold, outline: "#22203a"}
      - {sprite: frog, animation: jump, at: [580, 360], scale: 3}
      - {sprite: house, at: [690, 416]}
    menu:
      at: [400, 300]
      items:
        - {text: CONTINUE, do: {go: next}}
