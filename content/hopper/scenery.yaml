# The skies and the ground of the courses. `python -m scripts.art.hopper` draws the files.
backgrounds:
  wood:
    - gradient: ["#f4c878", "#fdeec0", "#f8dca0"]
    - {sprite: trees, fit: tile_x, offset: [90, 20], parallax: [0.15, 0], tint: "#f4c484"}
    - {sprite: trees, fit: tile_x, offset: [0, -10], parallax: [0.4, 0], tint: "#d8905c"}
  lake:
    - gradient: ["#4a4c9c", "#d87c9c", "#ffc888", "#ffe0a0"]
    - {sprite: sun, offset: [480, 170], parallax: 0, tint: "#fff0b8"}
    - {sprite: clouds, fit: tile_x, offset: [0, 50], parallax: [0.1, 0], tint: "#ffc0c0", scroll: [-6, 0]}
    - {sprite: peaks, fit: tile_x, offset: [0, 230], parallax: [0.2, 0], tint: "#e0a0c0"}
    - {sprite: bulrushes, fit: tile_x, offset: [0, 50], parallax: [0.5, 0], tint: "#8c6090"}
  canyon:
    - gradient: ["#38a8c8", "#a8e0d8", "#ffe8b8"]
    - {sprite: sun, offset: [90, 30], parallax: 0, tint: "#fffbe0"}
    - {sprite: mesas, fit: tile_x, offset: [130, -30], parallax: [0.15, 0], tint: "#f8d0b0"}
    - {sprite: mesas, fit: tile_x, offset: [0, 50], parallax: [0.35, 0], tint: "#e8a888"}
  glacier:
    - gradient: ["#182858", "#3868a0", "#90d0d0"]
    - {stars: 60, parallax: 0}
    - {sprite: peaks, fit: tile_x, offset: [0, 150], parallax: [0.2, 0], tint: "#c0d0ff"}
    - {sprite: firs, fit: tile_x, offset: [0, 0], parallax: [0.45, 0], tint: "#5480a8"}
    - {stars: 90, size: 4, twinkle: 0, scroll: [-20, 60], parallax: 0.7}
  ridge:
    - gradient: ["#2858b8", "#5898e0", "#a8d0f0"]
    - {sprite: clouds, fit: tile_x, offset: [0, 40], parallax: [0.1, 0], tint: "#a8c8f0", scroll: [-50, 0]}
    - {sprite: peaks, fit: tile_x, offset: [0, 230], parallax: [0.15, 0], tint: "#b0b8f0"}
    - {sprite: clouds, fit: tile_x, offset: [0, 390], parallax: [0.1, 0], tint: "#e0ecff", scroll: [-110, 0]}
  cave:
    - gradient: ["#1c1838", "#30285c"]
    - {sprite: dripstones, fit: tile_x, offset: [50, 0], parallax: [0.2, 0], tint: "#3c3468"}
    - {sprite: dripstones, fit: tile_x, offset: [0, 0], parallax: [0.45, 0], tint: "#2a2450"}
  ruins:
    - gradient: ["#684878", "#c88078", "#f8c890"]
    - {sprite: clouds, fit: tile_x, offset: [0, 50], parallax: [0.1, 0], tint: "#e8a898", scroll: [-6, 0]}
    - {sprite: towers, fit: tile_x, offset: [110, -20], parallax: [0.15, 0], tint: "#c08c90"}
    - {sprite: towers, fit: tile_x, offset: [0, 30], parallax: [0.4, 0], tint: "#84647c"}
  well:
    - gradient: ["#182434", "#101824"]
    - {sprite: masonry, fit: tile, parallax: 0.5, tint: "#2c3c50"}
  marsh:
    - gradient: ["#140c28", "#502048", "#b04850"]
    - {stars: 70, parallax: 0}
    - {sprite: sun, offset: [560, 70], parallax: 0, tint: "#ffe0c8"}
    - {sprite: woods, fit: tile_x, offset: [0, 280], parallax: [0.2, 0], tint: "#804060"}
    - {sprite: bulrushes, fit: tile_x, offset: [0, 10], parallax: [0.45, 0], tint: "#38203c"}

sprites:
  sun: {file: art/sun.png, scale: 4}
  trees: {file: art/trees.png, scale: 4}
  mesas: {file: art/mesas.png, scale: 4}
  firs: {file: art/firs.png, scale: 4}
  dripstones: {file: art/dripstones.png, scale: 4}
  towers: {file: art/towers.png, scale: 4}
  bulrushes: {file: art/bulrushes.png, scale: 4}
  masonry: {file: art/masonry.png, scale: 4}
  soil: {file: art/soil.png, size: [64, 26], scale: 2, border: [0, 8, 0, 2]}
  plants: {file: art/plants.png, size: [240, 16], scale: 2}
  marks: {file: art/marks.png, size: [16, 16], scale: 2}
  ice: {file: art/ice.png, scale: 2, border: [0, 8, 0, 0]}
  waves: {file: art/waves.png, size: [16, 24], scale: 2, border: [0, 8, 0, 0], fps: 5}
  racing_air: {file: art/racing_air.png, size: [32, 32], scale: 2, fps: 30}
  rising_air: {file: art/rising_air.png, size: [32, 32], scale: 2, fps: 24}
  darkness: {file: art/darkness.png, size: [420, 260], scale: 4}
