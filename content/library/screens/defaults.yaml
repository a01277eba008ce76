# The screens of a game that leaves them out. This file is loaded on its own and drawn over the game,
# so its names and its size never meet the game's.
format: 1
title: Default screens
size: [400, 300]

# The window fills these in.
vars:
  title: ""
  score: 0
  score2: 0
  seats: 1
  control_count: 0
  control_labels: ""
  control_keys: ""
  has_scores: false
  ranks: false
  offers_restart: false

entities:
  panel:
    vars: {width: 320, height: 240}
    shape: {box: [self.width, self.height]}
    look: {color: "#1b2150", gradient: "#0b0d24", outline: "#5668d8", outline_width: 2, rounded: 8}
  rule:
    shape: {box: [272, 1]}
    look: {color: "#39448f", layer: 1}
  bar:
    shape: {box: [256, 22]}
    look: {color: "#3d4fc4", rounded: 4, layer: 1}

screens:
  plain:
    abstract: true
    over_game: true
    menu:
      step: [0, 24]
      cursor: bar
      look: {color: "#aab4f0"}
      selected: {color: white, shadow: "#0b0d24"}

  pause:
    extends: plain
    vars:
      lines: game.control_count
      top: "150 - (176 + level.lines * 12 + (20 if level.lines else 0)) / 2"
    place:
      - {type: panel, vars: {height: "300 - 2 * level.top"}}
    rules:
      - on: start
        if: level.lines
        do: {spawn: {type: rule, at: [200, level.top + 172]}}
    texts:
      - {text: "{game.title}", at: [200, level.top + 18], size: 8, color: "#7f8ce0"}
      - {text: PAUSED, at: [200, level.top + 42], size: 24, color: gold, shadow: black}
      - {text: "{game.control_labels}", at: [192, level.top + 182], size: 8, font: small, align: right, valign: top, color: "#aab4f0"}
      - {text: "{game.control_keys}", at: [208, level.top + 182], size: 8, font: small, align: left, valign: top}
    menu:
      at: [200, "level.top + (80 if game.has_scores else 92)"]
      items:
        - {text: RESUME, do: {go: resume}}
        - {text: RESTART, do: {go: restart}}
        - {text: SCORES, if: game.has_scores, do: {screen: scores}}
        - {text: QUIT, do: {go: quit}}

  confirm_restart:
    extends: plain
    place:
      - {type: panel, vars: {height: 144}}
    texts:
      - {text: RESTART?, at: [200, 108], size: 24, color: gold, shadow: black}
      - {text: THIS RUN WILL END, at: [200, 136], size: 8, color: "#7f8ce0"}
    menu:
      at: [200, 168]
      items:
        - {text: "NO", do: {go: back}}
        - {text: "YES", do: {go: restart}}

  game_over:
    extends: plain
    dim: 0.45
    vars: {top: "50 if game.has_scores else 78"}
    place:
      - {type: panel, vars: {height: "300 - 2 * level.top"}}
    texts:
      - {text: "{game.title}", at: [200, level.top + 20], size: 8, color: "#7f8ce0"}
      - {text: YOU WIN!, if: has_won(), at: [200, level.top + 48], size: 32, color: gold, shadow: black, pulse: 1.2, pulse_alpha: 0.25}
      - {text: GAME OVER, if: not has_won(), at: [200, level.top + 48], size: 32, color: tomato, shadow: black}
      - {text: "SCORE {game.score}", if: game.has_scores and game.seats == 1, at: [200, level.top + 88]}
      - {text: "P1 {game.score}  P2 {game.score2}", if: game.has_scores and game.seats > 1, at: [200, level.top + 88], font: small}
    menu:
      at: [200, "level.top + (124 if game.has_scores else 92)"]
      items:
        - {text: ENTER NAME, if: game.ranks, do: {go: next}}
        - {text: PLAY AGAIN, do: {go: restart}}
        - {text: SCORES, if: game.has_scores and not game.ranks, do: {screen: scores}}
        - {text: QUIT, do: {go: quit}}

  name_entry:
    over_game: true
    place:
      - {type: panel, vars: {width: 360, height: 280}}
      - {type: rule, at: [200, 128]}
    texts:
      - {text: HIGH SCORE!, at: [200, 36], size: 24, color: gold, shadow: black}
      - {text: "{entry_score()} IS NUMBER {entry_rank()}", if: game.seats == 1, at: [200, 64], size: 8, color: "#aab4f0"}
      - {text: "PLAYER {entry_seat()}: {entry_score()} IS NUMBER {entry_rank()}", if: game.seats > 1, at: [200, 64], size: 8, color: "#aab4f0"}
      - {text: "Type your name or pick its letters, then OK", at: [200, 270], size: 8, font: small, color: "#7f8ce0"}
    name_entry:
      at: [200, 98]
      step: [32, 28]
      name_look: {size: 24}
      look: {color: "#aab4f0"}
      selected: {color: gold, glow: 4, pulse: 0.8, pulse_alpha: 0.3}

  scores:
    extends: plain
    place:
      - {type: panel, vars: {width: "392 if has_shared_scores() else 360", height: 288}}
    texts:
      - {text: HIGH SCORES, at: [200, 30], size: 24, color: gold, shadow: black}
    score_table:
      at: [200, 56]
      width: "368 if has_shared_scores() else 300"
      step: 16
      look: {size: 8}
      heading: {color: "#7f8ce0"}
    menu:
      at: [200, "246 if game.offers_restart else 264"]
      items:
        - {text: PLAY AGAIN, if: game.offers_restart, do: {go: restart}}
        - {text: QUIT, if: game.offers_restart, do: {go: quit}}
        - {text: OK, if: not game.offers_restart, do: {go: next}}
