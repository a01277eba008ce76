entities:
  head:
    vars:
      spots: "#2f9a34"
      faces: [green_calm, green_hungry, green_dizzy]
      crashed: false
    shape: {box: [level.cell, level.cell]}
    look: {sprite: level.art, animation: "self.faces[0]", turn: heading, layer: 12}
    grid_mover:
      every: level.pace
      controls: true
      reverse: false
      blocked_by: [head, segment, wall]
      active: not level.ceremony
    ribbon:
      color: "#62d23c"
      outline: "#12380f"
      shine: "#9bf05e"
      shadow: "#12261f"
      width: 0.85
      taper: 3
      layer: 10
    rules:
      - on: spawn
        do: {each: range(game.length), do: {spawn: segment}}
      - on: signal go
        do: {set: {self.grid_mover.active: true}}
      - on: signal halt
        do: {set: {self.grid_mover.active: false}}

      - name: eat
        on: meet food
        do:
          - destroy: other
          - each: range(level.growth)
            do: {spawn: segment}
          - if: self.seat == 1
            then: {add: {game.score: level.worth}}
            else: {add: {game.score2: level.worth}}
          - add: {level.eaten: 1}
          - set: {game.longest: "max(game.longest, len(followers(self)) + 1)"}
          - spawn: {type: points, vars: {points: level.worth}}
          - sound: {name: munch, pitch: 1 + level.eaten % 8 / 16}
          - signal: eaten
          - signal: hungry
          - wait: level.pace
          - if: not self.crashed and len(followers(self)) > 7
            then:
              - spawn: {type: lump, at: other.position}
              - spawn: {type: lump_top, at: other.position}
      - name: catch_star
        on: meet star
        do:
          - let: {prize: 50 * (1 + floor(other.lifetime))}
          - add: {game.score: prize}
          - spawn: {type: points, vars: {points: prize}}
          - particles: sparkles
          - sound: twinkle
          - destroy: other

      - name: face
        on: step
        do:
          - let: {meal: nearest(edible)}
          - set: {self.look.animation: "self.faces[1 if meal and distance(self, meal) < 2.5 * level.cell else 0]"}
          - if: turned
            then:
              - set: {self.look.angle: -turned}
              - sound: swish
      - name: swing_round
        on: tick
        if: self.look.angle
        do: {set: {self.look.angle: "sign(self.look.angle) * max(0, abs(self.look.angle) - 30)"}}

      - name: crash
        on: blocked
        do:
          - set: {self.crashed: true, self.grid_mover.active: false, self.look.animation: "self.faces[2]"}
          - destroy: "[lump for lump in all(lump) if lump.owner == self]"
          - sound: bonk
          - shake: 9
          - flash: {color: white, alpha: 0.3, time: 0.15}
          - particles: dizzy_stars
          - signal: crash
          - wait: 0.6
          # It pops from the tail forward, in at most twenty bursts.
          - let: {body: reversed(followers(self))}
          - let: {batch: ceil(len(body) / 20)}
          - each: range(len(body))
            do:
              - let: {piece: "body[it]"}
              - destroy: piece
              - if: it % batch == 0
                then:
                  - particles: {type: scales, at: piece.position, color: self.ribbon.color}
                  - sound: {name: pop, pitch: 0.8 + it / len(body)}
                  - wait: 0.04

  second_head:
    extends: head
    seat: 2
    vars: {spots: "#c93868", faces: [pink_calm, pink_hungry, pink_dizzy]}
    grid_mover: {controls: not game.computer}
    ribbon: {color: "#ff6f91", outline: "#4a1230", shine: "#ffa8b8"}
    # The computer goes for food, but shuns small pockets and cells that its rival may take.
    functions:
      is_contested(way): distance(self.position + vector(level.cell, way), first(head)) <= level.cell
      safety(way): "min(room(way), 2 * len(followers(self)) + 9) - (0.5 if is_contested(way) else 0)"
    rules:
      - name: think
        on: step
        if: game.computer
        do:
          - let: {ways: "[way_to(nearest(food) or self), self.heading, self.heading + 90, self.heading - 90]"}
          - turn: most(safety(way) for way in ways)

  # The head's ribbon draws the body; a segment shows only as a spot on it.
  segment:
    grid_follower: {}
    shape: {circle: level.cell / 8}
    look: {color: self.owner.spots, layer: 11}

  # A meal on its way down.
  lump:
    shape: {circle: 0.66 * level.cell}
    look: {color: self.owner.ribbon.color, outline: self.owner.ribbon.outline, outline_width: round(level.cell / 14), layer: 9}
    lifetime: min(2, (len(followers(self.owner)) - 5) * level.pace)
    rules:
      - on: every 0.05
        if: self.lifetime < 0.3
        do: {set: {self.look.scale: 0.6 + self.lifetime}}
  lump_top:
    extends: lump
    shape: {circle: 0.66 * level.cell - round(level.cell / 14)}
    look: {color: self.owner.ribbon.shine, outline: self.owner.ribbon.color, outline_width: level.cell / 5, layer: 10}
