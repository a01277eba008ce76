# The pictures are drawn by scripts/art/pang.
sprites:
  player1:
    file: art/player1.png
    size: [52, 64]
    animations:
      idle: {frames: [0, 0, 1, 1, 0, 0, 1, 2], fps: 4}
      walk: {frames: [3, 4, 5, 6, 7, 8], fps: 12}
      climb: {frames: [9, 10, 11, 12], fps: 8}
      shoot: {frames: [13, 14], fps: 16, loop: false}
      hurt: {frames: [15, 16], fps: 8}
      win: {frames: [17, 18], fps: 4}
      fall: 19
  player2: {extends: player1, file: art/player2.png}
  shield: {file: art/shield.png, size: [80, 80], fps: 12}
  lives: {file: art/lives.png, size: [24, 24]}

  ball_big: {file: art/rimmed_big.png, size: [84, 84]}
  ball_medium: {file: art/rimmed_medium.png, size: [52, 52]}
  ball_small: {file: art/rimmed_small.png, size: [28, 28]}
  ball_tiny: {file: art/rimmed_tiny.png, size: [14, 14]}
  hexagon_big:
    file: art/hexagon_big.png
    size: [96, 96]
    fps: 14
    animations:
      red_spin: {frames: "range(0, 6)"}
      blue_spin: {frames: "range(6, 12)"}
      green_spin: {frames: "range(12, 18)"}
  hexagon_medium: {extends: hexagon_big, file: art/hexagon_medium.png, size: [60, 60]}
  hexagon_small: {extends: hexagon_big, file: art/hexagon_small.png, size: [32, 32]}
  hexagon_tiny: {extends: hexagon_big, file: art/hexagon_tiny.png, size: [16, 16]}
  burst_big:
    file: art/burst_big.png
    size: [138, 138]
    fps: 20
    animations:
      red_burst: {frames: "range(0, 6)", loop: false}
      blue_burst: {frames: "range(6, 12)", loop: false}
      green_burst: {frames: "range(12, 18)", loop: false}
  burst_medium: {extends: burst_big, file: art/burst_medium.png, size: [90, 90]}
  burst_small: {extends: burst_big, file: art/burst_small.png, size: [54, 54]}
  burst_tiny: {extends: burst_big, file: art/burst_tiny.png, size: [32, 32]}

  crab: {file: art/crab.png, size: [44, 30], fps: 7}
  bird: {file: art/bird.png, size: [44, 32], animations: {flap: {frames: [0, 1, 2, 1], fps: 9}}}
  monkey:
    file: art/monkey.png
    size: [40, 34]
    fps: 7
    animations: {idle: 1, walk: {frames: [0, 1]}, climb: {frames: [2, 3]}, fall: 2, stunned: 4}
  daze: {file: art/daze.png, size: [48, 18], fps: 10}

  arrow: {file: art/arrow_full.png, size: [16, 368], border: [0, 16, 0, 0], fps: 16}
  hook:
    file: art/hook_full.png
    size: [16, 368]
    border: [0, 16, 0, 0]
    animations: {flying: 0, stuck: 1, slipping: {frames: [1, 2], fps: 12}}
  bullet: {file: art/bullet.png, size: [8, 16], fps: 15}
  muzzle_flash: {file: art/muzzle_flash.png, size: [16, 16], fps: 24, loop: false}

  block_fixed: {file: art/block_fixed.png, border: 8}
  block_ice: {file: art/block_ice.png, border: 8}
  block_amber: {file: art/block_amber.png, border: 8}
  block_rose: {file: art/block_rose.png, border: 8}
  block_jade: {file: art/block_jade.png, border: 8}
  block_violet: {file: art/block_violet.png, border: 8}
  block_break:
    file: art/block_break.png
    size: [32, 32]
    fps: 15
    animations:
      amber_rubble: {frames: "range(0, 5)", loop: false}
      rose_rubble: {frames: "range(5, 10)", loop: false}
      jade_rubble: {frames: "range(10, 15)", loop: false}
      violet_rubble: {frames: "range(15, 20)", loop: false}
  ladder: art/ladder.png
  items: {file: art/items.png, size: [28, 28]}

  frame: art/frame.png
  logo: art/logo.png
  map_marker: {file: art/map_marker.png, size: [28, 28], fps: 4}
  thumbnails: {file: art/thumbnails.png, size: [52, 32]}

particles:
  sparks: {count: 7, color: [white, gold], size: 3, life: 0.25, speed: 130, angle: 90, spread: 170}
  dust: {count: 8, color: [white, silver], shape: circle, size: 6, end_size: 2, life: 0.3, speed: 70, angle: -90, spread: 190}
  twinkle: {count: 12, color: [white, gold], size: 4, end_size: 1, life: 0.45, speed: 130}
  confetti:
    count: 70
    color: [gold, hotpink, deepskyblue, springgreen, white]
    mix: true
    size: 5
    life: 1.8
    speed: 380
    gravity: 260
    drag: 1.6

backgrounds:
  dusk: [{file: art/title.png}]
  world_map: [{file: art/world_map.png}]
  place_1: [{file: art/background_1.png, offset: [10, 10]}]
  place_2: [{file: art/background_2.png, offset: [10, 10]}]
  place_3: [{file: art/background_3.png, offset: [10, 10]}]
  place_4: [{file: art/background_4.png, offset: [10, 10]}]
  place_5: [{file: art/background_5.png, offset: [10, 10]}]
  place_6: [{file: art/background_6.png, offset: [10, 10]}]
  place_7: [{file: art/background_7.png, offset: [10, 10]}]
  place_8: [{file: art/background_8.png, offset: [10, 10]}]
  place_9: [{file: art/background_9.png, offset: [10, 10]}]
  place_10: [{file: art/background_10.png, offset: [10, 10]}]
  place_11: [{file: art/background_11.png, offset: [10, 10]}]
  place_12: [{file: art/background_12.png, offset: [10, 10]}]
  place_13: [{file: art/background_13.png, offset: [10, 10]}]
  place_14: [{file: art/background_14.png, offset: [10, 10]}]
  place_15: [{file: art/background_15.png, offset: [10, 10]}]
  place_16: [{file: art/background_16.png, offset: [10, 10]}]
  place_17: [{file: art/background_17.png, offset: [10, 10]}]
  place_18: [{file: art/background_18.png, offset: [10, 10]}]
  place_19: [{file: art/background_19.png, offset: [10, 10]}]
  place_20: [{file: art/background_20.png, offset: [10, 10]}]
  place_21: [{file: art/background_21.png, offset: [10, 10]}]
  place_22: [{file: art/background_22.png, offset: [10, 10]}]
  place_23: [{file: art/background_23.png, offset: [10, 10]}]
  place_24: [{file: art/background_24.png, offset: [10, 10]}]
  place_25: [{file: art/background_25.png, offset: [10, 10]}]
