format: 1
scenarios:
  seven pieces in a row are all different:
    steps:
      - {hold: fire}
      - {ticks: 1}
      - {hold: fire}
      - {ticks: 1}
      - {hold: fire}
      - {ticks: 1}
      - {hold: fire}
      - {ticks: 1}
      - {hold: fire}
      - {ticks: 1}
      - {hold: fire}
      - {ticks: 1}
      - hold: fire
        expect: all_true(len(cells(well, p.tile)) == 4 for p in game.pieces)

  the piece that is shown comes next:
    steps:
      - let: {shown: "game.bag[0].tile"}
        expect: len(cells(preview, shown)) == 4
      - hold: fire
        expect: first(piece).tile == shown

  a held key moves once, waits, then repeats as far as the wall:
    steps:
      - {hold: left, ticks: 9, expect: first(piece).at.x == 4}
      - hold: left
        ticks: 30
        expect: min(c.x for c in cells(air, first(piece).tile)) == 0

  an upright bar is kicked off the wall as it turns:
    steps:
      - do: &bar
          - destroy: all(piece)
          - spawn:
              type: piece
              vars: {shape: "turned(game.pieces[0].shape)", at: [0, 10]}
      - hold: up
        expect:
          - first(piece).at == [2, 10]
          - len([c for c in cells(air, coral) if c.y == 10]) == 4

  a piece with no room does not turn:
    steps:
      - do: *bar
      - do: {paint: {board: well, value: mint, cells: "[[1, y] for y in range(20)]"}}
      - hold: up
        expect: first(piece).shape == turned(game.pieces[0].shape)

  a soft drop scores one a row, and a hard drop two:
    steps:
      - do: *bar
      - {hold: down, ticks: 7, expect: [first(piece).at.y == 13, game.score == 3]}
      - hold: fire
        expect:
          - game.score == 13
          - cells(well, coral) == [[0, 16], [0, 17], [0, 18], [0, 19]]

  four rows score 800, the rest comes down, and the best is kept:
    steps:
      - do: *bar
      - do:
          - paint:
              board: well
              value: mint
              cells: "[[x, y] for x in range(1, 10) for y in range(16, 20)]"
          - set: {"well[[5, 15]]": rose}
      - hold: fire
      - until: count(piece) == 1
        expect:
          - game.lines == 4
          - game.score == 816
          - cells(well, [mint, coral, lit, rose]) == [[5, 19]]
      - reopen: true
        expect: [saved.best == 816, game.score == 0]

  a piece falls a row in 48 ticks:
    steps:
      - {ticks: 96, expect: first(piece).at.y == 3}

  after fifty lines it falls three times as fast:
    vars: {lines: 50}
    steps:
      - {ticks: 96, expect: first(piece).at.y == 7}

  the game is lost when a new piece has no room:
    steps:
      - do: {paint: {board: well, value: mint, cells: "[[5, y] for y in range(2, 20)]"}}
      - {hold: fire, ticks: 2, status: lost}

  the bot clears a row:
    steps:
      - {bot: true, until: game.lines > 0, status: playing}
