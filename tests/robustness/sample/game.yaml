format: 1
title: 공 놀이
size: [160, 120]
vars:
  점수: 0
  note: "'안녕'"
  ready: true
  speed: 1.5
sprites:
  별:
    palette: {"#": white, o: red}
    rows: |
      .#o
      #.

      o##
  사진: art/그림.png
background:
  tiles:
    sheets: [별]
    rows: |
      1 . 1h
      . 1
sounds:
  삑: {notes: C5 E5, length: 0.1}
entities:
  공:
    shape: {circle: 4}
    look: {sprite: 별}
    velocity: [40 * game.speed, 70]
    edges: bounce
    rules:
      - on: every 0.1
        if: game.ready
        do:
          - add: {game.점수: 1000}
          - sound: 삑
  벽돌:
    shape: {box: [8, 8]}
    look: {sprite: 사진}
  label:
    look:
      align: right
      text: |
        점수 {game.점수}
        {game.note}
levels:
  처음:
    file: stages/하나.txt
    place:
      - {type: label, at: [150, 80]}
    map:
      cell: [10, 10]
      legend: {"#": 벽돌, 가: 공}
      rows: |

        # #가

        .##
