# What the later rounds and the level sets add to bricks.yaml.
entities:
  # Like steel it need not break, but a fireball cuts through it.
  stone:
    tags: [breakable]
    vars: {paint: "#c0a088", scatter: 0}
    shape: {box: [50, 22]}
    look: {sprite: stone_face, tint: self.paint}
    solid: true
    rules:
      - on: touch arcade_ball
        do:
          if: other.state == burning
          then: [{add: {game.score: 100}}, {destroy: self}]
          else:
            - let: {spread: "max(self.scatter, 9 if time() - other.useful_at > 3 else 0)"}
            - add: {other.heading: "random(-spread, spread)"}
            - sound: {name: clang, pitch: 0.5}
      - {on: touch bolt, do: {destroy: other}}
      - on: destroy
        do: [{particles: {type: shards, color: self.paint}}, {sound: {name: block, pitch: 0.5}}]

  # It mends only once, so that every hit is progress in the end.
  moss_brick:
    extends: tough_brick
    vars: {paint: "#30a878", has_mended: false}
    rules:
      - on: touch harmful
        if: not self.has_mended
        do:
          - wait: 4
          - if: not self.has_mended and time() - self.hurt_at > 3.9
            then:
              - set: {self.has_mended: true, self.health: self.max_health, self.look.frame: 0}
              - set: {self.look.tint: "#b0c060"}
              - particles: {type: ripple, color: self.paint, end_size: 60}

  # It glimmers now and then, so that the last one can be found.
  ghost_brick:
    extends: tough_brick
    vars: {paint: "#d0c0ff"}
    look: {alpha: 0.12}
    rules:
      - {on: touch harmful, do: {set: {self.look.alpha: 1}}}
      - on: every 3
        do:
          - wait: self.x / 800
          - if: self.health == self.max_health
            then: {set: {self.look.alpha: 0.5}}
          - wait: 0.4
          - if: self.health == self.max_health
            then: {set: {self.look.alpha: 0.12}}

  seed_brick:
    extends: brick
    vars: {paint: "#8c5c30", points: 100}
    look: {sprite: seed_face, tint: white}
    functions:
      is_near(kind, spot, reach): count(kind) > 0 and distance(nearest(kind, spot), spot) < reach
      is_free(spot): >-
        abs(spot.x - 400) < level.half_width and spot.y > 64 and spot.y < 460
        and not (is_near(breakable, spot, 1) or is_near(steel, spot, 1) or is_near(ball, spot, 36))
    rules:
      - on: destroy
        do:
          each: "[self.position + [50 * x, 22 * y] for x in [-1, 0, 1] for y in [-1, 0, 1] if x or y]"
          as: spot
          do:
            if: is_free(spot)
            then:
              - spawn:
                  type: brick
                  at: spot
                  vars: {paint: "choice(['#58e860', '#a8f048', '#ff78c8'])"}
                  as: sprout
              - if: is_near(stash, spot, 1)
                then:
                  - let: {buried: "nearest(stash, spot)"}
                  - set: {buried.attach.to: sprout}

  # A ball that enters one leaves by the other of its colour.
  warp:
    vars: {paint: "#40e0ff"}
    shape: {circle: 18}
    look: {color: "#080418", outline: self.paint, outline_width: 4}
    rules:
      - on: every 0.5
        do: {particles: {type: ripple, color: self.paint, size: 56, end_size: 4, life: 0.6}}
      - on: touch arcade_ball
        if: time() - other.warped_at > 0.25
        do:
          - let: {twin: "first([each for each in all(warp) if each != self and each.paint == self.paint])"}
          - if: twin
            then:
              - set: {other.position: twin.position, other.warped_at: time()}
              # Warps and walls alone could keep a ball on one path for ever.
              - if: time() - other.useful_at > 3
                then: {add: {other.heading: "random(-9, 9)"}}
              - particles: {type: ripple, at: twin.position, color: self.paint}
              - sound: {name: launch, pitch: 1.5}
