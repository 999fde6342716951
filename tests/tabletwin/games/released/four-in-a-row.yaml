format: 1
name: Four in a row
about: Drop discs into an upright rack, and line up four of yours across, upwards or on a slant.
players: 2

table:
  rack: {board: {columns: 7, rows: 6}, piece: disc}

flow:
  - loop: Take turns
    over: players
    until: has_line(rack, 4) or is_full(rack)
    do:
      - step: Drop a disc
        choose: {square: drops(rack)}
        do:
          - place: square

result:
  wins: has_line(rack, 4, me)
