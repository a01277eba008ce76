sprites:
  fireball: {file: art/fireball.png, size: [56, 56]}
  big_fireball: {file: art/big_fireball.png, size: [120, 120]}

particles:
  fireball: {sprite: fireball, count: 1, speed: 20, life: 0.45, vary: 0.2, fade: false, layer: 25}
  big_fireball: {sprite: big_fireball, count: 1, speed: 10, life: 0.7, vary: 0.3, fade: false, layer: 25}
  flames: {sprite: fireball, count: 1, speed: 60, angle: -90, spread: 40, life: 0.4, size: 4, end_size: 2, layer: 9}
  debris: {count: 14, color: [white, gold, orangered, dimgray], size: 3, end_size: 1, speed: 230, drag: 2.5, layer: 26}
  spark: {count: 3, color: [white, deepskyblue], size: 2, life: 0.2, speed: 150, layer: 26}
  shockwave: {shape: ring, count: 1, speed: 0, size: 12, end_size: 170, vary: 0, life: 0.4, layer: 27}
  exhaust: {color: [white, deepskyblue, navy], size: 4, end_size: 1, life: 0.25, speed: 60, angle: 90, spread: 20}
  smoke: {color: [orange, gray], shape: circle, size: 3, end_size: 7, life: 0.4, speed: 6}
  glitter: {count: 2, color: [white, gold], size: 4, end_size: 1, life: 0.6, speed: 40}

backgrounds:
  starfield:
    - {file: art/nebula.png, scroll: [0, 10], tint: "#a0a0c0"}
    - {stars: 70, size: 1, color: "#7080b0", scroll: [0, 40]}
  coast:
    - {file: art/sea.png, scroll: [0, 40], tint: "#8890a8"}
    - {file: art/clouds.png, scroll: [0, 100], opacity: 0.6, tint: "#3c4c78"}
  city:
    - {file: art/city.png, scroll: [0, 60], tint: "#a8a8b8"}
    - {file: art/smog.png, scroll: [0, 150], opacity: 0.55, tint: "#a8a0c0"}
  orbit:
    - {file: art/nebula.png, scroll: [0, 15]}
    - {stars: 120, size: 1, color: "#98a0c8", scroll: [0, 70]}
    - {file: art/rubble.png, scroll: [0, 120], tint: "#b8b8c8"}
  void:
    - gradient: ["#180420", "#040310"]
    - {stars: 60, size: 1, color: "#504878", scroll: [0, 200]}
