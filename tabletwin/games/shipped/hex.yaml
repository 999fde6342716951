format: 1
name: Hex
about: Lay stones on a field of hexagons, and be the first to join your two edges with a chain.
players: 2

table:
  field:
    board: {hexes: size}
    piece: stone
    homes:
      first_edge: [top, left]
      second_edge: [bottom, right]

setup:
  options:
    size: {label: board size, values: {from: 2, to: 11}, default: 7}

flow:
  - loop: Take turns
    over: players
    until: false
    text: "Take turns until one of you wins. On your turn:"
    do:
      - step: Lay a stone
        choose: {hex: empty(field)}
        do:
          - place: hex
          - branch: connects(me, me.first_edge, me.second_edge)
            then: [win: me]

result:
  text: >
    Join your two edges with an unbroken chain of your stones: player 1 the top and the bottom,
    player 2 the left and the right. A corner belongs to both its edges. There are no draws.
