entities:
  score_label: {extends: hud_score}
  heading_label: {extends: hud_label, look: {color: "#ffd93a", text: ""}}
  best_label:
    extends: heading_label
    look: {text: "BEST {max(game.high_score, game.score):06}"}
  length_label:
    extends: hud_label
    look: {text: "LENGTH {max(game.longest, game.length + 1)}", align: right, color: "#9bf05e"}
  hint: {extends: hud_label, look: {font: small, color: "#9cc9ae", text: ""}}

  points: {extends: floating_score, look: {size: 16, offset: [0, -18], color: white}}
  headline: {extends: banner, look: {size: 48, color: "#ffd93a", outline: "#2b170c", shadow: black}}
  count_in: {extends: headline, vars: {seconds: 0.5}, look: {size: 64, offset: [0, -96]}}
  notice: {extends: headline, vars: {seconds: 1}, look: {size: 24}}

  lives_label:
    extends: hud_label
    look: {text: "♥ × {game.lives}", align: right, color: "#ff6f91"}
  green_tally:
    extends: hud_label
    vars: {stars: ["'☆☆☆'", "'★☆☆'", "'★★☆'", "'★★★'"]}
    look: {text: "1P {game.score:05} {self.stars[game.wins[0]]}", align: left, color: "#9bf05e"}
  pink_tally:
    extends: green_tally
    look:
      text: "{self.stars[game.wins[1]]} {game.score2:05} {'CPU' if game.computer else '2P'}"
      align: right
      color: "#ffa8b8"
  verdict:
    extends: headline
    vars: {winner: 1, decided: false}
    look:
      text: "{'GREEN' if self.winner == 1 else 'PINK'} {'IS CHAMPION!' if self.decided else 'WINS!'}"
      color: "'#9bf05e' if self.winner == 1 else '#ffa8b8'"
