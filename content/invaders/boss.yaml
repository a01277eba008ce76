# Every fifth wave. Each state after `arriving` is a phase.
entities:
  queen:
    extends: pest
    vars: {max_health: 25 + 4 * game.wave, points: 600 * game.wave, flinch: 0.6, hurt_at: time() + 2, gap: 400}
    shape: {box: [84, 72]}
    look: {sprite: queen}
    edges: {left: bounce, right: bounce}
    actions:
      rage(next, height, pace):
        - set: {self.vx: pace * sign(self.vx)}
        - tween: {self.y: height, time: 1, ease: in_out}
        - particles: blaze
        - shake: 8
        - sound: shriek
        - state: next
    rules:
      - on: spawn
        do:
          - spawn: {type: boss_frame, at: [400, 52]}
          - spawn: {type: boss_bar, at: [400, 52]}
          - tween: {self.y: 150, time: 2, ease: out}
          - sound: shriek
      - on: destroy
        do:
          - destroy: concat(all(boss_frame), all(boss_bar))
          - particles: {type: blaze, count: 220, speed: 480, life: 1.5}
          - flash: white
          - shake: {strength: 14, time: 0.9}
          - sound: snuffed
    states:
      arriving:
        rules:
          - {on: after 2, do: [{set: {self.vx: 90}}, {state: spitting}]}
      spitting:
        rules:
          - on: every 1.5
            if: first(lantern)
            do:
              - volley: {type: venom, aim: lantern, count: 3, spread: 48, speed: 220, offset: [0, 36]}
              - sound: spit
          - on: when self.health <= self.max_health * 2 / 3
            do: {rage: {next: calling, height: 120, pace: 130}}
      calling:
        rules:
          - on: every 2.4
            if: first(lantern)
            do: {volley: {type: mosquito, count: 2, angle: 90, spread: 160, radius: 50}}
          - on: when self.health <= self.max_health / 3
            do: {rage: {next: storming, height: 230, pace: 170}}
      # Curtains of bombs, each with one gap that the lantern can reach.
      storming:
        look: {tint: "#ffb0a0", glow: 6}
        rules:
          - on: every 2.2
            if: first(lantern)
            do:
              - set: {self.gap: "clamp(first(lantern).x + choice([-150, -90, 90, 150]), 70, 730)"}
              - each: "[x for x in range(10, 800, 30) if abs(x - self.gap) > 60]"
                do: {spawn: {type: bomb, at: [it, 280], velocity: [0, 170]}}
              - sound: downpour

  venom:
    extends: bomb
    shape: {circle: 6}
    look: {sprite: null, color: "#ff6ad8", shaded: true, glow: 6}
    edges: destroy

  boss_frame:
    shape: {box: [306, 14]}
    look: {color: "#070a20", outline: "#9fb0e8", layer: 199, fixed: true}
  boss_bar:
    extends: hud_bar
    vars: {width: 300}
    look: {color: "#ff9ae0", gradient: crimson}
    rules:
      - {name: measure, on: tick, do: {set: {self.fill: self.owner.health / self.owner.max_health}}}
