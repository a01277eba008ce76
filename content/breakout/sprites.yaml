palettes:
  grey: {w: white, l: "#dcdcdc", m: "#b8b8b8", d: "#747474", k: "#1c1c1c"}

sprites:
  # Grey art takes its colour from the look's tint.
  brick_face:
    palette: grey
    scale: 2
    rows: |
      wwwwwwwwwwwwwwwwwwwwwwwwk
      wlllllllllllllllllllllldk
      wlwwwwwlwlllllllllllllldk
      wlllllllllllllllllllllldk
      wlllllllllllllllllllllldk
      wmmmmmmmmmmmmmmmmmmmmmmdk
      wmmmmmmmmmmmmmmmmmmmmmmdk
      wmmmmmmmmmmmmmmmmmmmmmmdk
      wmmmmmmmmmmmmmmmmmmmmmmdk
      wdddddddddddddddddddddddk
      kkkkkkkkkkkkkkkkkkkkkkkkk

  armour_face:
    palette: grey
    scale: 2
    rows:
      - |
        wwwwwwwwwwwwwwwwwwwwwwwwk
        wlllllllwwwlwlllllmmmmmdk
        wldllllwwwlwlllllmmmmdmdk
        wlllllwwwlwlllllmmmmmmmdk
        wllllwwwlwlllllmmmmmmmmdk
        wlllwwwlwlllllmmmmmmmmmdk
        wllwwwlwlllllmmmmmmmmmmdk
        wldwwlwlllllmmmmmmmmmdmdk
        wwwwlwlllllmmmmmmmmmmmmdk
        wdddddddddddddddddddddddk
        kkkkkkkkkkkkkkkkkkkkkkkkk
      - |
        wwwwwwwwwwwwwwwkwwwwwwwwk
        wlllllllwwwlwlklllmmmmmdk
        wldllllwwwlwllkklmmmmdmdk
        wlllllwwwlwllkllkmmmmmmdk
        wllllwwwlwllkllmmkkmmmmdk
        wlllwwwlwllkklmmmmmmmmmdk
        wllwwwlwllkllmmmmmmmmmmdk
        wldwwlwlllllmmmmmmmmmdmdk
        wwwwlwlllllmmmmmmmmmmmmdk
        wdddddddddddddddddddddddk
        kkkkkkkkkkkkkkkkkkkkkkkkk
      - |
        wwwwwwwwwwwwwwwkwwwwwwwwk
        wlllklllwwwlwlklllmmmmmdk
        wldllklwwwlwllkklmmmmdmdk
        wllllkkwwlwllkllkmmmmmmdk
        wllllwwklwllkllmmkkmmmmdk
        wlllwwklkklkklmmmmkmmmmdk
        wllwwwkwllkllmmmmkmkmmmdk
        wldwkkwllllkmmmmmmmmkdmdk
        wwwklwlllllmkmmmmmmmkmmdk
        wdddddddddddkdddddddddddk
        kkkkkkkkkkkkkkkkkkkkkkkkk

  steel_face:
    palette: {w: "#dfe8f5", l: "#7d889e", m: "#49526a", d: "#2b3145", k: "#151824"}
    scale: 2
    rows: |
      llllllllllllllllllllllllk
      lmmmmmmmmmmmmmmmmmmmmmmkk
      lmwkmmmmmmmmmmmmmmmmwkmkk
      lmmmmmddddddddddddmmmmmkk
      lmmmmmllllllllllllmmmmmkk
      lmmmmmmmmmmmmmmmmmmmmmmkk
      lmmmmmddddddddddddmmmmmkk
      lmwkmmllllllllllllmmwkmkk
      lmmmmmmmmmmmmmmmmmmmmmmkk
      lkkkkkkkkkkkkkkkkkkkkkkkk
      kkkkkkkkkkkkkkkkkkkkkkkkk

  bomb_face:
    palette: {w: "#ff8a70", l: "#b81c1c", m: "#961414", d: "#560a0a", k: "#1c0808", y: "#ffd23c", Y: white}
    scale: 2
    fps: 4
    rows:
      - |
        wwwwwwwwwwwwwwwwwwwwwwwwk
        wlllllllllllllllllllllldk
        wlllllllllllllllllllllldk
        wllyyyyylylllylyyyyyllldk
        wllllylllyyllylllyllllldk
        wmmmmymmmymymymmmymmmmmdk
        wmmmmymmmymmyymmmymmmmmdk
        wmmmmymmmymmmymmmymmmmmdk
        wmmmmmmmmmmmmmmmmmmmmmmdk
        wdddddddddddddddddddddddk
        kkkkkkkkkkkkkkkkkkkkkkkkk
      - |
        wwwwwwwwwwwwwwwwwwwwwwwwk
        wlllllllllllllllllllllldk
        wlllllllllllllllllllllldk
        wllYYYYYlYlllYlYYYYYllldk
        wllllYlllYYllYlllYllllldk
        wmmmmYmmmYmYmYmmmYmmmmmdk
        wmmmmYmmmYmmYYmmmYmmmmmdk
        wmmmmYmmmYmmmYmmmYmmmmmdk
        wmmmmmmmmmmmmmmmmmmmmmmdk
        wdddddddddddddddddddddddk
        kkkkkkkkkkkkkkkkkkkkkkkkk

  gift_face:
    palette: {w: "#b0fff0", l: "#149c8c", m: "#0e8074", d: "#08483f", k: "#06201c", y: "#ffe25a", Y: white}
    scale: 2
    fps: 3
    rows:
      - |
        wwwwwwwwwwwwwwwwwwwwwwwwk
        wlllllllllllllllllllllldk
        wllllllllllyllllllllllldk
        wlllllllllyyylllllllllldk
        wllllllyyyyyyyyyllllllldk
        wmmmmmmmyyyyyyymmmmmmmmdk
        wmmmmmmmmyyyyymmmmmmmmmdk
        wmmmmmmmyyymyyymmmmmmmmdk
        wmmmmmmmymmmmmymmmmmmmmdk
        wdddddddddddddddddddddddk
        kkkkkkkkkkkkkkkkkkkkkkkkk
      - |
        wwwwwwwwwwwwwwwwwwwwwwwwk
        wlllllllllllllllllllllldk
        wllllllllllYllllllllllldk
        wlllllllllYYYlllllllllldk
        wllllllYYYYYYYYYllllllldk
        wmmmmmmmYYYYYYYmmmmmmmmdk
        wmmmmmmmmYYYYYmmmmmmmmmdk
        wmmmmmmmYYYmYYYmmmmmmmmdk
        wmmmmmmmYmmmmmYmmmmmmmmdk
        wdddddddddddddddddddddddk
        kkkkkkkkkkkkkkkkkkkkkkkkk

  seed_face:
    palette: {w: "#d8a870", l: "#8c5c30", m: "#704824", d: "#402810", k: "#1c1008", g: "#80f060", G: "#30a838"}
    scale: 2
    rows: |
      wwwwwwwwwwwwwwwwwwwwwwwwk
      wlllllllllllllllllllllldk
      wlllllllggglllggglllllldk
      wlllllllGggglgggGlllllldk
      wllllllllGGgggGGllllllldk
      wmmmmmmmmmmmgmmmmmmmmmmdk
      wmmmmmmmmmmmgmmmmmmmmmmdk
      wmmmmmmmmmmmGmmmmmmmmmmdk
      wmmmmmmmmmdddddmmmmmmmmdk
      wdddddddddddddddddddddddk
      kkkkkkkkkkkkkkkkkkkkkkkkk

  flame_face:
    palette: {w: "#ffe0a0", l: "#e06818", m: "#c05010", d: "#702808", k: "#241008", y: "#ffe25a", Y: white}
    scale: 2
    rows: |
      wwwwwwwwwwwwwwwwwwwwwwwwk
      wlllllllllllylllllllllldk
      wlllllllllllyyllllllllldk
      wlllllllllylyyylllllllldk
      wlllllllllyyyyylylllllldk
      wmmmmmmmmyyyYyyyymmmmmmdk
      wmmmmmmmmyyYYYyymmmmmmmdk
      wmmmmmmmmyyYYYyymmmmmmmdk
      wmmmmmmmmmyyYyymmmmmmmmdk
      wdddddddddddddddddddddddk
      kkkkkkkkkkkkkkkkkkkkkkkkk

  stone_face:
    palette: grey
    scale: 2
    rows: |
      lllllllkllllllllllklllllk
      mmmmmmdklmmmmmmmmdklmmmdk
      mmdmmmdklmmmmdmmmdklmmmdk
      mmmmmmdklmmmmmmmmdklmmmdk
      dddddddkddddddddddkdddddk
      kkkkkkkkkkkkkkkkkkkkkkkkk
      lllklllllllllkllllllllllk
      mmdklmmmmmmmdklmmmmmdmmdk
      mmdklmmdmmmmdklmmmmmmmmdk
      dddkdddddddddkddddddddddk
      kkkkkkkkkkkkkkkkkkkkkkkkk

  bat:
    palette: {w: white, l: "#d2dcec", m: "#96a2bc", d: "#525c78", k: "#181c2c", y: "#ffd0a0", o: "#ff7040", r: "#e02828", R: "#8c1420", c: "#38c8ff", C: white}
    scale: 2
    border: [8, 0, 8, 0]
    rows: |
      ..oooookwwwwwwwwkooooo..
      .oyyyyokllllllllkoyyyyo.
      cooooookwwwwwwwwkooooooc
      CrrrrrrkllllllllkrrrrrrC
      crrrrrrkmmmmmmmmkrrrrrrc
      cRRRRRRkmmmmmmmmkRRRRRRc
      .RRRRRRkddddddddkRRRRRR.
      ..RRRRRkddddddddkRRRRR..

  sticky_bat:
    extends: bat
    palette: {y: "#e0ffc0", o: "#80f060", r: "#28b840", R: "#146c30"}

  laser_bat:
    extends: bat
    palette: {y: "#ffd8ff", o: "#f078ff", r: "#b030e0", R: "#601888"}

  pillar:
    palette: {w: "#c4d0e8", l: "#8894b4", m: "#566080", d: "#323850", k: "#10121e", c: "#7ce8ff", C: "#2098d8"}
    scale: 2
    rows: |
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kkkkkkkkkkkk
      dmlwwwllmmdd
      dmlccccccmdd
      dmlCCCCCCmdd
      dmlwwwllmmdd
      kkkkkkkkkkkk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk
      kdmlwlmmmddk

  beam:
    palette: {w: "#c4d0e8", l: "#8894b4", m: "#566080", d: "#323850", k: "#10121e", c: "#7ce8ff", C: "#2098d8"}
    scale: 2
    rows: |
      kk
      mm
      ll
      ww
      ll
      mm
      dd
      kk

  # Multi-ball, wide, laser, catch, slow, fire, net, life, points, narrow, fast.
  pill:
    palette: grey
    scale: 2
    rows:
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwllllklllkllllll
        llllllkklkkllllll
        llllllklklkllllll
        mmmmmmkmmmkmmmmmm
        mmmmmmkmmmkmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwllllklllkllllll
        llllllklllkllllll
        llllllklklkllllll
        mmmmmmkkmkkmmmmmm
        mmmmmmkmmmkmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwllllkllllllllll
        llllllkllllllllll
        llllllkllllllllll
        mmmmmmkmmmmmmmmmm
        mmmmmmkkkkkmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwlllllkkkkllllll
        llllllkllllllllll
        llllllkllllllllll
        mmmmmmkmmmmmmmmmm
        mmmmmmmkkkkmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwlllllkkkkllllll
        llllllkllllllllll
        lllllllkkklllllll
        mmmmmmmmmmkmmmmmm
        mmmmmmkkkkmmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwllllkkkkkllllll
        llllllkllllllllll
        llllllkkkklllllll
        mmmmmmkmmmmmmmmmm
        mmmmmmkmmmmmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwllllklllkllllll
        llllllkkllkllllll
        llllllklklkllllll
        mmmmmmkmmkkmmmmmm
        mmmmmmkmmmkmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwlllllklklllllll
        llllllkkkkkllllll
        llllllkkkkkllllll
        mmmmmmmkkkmmmmmmm
        mmmmmmmmkmmmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwllllllkllllllll
        llllllllkllllllll
        llllllkkkkkllllll
        mmmmmmmmkmmmmmmmm
        mmmmmmmmkmmmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwllklllllllkllll
        lllllklllllklllll
        llllllklllkllllll
        mmmmmkmmmmmkmmmmm
        mmmmkmmmmmmmkmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..
      - |
        ..lllllllllllll..
        .lwwwwwwwwwwwwwl.
        lwllkllkllkllllll
        lllllkllkllklllll
        llllllkllkllkllll
        mmmmmkmmkmmkmmmmm
        mmmmkmmkmmkmmmmmm
        .mmmmmmmmmmmmmmm.
        ..ddddddddddddd..

  eye:
    palette: {w: white, l: "#b4a8dc", m: "#786aa8", d: "#443a6c", k: "#120e20", y: "#ffe860", o: "#ff8420", r: "#b81830"}
    scale: 3
    animations: {watch: {frames: [0, 0, 1, 2, 2, 1], fps: 3}}
    rows:
      - |
        ............kkkkkkkk............
        .........kkkllllllllkkk.........
        .......kkkkkllllllllkkkkk.......
        ......kkllkkllllllllkkmmkk......
        .....kllllkklllllllmkkmmmmk.....
        ....kllllllkklllllmkkmmmmmmk....
        ...klllllllkkkkkkkkkkmmmmmmmk...
        ..kkllllllkkrrrrrrrrkkmmmmmmkk..
        ..kllllllkkrrrrrrrrrrkkmmmmmmk..
        .kklllllkrrrrrrrrrrrrrrkmmmmmkk.
        .kkkkllkkrrrrrrrrrrrrrrkkmmkkkk.
        .kkkkkkkrrrwwoooorrrrrrrkkkkkkk.
        kllllkkrroowwoooooorrrrrrkkddddk
        klllllkrroooykkyooorrrrrrkdddddk
        klllllkroooyykkyyooorrrrrkdddddk
        klllllkrooyyykkyyyoorrrrrkdddddk
        klllllkrooyyykkyyyoorrrrrkdddddk
        klllllkrooyyykkyyyoorrrrrkdddddk
        kllllmkrooyyykkyyyoorrrrrkdddddk
        klllmkkroooyykkyyooorrrrrkkddddk
        .kkkkkkkroooykkyooorrrrrkkkkkkk.
        .kkkkmmkkoooooooooorrrrkkddkkkk.
        .kkmmmmmkrroooooorrrrrrkdddddkk.
        ..kmmmmmmkkrrrrrrrrrrkkddddddk..
        ..kkmmmmmmkkrrrrrrrrkkddddddkk..
        ...kmmmmmmmkkkkkkkkkkdddddddk...
        ....kmmmmmmkkddddddkkddddddk....
        .....kmmmmkkddddddddkkddddk.....
        ......kkmmkkddddddddkkddkk......
        .......kkkkkddddddddkkkkk.......
        .........kkkddddddddkkk.........
        ............kkkkkkkk............
      - |
        ............kkkkkkkk............
        .........kkkllllllllkkk.........
        .......kkkkkllllllllkkkkk.......
        ......kkllkkllllllllkkmmkk......
        .....kllllkklllllllmkkmmmmk.....
        ....kllllllkklllllmkkmmmmmmk....
        ...klllllllkkkkkkkkkkmmmmmmmk...
        ..kkllllllkkrrrrrrrrkkmmmmmmkk..
        ..kllllllkkrrrrrrrrrrkkmmmmmmk..
        .kklllllkrrrrrrrrrrrrrrkmmmmmkk.
        .kkkkllkkrrrrrrrrrrrrrrkkmmkkkk.
        .kkkkkkkrrrwwoooooorrrrrkkkkkkk.
        kllllkkrrrrwwoooooooorrrrkkddddk
        klllllkrrrroooykkyooorrrrkdddddk
        klllllkrrroooyykkyyooorrrkdddddk
        klllllkrrrooyyykkyyyoorrrkdddddk
        klllllkrrrooyyykkyyyoorrrkdddddk
        klllllkrrrooyyykkyyyoorrrkdddddk
        kllllmkrrrooyyykkyyyoorrrkdddddk
        klllmkkrrroooyykkyyooorrrkkddddk
        .kkkkkkkrrroooykkyooorrrkkkkkkk.
        .kkkkmmkkrroooooooooorrkkddkkkk.
        .kkmmmmmkrrrroooooorrrrkdddddkk.
        ..kmmmmmmkkrrrrrrrrrrkkddddddk..
        ..kkmmmmmmkkrrrrrrrrkkddddddkk..
        ...kmmmmmmmkkkkkkkkkkdddddddk...
        ....kmmmmmmkkddddddkkddddddk....
        .....kmmmmkkddddddddkkddddk.....
        ......kkmmkkddddddddkkddkk......
        .......kkkkkddddddddkkkkk.......
        .........kkkddddddddkkk.........
        ............kkkkkkkk............
      - |
        ............kkkkkkkk............
        .........kkkllllllllkkk.........
        .......kkkkkllllllllkkkkk.......
        ......kkllkkllllllllkkmmkk......
        .....kllllkklllllllmkkmmmmk.....
        ....kllllllkklllllmkkmmmmmmk....
        ...klllllllkkkkkkkkkkmmmmmmmk...
        ..kkllllllkkrrrrrrrrkkmmmmmmkk..
        ..kllllllkkrrrrrrrrrrkkmmmmmmk..
        .kklllllkrrrrrrrrrrrrrrkmmmmmkk.
        .kkkkllkkrrrrrrrrrrrrrrkkmmkkkk.
        .kkkkkkkrrrwwrroooooorrrkkkkkkk.
        kllllkkrrrrwwoooooooooorrkkddddk
        klllllkrrrrrroooykkyooorrkdddddk
        klllllkrrrrroooyykkyyooorkdddddk
        klllllkrrrrrooyyykkyyyoorkdddddk
        klllllkrrrrrooyyykkyyyoorkdddddk
        klllllkrrrrrooyyykkyyyoorkdddddk
        kllllmkrrrrrooyyykkyyyoorkdddddk
        klllmkkrrrrroooyykkyyooorkkddddk
        .kkkkkkkrrrrroooykkyooorkkkkkkk.
        .kkkkmmkkrrrrooooooooookkddkkkk.
        .kkmmmmmkrrrrrroooooorrkdddddkk.
        ..kmmmmmmkkrrrrrrrrrrkkddddddk..
        ..kkmmmmmmkkrrrrrrrrkkddddddkk..
        ...kmmmmmmmkkkkkkkkkkdddddddk...
        ....kmmmmmmkkddddddkkddddddk....
        .....kmmmmkkddddddddkkddddk.....
        ......kkmmkkddddddddkkddkk......
        .......kkkkkddddddddkkkkk.......
        .........kkkddddddddkkk.........
        ............kkkkkkkk............

  gate_face:
    palette: {w: "#dfe8f5", m: "#49526a", d: "#2b3145", y: "#ffd23c", k: "#151824"}
    scale: 2
    rows: |
      .wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww.
      wmmmmkkkyyykkkyyykkkyyykkkyyykkkyyykkkyyykkkymmmmd
      wmwmmkkyyykkkyyykkkyyykkkyyykkkyyykkkyyykkkyymmwmd
      wmmmmkyyykkkyyykkkyyykkkyyykkkyyykkkyyykkkyyymmmmd
      wmwmmyyykkkyyykkkyyykkkyyykkkyyykkkyyykkkyyykmmwmd
      wmmmmyykkkyyykkkyyykkkyyykkkyyykkkyyykkkyyykkmmmmd
      .dddddddddddddddddddddddddddddddddddddddddddddddd.

  heart:
    palette: {r: "#ff4868", d: "#b01c40", w: white}
    scale: 2
    rows: |
      .rr...rr..
      rwrr.rrrd.
      rwrrrrrrd.
      rrrrrrrrd.
      .rrrrrrd..
      ..rrrrd...
      ...rrd....
      ....d.....
