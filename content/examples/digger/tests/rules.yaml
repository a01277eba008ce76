format: 1
defaults:                 # an empty cave with a floor of dirt in row 10, and the digger at [5, 9]
  level: any_cave
  place: [{type: digger, at: [176, 304], as: hero}]
  steps:
    - do: {paint: {board: cave, value: dirt, cells: "[[x, 10] for x in range(40)]"}}
scenarios:
  digging leaves a tunnel:
    steps:
      - {hold: down}
      - {ticks: 10}
      - {hold: right}
      - ticks: 10
        expect:
          - cell_at(cave, hero) == [6, 10]
          - cave[[5, 10]] == empty

  a rock and a gem fall, and rest on dirt:
    steps:
      - do: {set: {"cave[[10, 5]]": rock, "cave[[15, 5]]": gem}}
        ticks: 60
        expect: cave[[10, 9]] == rock and cave[[15, 9]] == gem

  a rock rolls off a gem, to the side that is open:
    steps:
      - do: {set: {"cave[[10, 8]]": rock, "cave[[10, 9]]": gem, "cave[[9, 9]]": dirt}}
        ticks: 40
        expect: cells(cave, rock) == [[11, 9]]

  a rock is pushed until another is behind it:
    steps:
      - do: {set: {"cave[[6, 9]]": rock, "cave[[9, 9]]": rock}}
        hold: right
        ticks: 90
        expect:
          - cells(cave, rock) == [[8, 9], [9, 9]]
          - cell_at(cave, hero) == [7, 9]

  a rock at rest on the digger does no harm:
    steps:
      - do: {set: {"cave[[5, 8]]": rock}}
        ticks: 40
        always: hero

  a falling rock costs a life, and the cave starts again:
    steps:
      - do: {set: {"cave[[5, 6]]": rock}}
        until: not hero
        ticks: 40
      - until: not cells(cave, [rock, falling_rock])
        expect: game.lives == 2
        status: playing

  the exit opens only with the quota, and pays for the time left:
    level_vars: {quota: 1}
    steps:
      - do: {set: {"cave[[6, 9]]": shut_exit, "cave[[4, 9]]": gem}}
        hold: right
        ticks: 10
        expect: cell_at(cave, hero) == [5, 9]
      - {hold: left, until: level.gems == 1, expect: "cave[[6, 9]] == open_exit"}
      - {hold: right, until: game.score > 10, expect: game.score == 610}

  the clock takes the last life:
    vars: {lives: 1}
    level_vars: {clock: 2}
    steps:
      - {ticks: 119, always: hero}
      - {until: status == lost, ticks: 100}
