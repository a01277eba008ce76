entities:
  floating_score: {extends: floating_score, look: {size: 16}}
  score: {extends: hud_score}
  coins:
    extends: hud_label
    look: {text: "● {game.coins:02}", align: center, color: gold}
  clock:
    extends: hud_label
    look: {text: "TIME {floor(time()):03}", align: right}
  course_number:
    extends: hud_label
    look: {text: "COURSE {level.course}", align: right, visible: level.course > 0}
  lives:
    extends: hud_icons
    vars: {cell: [20, 16]}
    look: {sprite: heart}
    rules:
      - {name: measure, on: tick, do: {set: {self.icons: game.lives}}}
  keyring:
    extends: hud_icons
    vars: {cell: [28, 16]}
    look: {sprite: key}
    rules:
      - {name: measure, on: tick, do: {set: {self.icons: level.keys}}}

  card_part:
    abstract: true
    lifetime: 4
    look: {layer: 205, fixed: true}
    rules:
      - {on: after 3.5, do: {tween: {self.look.alpha: 0, time: 0.4}}}
  name_card:
    extends: card_part
    shape: {box: [560, 76]}
    look: {color: "#22203a", alpha: 0.85, rounded: 10, outline: "#f6f2b0", outline_width: 2}
    rules:
      - {on: spawn, do: [{spawn: card_title}, {spawn: card_hint}]}
  card_title:
    extends: card_part
    look: {text: "{level.title}", size: 24, color: gold, shadow: black, offset: [0, -14]}
  card_hint:
    extends: card_part
    look: {text: "{level.hint}", font: small, offset: [0, 18]}
