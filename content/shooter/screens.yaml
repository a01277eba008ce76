sprites:
  logo: art/logo.png

entities:
  mascot:
    look: {sprite: fighter, frame: 1, scale: 2, layer: 20}
    trail: {type: exhaust, count: 3, offset: [0, 34], size: 7, area: [18, 0], speed: 200}
    rules:
      - {on: spawn, do: {tween: {self.y: self.y - 12, time: 1.4, ease: in_out, repeat: yoyo}}}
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
    place: [{type: mascot, at: [200, 268]}]
    texts:
      - {sprite: logo, at: [200, 120]}
      - {text: THE LAST BLOOM, at: [200, 192], size: 16, color: "#ff88c4", glow: 4}
      - {text: "ARROWS CHOOSE   ENTER STARTS", at: [200, 578], size: 8, color: "#7686a8"}
    menu:
      at: [200, 366]
      items:
        - {text: CAMPAIGN, do: {screen: briefing}}
        - {text: CLASSIC, do: {play: classic}}
        - {text: LAST BOSS, do: {play: bloom}}
        - {text: HOW TO PLAY, do: {screen: manual}}
        - {text: SCORES, do: {screen: scores}}
        - {text: LEAVE, do: {go: leave}}

  briefing:
    extends: page
    vars: {note: "''"}
    texts:
      - {text: CAMPAIGN, at: [200, 70], size: 32, color: gold, outline: black}
      - {sprite: corolla, at: [200, 200]}
      - text: "Something has taken root in orbit, and its machines are falling on the coast. Fly up and cut it down."
        at: [200, 330]
        font: small
        wrap: 370
        outline: black
      - {text: "{level.note}", at: [200, 540], font: small, color: "#70c8ff", outline: black}
    menu:
      at: [200, 420]
      start: 1
      items:
        - text: EASY
          focus: {set: {level.note: "'5 ships, fewer, slower shots'"}}
          do: {play: {level: coast, vars: {difficulty: easy, lives: 5}}}
        - text: NORMAL
          focus: {set: {level.note: "'3 ships, a fair fight'"}}
          do: {play: {level: coast, vars: {difficulty: normal}}}
        - text: HARD
          focus: {set: {level.note: "'3 ships, more, faster shots'"}}
          do: {play: {level: coast, vars: {difficulty: hard}}}

  manual:
    extends: page
    texts:
      - {text: HOW TO PLAY, at: [200, 54], size: 24, color: gold, outline: black}
      - {text: "MOVE\nFIRE\nBOMB\nFLY SLOWLY", at: [30, 100], align: left, valign: top, color: "#70c8ff"}
      - {text: "ARROWS\n{keys(fire)}\n{keys(bomb)}\n{keys(focus)}", at: [370, 100], align: right, valign: top}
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

  won:
    background: coast
    music: anthem
    over_game: false
    place: [{type: mascot, at: [200, 400]}]
    texts:
      - {text: "THE SKY\nIS CLEAR", at: [200, 130], size: 32, color: gold, outline: black}
      - {text: "The last petal burns up over the sea. Time to go home.", at: [200, 230], font: small, wrap: 360, outline: black}
      - {text: "SCORE {game.score:07}", at: [200, 300], size: 24, outline: black}
      - {text: PRESS ENTER, at: [200, 550], outline: black, pulse: 1.2}
