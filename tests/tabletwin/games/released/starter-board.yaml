format: 1
name: My board game
about: Take turns to lay a stone, and be the first with four in a line.
players: 2

# What lies on the table.
table:
  board: {board: {columns: 5, rows: 5}, piece: stone}

# What happens, from top to bottom. In a loop over the players, `me` is whose turn it is.
flow:
  - loop: Take turns
    over: players
    until: has_line(board, 4) or is_full(board)
    do:
      - step: Lay a stone
        choose: {square: empty(board)}
        do:
          - place: square

result:
  wins: has_line(board, 4, me)
