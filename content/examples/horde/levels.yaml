field: [0, 0, 1800, 1400]
background: graveyard
soundtrack: dirge
camera: {follow: survivor, lag: 0.12}

levels:
  dusk:
    vars: {clock: 120, horde: 30, rank: 0}
    place:
      - {type: survivor, at: [900, 700]}
      - type: label
        at: [400, 26]
        with:
          shape: {box: [800, 52]}
          look: {sprite: panel, fit: stretch, layer: 50, alpha: 0.85}
      - {type: health_bar, at: [12, 16]}
      - type: label
        at: [62, 37]
        with: {shape: {box: [104, 12]}, look: {color: darkslategray, layer: 70}}
      - {type: gun_bar, at: [62, 37], with: {look: {color: cyan}}}
      - type: label
        at: [120, 38]
        with: {look: {text: "{first(survivor).gun().name}", size: 8, align: left, color: cyan}}
      - type: label
        at: [400, 19]
        with: {look: {text: "{level.clock // 60}:{level.clock % 60:02}", size: 24, color: gold}}
      - {type: label, at: [400, 41], with: {look: {text: UNTIL DAWN, size: 8}}}
      - {type: label, at: [788, 17], with: {look: {text: "KILLS {game.score}", align: right}}}
      - type: label
        at: [788, 38]
        with: {look: {text: "HORDE {count(zombie)}  BEST {saved.best}", size: 8, align: right}}
      - type: label
        at: [12, 582]
        with:
          look:
            text: "FLARE {'READY' if time() >= first(survivor).flare_at else '...'}"
            align: left
            outline: black
            color: gold
    map:
      cell: [100, 100]
      legend:
        t: {type: prop, with: {look: {frame: 0}}}  # tombstone
        x: {type: prop, with: {look: {frame: 1}}}  # cross
        s: {type: prop, with: {look: {frame: 2}}}  # stump
        d: {type: prop, with: {look: {frame: 3}}}  # dug grave
        b: {type: prop, with: {look: {frame: 4}}}  # bones
        f: {type: prop, with: {look: {frame: 5}}}  # fungus
      rows: |
        t..t....f...t...sd
        d..bf.s.......stb.
        f..xx..d....t.xxtt
        ....s.d...x.s...t.
        .....xtx......fd.x
        d.bd..sfx.dd......
        ..x...s.......d.s.
        .x.t.......xsd...d
        .....t...df.d.f.s.
        ...d....x...fxx..t
        .st...x.x.........
        .....d......dd..x.
        .t...d..b..tb.....
        ......d.........f.
  midnight:  # the whole horde from the first tick
    extends: dusk
    vars: {clock: 60, horde: 2000, rank: 3}

screens:
  title:
    background: graveyard
    texts:
      - {text: HORDE, at: [400, 130], size: 96, color: "#8fc860", shadow: black, glow: 12}
      - {sprite: zombie, at: [230, 260], scale: 3}
      - {sprite: runner, at: [310, 260], scale: 3}
      - {sprite: survivor, at: [420, 260], scale: 3}
      - {sprite: zombie, at: [570, 260], scale: 3, flip_x: true}
      - {text: "GEMS BUY BETTER GUNS. {keys(fire)}: FLARE", at: [400, 510], color: cyan}
      - {text: "MOST KILLS {saved.best}", at: [400, 550], color: gold}
    menu:
      at: [400, 350]
      look: {size: 24, shadow: black}
      items:
        - {text: FROM DUSK, do: {play: dusk}}
        - {text: FROM MIDNIGHT, do: {play: midnight}}
        - {text: LEAVE, do: {go: leave}}
