level_files:
  words:
    공:
      args: {x: number, y: number, way: {words: {왼쪽: -1, 오른쪽: 1}}}
      spawn: {type: 공, at: [x, y], velocity: [30 * way, 0]}
