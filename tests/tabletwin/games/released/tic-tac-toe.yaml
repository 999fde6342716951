format: 1
name: Tic-tac-toe
about: Get three of your marks in a line before your opponent does.
players: 2

table:
  grid: {board: {columns: 3, rows: 3}, piece: mark, marks: [X, O]}

flow:
  - loop: Take turns
    over: players
    until: has_line(grid, 3) or is_full(grid)
    do:
      - step: Mark a square
        choose: {square: empty(grid)}
        do:
          - place: square

result:
  wins: has_line(grid, 3, me)
