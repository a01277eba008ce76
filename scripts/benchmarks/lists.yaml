format: 1
title: Benchmark, list edits
vars: {count: 480, items: []}

levels:
  edits:
    rules:
      - on: tick
        do:
          - set: {game.items: []}
          - {each: range(game.count), do: {append: {game.items: it}}}
          - {each: range(game.count), do: {set: {"game.items[it]": -it}}}
