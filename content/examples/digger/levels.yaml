boards:
  cave:
    size: [40, 22]
    cell: 32
    values:
      empty: {}
      occupied: {}        # by the digger
      dirt: {look: {sprite: dirt}}
      brick: {look: {sprite: brick}, solid: true}
      bedrock: {look: {sprite: bedrock}, solid: true}
      rock: {look: {sprite: rock}, solid: true}
      falling_rock: {look: {sprite: rock}, solid: true}
      gem: {look: {sprite: gem}}
      falling_gem: {look: {sprite: gem}, solid: true}
      shut_exit: {look: {sprite: door, animation: shut}, solid: true}
      open_exit: {look: {sprite: door, animation: open}}

levels:
  any_cave:
    abstract: true
    vars: {gems: 0, quota: 15, clock: 120}
    background: "#150e1c"
    place:
      - type: label
        at: [12, 16]
        with: {look: {text: "◆ {level.gems}/{level.quota}", align: left, color: aquamarine}}
      - {type: label, at: [240, 16], with: {look: {text: "TIME {level.clock:03}"}}}
      - {type: label, at: [410, 16], with: {look: {text: "♥ {game.lives}", color: salmon}}}
      - type: label
        at: [628, 16]
        with: {look: {text: "{game.score:06}", align: right, color: gold}}
  galleries:
    extends: any_cave
    map:
      board: cave
      legend:
        {"#": bedrock, "=": brick, ":": dirt, o: rock, "*": gem, E: shut_exit, "@": digger}
      rows: |
        ########################################
        #:::::o:::.:::::::::o:::::o*:::::.o::::#
        #:@::::*::::ooo::o.::::::::::=======o:o#
        #:::::::::::o*o:::::::o.:::::=*o*o*=:::#
        #:::::::::o:::::::::::::.:*..=:::::=o::#
        #:o::::::o.:...:::oo:o.:::::.==:::==:::#
        #::o:::o:o:::::::o::::::::::::::::o::::#
        #===========::::=========.:.:==========#
        #::::::.:.:::::::oo::o:::::::*:o:o:o:::#
        #::::o:::::::::::::o*o::o::o:::.:o:::::#
        #:::o*o::::::::..::::::::::::::::::::::#
        #o:::::::oo::o::::.....::::::o::::::o::#
        #:::...::.::::::::..*..:::::::::::o:.*:#
        #.:::*::::.:o:o::::===:::::o::o:o:o:::.#
        #::::o============*:::=============::::#
        #::o::o.:::::::::o::::::::.:::o:::::.oo#
        #:o::::*::::::::*::::::::o:::::::::::::#
        #:.:o::::.o..*:::o::::::o:::.:o:::=====#
        #*:::.:::::::::::*::::::::::.:.:::...E=#
        #:o::o::::o::o::.:::::::o:*:::..::=====#
        #::::::::::::::.o.:::::::::::o::o::::::#
        ########################################
