format: 1
defaults:
  file: yards/flat.txt          # the ground is at y = 384, and is ice from x = 768 to 1152
scenarios:
  a course shows its name and its hint for a while:
    steps:
      - {ticks: 1, shows: [Yard, Nothing here bites.]}
      - {ticks: 245, hides: Yard}

  a toadstool throws the frog twice as high as a jump:
    place: [{type: toadstool, at: [112, 368]}]
    steps:
      - {until: first(frog).y < 155, ticks: 40}

  a loose stone gives way under the frog, and comes back:
    place: [{type: loose_stone, at: [300, 300], as: stone}]
    steps:
      - do: {set: {first(frog).position: [300, 270]}}
      - {ticks: 30, always: first(frog).y < 272}
      - {until: first(frog).y > 360, ticks: 40}
      - {until: stone.state == firm, ticks: 150}

  the frog slides on ice:
    steps:
      - do: {set: {first(frog).x: 720}}
      - {hold: right, ticks: 20}
      - let: {let_go_at: first(frog).x}
      - {until: first(frog).vx == 0, ticks: 60}
      - expect: first(frog).x - let_go_at > 60

  an icicle falls on a frog that stands under it:
    place: [{type: icicle, at: [112, 200]}]
    steps:
      - {ticks: 40, always: game.lives == 4}
      - {until: game.lives == 3, ticks: 40}

  a hedgehog cannot be stomped:
    place: [{type: hedgehog, at: [300, 374], as: spiny}]
    steps:
      - do: {set: {first(frog).position: [295, 320]}}
      - {until: game.lives == 3, ticks: 30}
      - expect: spiny

  a snail keeps away from where the frog starts:
    place: [{type: snail, at: [210, 373], as: crawling}]
    steps:
      - {until: crawling.x > 220, ticks: 120, always: game.lives == 4}

  a gust holds the frog up until it fails:
    place: [{type: gust, at: [112, 288], vars: {size: [96, 192]}}]
    steps:
      - {until: first(frog).y < 200, ticks: 60}
      - {until: first(frog).walker.grounded, ticks: 200}
      - expect: tick > 190

  a tailwind speeds the frog, and may be left by a hurt one:
    place:
      - {type: tailwind, at: [300, 352], vars: {size: [320, 64]}, as: wind}
      - {type: thorn_bed, at: [400, 368]}
    steps:
      - {hold: right, until: first(frog).vx == 380, ticks: 40}
      - {hold: right, until: game.lives == 3, ticks: 60}
      - do: {set: {wind.y: 0}}
      - {until: first(frog).x == 112, ticks: 90}
      - expect: first(frog).walker.speed == 220

  moonstones hold only while the frog has a firefly's light:
    place:
      - {type: firefly, at: [112, 368]}
      - {type: moonstone, at: [300, 300]}
    steps:
      - {until: level.light > 7, ticks: 5}
      - do: {set: {first(frog).position: [300, 260], level.light: 1}}
      - {ticks: 50, always: first(frog).y < 272}
      - {until: first(frog).y > 360, ticks: 50}

  the dark follows a frog that starts again:
    place: [{type: firefly, at: [600, 368]}, {type: thorn_bed, at: [300, 368]}]
    steps:
      - {hold: right, until: game.lives == 3, ticks: 70}
      - {ticks: 85}
      - expect:
          - count(darkness) == 1
          - first(darkness).x == 112

  a gate opens only for a key, and keeps it:
    place:
      - {type: gate, at: [180, 336], as: way}
      - {type: key, at: [60, 368]}
    steps:
      - {hold: right, ticks: 25, always: way}
      - {hold: left, until: level.keys == 1, ticks: 40}
      - {hold: right, until: not way, ticks: 50}
      - expect: level.keys == 0

  a lever lifts a shutter for a while:
    place:
      - {type: shutter, at: [300, 336], as: way}
      - {type: lever, at: [180, 368], vars: {seconds: 1}}
    steps:
      - {hold: right, until: first(frog).x > 350, ticks: 80}
      - {until: way.state == shut, ticks: 40}
      - {hold: left, ticks: 30, always: first(frog).x > 320}

  the flood drowns a frog that waits, and ebbs for the next:
    place: [{type: floodwater, at: [0, 400], as: tide}]
    steps:
      - do: {set: {first(goal).y: 0}}
      - {ticks: 360, always: game.lives == 4}
      - {until: game.lives == 3, ticks: 80}
      - {ticks: 85}
      - expect: tide.surface_y() > first(frog).y + 140
