levels:
  garden:
    vars: {way: 1, beat: 0, steps: 0}
    place:
      - {type: lantern, at: [400, 548]}
      - {type: score, at: [16, 22]}
      - {type: wave_number, at: [400, 22]}
      - {type: best, at: [784, 22]}
      - {type: lives, at: [16, 586]}
    map:
      origin: [97, 450]
      cell: [6, 6]
      legend: {c: cap, s: spot, g: gill, t: stalk}
      rows: |
        ....cccccc.......................cccccc.......................cccccc.......................cccccc....
        ..ccsscccccc...................ccsscccccc...................ccsscccccc...................ccsscccccc..
        .cccssccccscc.................cccssccccscc.................cccssccccscc.................cccssccccscc.
        cccccccssccccc...............cccccccssccccc...............cccccccssccccc...............cccccccssccccc
        cscccccsscccsc...............cscccccsscccsc...............cscccccsscccsc...............cscccccsscccsc
        cccccccccccccc...............cccccccccccccc...............cccccccccccccc...............cccccccccccccc
        .gggggggggggg.................gggggggggggg.................gggggggggggg.................gggggggggggg.
        .....tttt.........................tttt.........................tttt.........................tttt.....
        .....tttt.........................tttt.........................tttt.........................tttt.....
        ....tttttt.......................tttttt.......................tttttt.......................tttttt....
