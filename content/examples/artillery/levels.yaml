boards:
  land:
    size: [400, 250]
    cell: 2
    values:
      air: {}
      grass: {look: "#9bd45a", solid: true}
      turf: {look: "#4f9a45", solid: true}
      loam: {look: "#8a5a3c", solid: true}
      clay: {look: "#734733", solid: true}
      sand: {look: "#96693f", solid: true}
      shale: {look: "#54362f", solid: true}
      rock: {look: "#3c2a2e", solid: true}
      ash: {look: "#241a20", solid: true}

levels:
  hills:
    background: dusk
    vars:
      phases: "[random(0, 360) for i in range(4)]"
      strata:                 # each is laid from its depth down, over those before it
        - {soil: grass, depth: 0}
        - {soil: turf, depth: 4}
        - {soil: loam, depth: 12}
        - {soil: clay, depth: 40}
        - {soil: sand, depth: 66}
        - {soil: shale, depth: 72}
        - {soil: rock, depth: 120}
    place:
      - {type: gun, at: ["2 * randint(35, 80)", 0], with: {seat: 1}}
      - type: gun
        at: ["2 * randint(320, 365)", 0]
        vars: {facing: -1, color: deepskyblue, name: "'BLUE'"}
        with: {seat: 2}
      - type: caption
        at: [20, 24]
        with: {look: {text: "{game.shooter.name} TO FIRE", align: left}}
      - type: caption
        at: [780, 24]
        with:
          look: {text: "ANGLE {game.shooter.angle:.0}  POWER {game.shooter.power:.0}", align: right}
      - type: caption
        at: [400, 64]
        with:
          look:
            text: "{'◀' if game.wind < 0 else ' '} WIND {abs(game.wind)} {'▶' if game.wind > 0 else ' '}"
            color: gold
            align: center
