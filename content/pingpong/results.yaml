# The record of matches. A pairing is 1 to 3 for the computer's strengths, and 4 for two players.
saved:
  wins: [0, 0, 0, 0]     # of the left player, in each pairing
  losses: [0, 0, 0, 0]
  latest: []             # [pairing, left points, right points], the newest first

functions:
  pairing_name(pairing): "['ROOKIE', 'PRO', 'CHAMPION', '2 PLAYERS'][pairing - 1]"
  standing(pairing): >-
    'IN ALL: PLAYER 1 HAS WON ' + text(saved.wins[3]) + ', PLAYER 2 ' + text(saved.losses[3]) if pairing == 4
    else 'AGAINST THE ' + pairing_name(pairing) + ': WON ' + text(saved.wins[pairing - 1])
    + ', LOST ' + text(saved.losses[pairing - 1])
  winner_of(match): "(['P2 WON', 'P1 WON'] if match[0] == 4 else ['LOST', 'WON'])[1 if match[1] > match[2] else 0]"

actions:
  keep_result(pairing):
    - if: game.score > game.score2
      then: {add: {"saved.wins[pairing - 1]": 1}}
      else: {add: {"saved.losses[pairing - 1]": 1}}
    - set: {saved.latest: "concat([[pairing, game.score, game.score2]], saved.latest[:7])"}
  row(y, words, paint, size=8):
    - spawn: {type: cell, at: [40, y], vars: {text: "words[0]", paint: paint, size: size, is_first: true}}
    - spawn: {type: cell, at: [270, y], vars: {text: "words[1]", paint: paint, size: size}}
    - spawn: {type: cell, at: [360, y], vars: {text: "words[2]", paint: paint, size: size}}
  list_latest(top, most):
    - each: range(min(most, len(saved.latest)))
      do:
        - let: {match: "saved.latest[it]"}
        - row:
            y: top + 15 * it
            words: "[pairing_name(match[0]), text(match[1]) + '-' + text(match[2]), winner_of(match)]"
            paint: "'#ff8878' if match[1] > match[2] else '#ffd030'"

entities:
  cell:
    extends: screen_text
    vars: {text: "''", paint: white, size: 8, is_first: false}
    look:
      {text: "{self.text}", color: self.paint, size: self.size, align: left if self.is_first else right, shadow: "#04102c"}

screens:
  results:
    extends: page
    texts:
      - {text: RESULTS, at: [200, 32], size: 24, color: "#ffd030", outline: "#04102c"}
      - {text: LATEST MATCHES, at: [200, 214], size: 8, color: "#88a8d8"}
      - {text: NONE YET, if: not saved.latest, at: [200, 250], size: 8}
    rules:
      - on: start
        do:
          - row: {y: 66, words: ["'AGAINST'", "'WON'", "'LOST'"], paint: "#88a8d8"}
          - row: {y: 162, words: ["''", "'P1 WON'", "'P2 WON'"], paint: "#88a8d8"}
          - each: range(4)
            do:
              row:
                y: "[86, 110, 134, 182][it]"
                words: "[pairing_name(it + 1), text(saved.wins[it]), text(saved.losses[it])]"
                paint: white
                size: 16
          - list_latest: {top: 232, most: 8}
    menu:
      at: [200, 372]
      items: [{text: BACK, do: {go: back}}]
