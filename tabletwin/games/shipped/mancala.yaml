format: 1
name: Mancala
about: Sow seeds round a ring of pits, and gather more of them in your store than your opponent.
players: 2

table:
  pits:
    label: board
    board: {ring: 14}
    space: pit
    areas: {stores: 7 14}
    homes:
      side: [1 to 6, 8 to 13]
      store: [7, 14]
  seeds: {counter: 0 if item in stores else 4, per: pits, sign: ●}

terms:
  opponent: left_of(me)

flow:
  - loop: Take turns
    over: players
    until: any(all(pit.seeds == 0 for pit in p.side) for p in players)
    text: "Take turns until all six pits on one side are empty. On your turn:"
    do:
      - loop: Sow
        until: all(pit.seeds == 0 for pit in me.side)
        text: "Sow once, and again each time that you earn it:"
        do:
          - step: Empty a pit
            choose: {pit: me.side}
            needs: {that: pit.seeds > 0, reason: that pit is empty}
            text: >
              Take all the seeds from a pit on your side, and drop them one by one into the pits
              that follow it. Drop one into your own store as you pass it, but skip your
              opponent’s. If the last seed falls into your store, sow again; otherwise your turn
              ends. If it falls into an empty pit on your side and the pit facing that has seeds,
              put them and your last seed into your store.
            do:
              - let: sown = ahead(pit, pit.seeds, opponent.store)
              - set: pit.seeds = 0
              - {loop: Drop the seeds, over: sown, as: hole, do: [set: hole.seeds += 1]}
              - let: end = last(sown)
              - branch: end in me.side and end.seeds == 1 and facing(end).seeds > 0
                label: Capture
                then:
                  - {pay: facing(end).seeds, from: facing(end).seeds, to: me.store.seeds}
                  - {pay: 1, from: end.seeds, to: me.store.seeds}
              - branch: end != me.store
                then: [end: turn]
  - step: Gather what is left
    who: each player
    text: Each player puts the seeds left on their side into their own store.
    do:
      - loop: Empty the pits
        over: me.side
        as: pit
        do: [{pay: pit.seeds, from: pit.seeds, to: me.store.seeds}]

result:
  highest: me.store.seeds
  text: >
    The game ends when all six pits on one side are empty. The player with more seeds in their
    store then wins. With 24 each, it is a draw.
