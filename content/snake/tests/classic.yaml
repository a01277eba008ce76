format: 1
scenarios:
  it starts in the centre and steps right every tenth of a second:
    steps:
      - ticks: 5
        always: cell_of(first(head)) == [30, 15]
      - ticks: 1
        expect: cell_of(first(head)) == [31, 15]
      - ticks: 60
        expect: cell_of(first(head)) == [41, 15]

  the fence ends the game:
    steps:
      - ticks: 179
        expect: cell_of(first(head)) == [59, 15]
        status: playing
      - ticks: 1
        status: lost

  food is worth 10, adds a segment and comes back:
    place:
      - {type: food, at: [536, 296], as: bite}
    steps:
      - ticks: 6
        expect:
          - not bite
          - game.score == 10
          - count(segment) == 4
          - count(food) == 2

  up then left within one step makes two safe turns:
    steps:
      - hold: up
      - hold: left
      - ticks: 4
        expect: cell_of(first(head)) == [30, 14]
      - ticks: 6
        expect: cell_of(first(head)) == [29, 14]
        status: playing

  it does not reverse:
    steps:
      - hold: left
        ticks: 12
        expect: cell_of(first(head)) == [32, 15]
        status: playing

  it may follow its tail into the cell that is being left:
    steps:
      - hold: up
      - hold: left
      - hold: down
      - ticks: 15
        expect: cell_of(first(head)) == [29, 15]
        status: playing

  biting itself ends the game:
    vars: {length: 4}
    steps:
      - hold: up
      - hold: left
      - hold: down
      - ticks: 15
        status: lost

  from the menu it waits for a countdown:
    vars: {from_menu: true}
    steps:
      - ticks: 89
        always: cell_of(first(head)) == [30, 15]
      - until: cell_of(first(head)) == [31, 15]
        ticks: 10
