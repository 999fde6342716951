name: Reversi
players: 2

table:
  board: {board: {columns: 8, rows: 8}, piece: disc}

setup:
  do:
    - {place: "square(board, 4, 4)", for: player(1)}
    - {place: "square(board, 5, 5)", for: player(1)}
    - {place: "square(board, 4, 5)", for: player(2)}
    - {place: "square(board, 5, 4)", for: player(2)}

terms:
  moves: {is: "s for s in empty(board) if not is_empty(flanked(s, me))", label: open squares}

flow:
  - loop: Take turns
    over: players
    until: all(is_empty(p.moves) for p in players)
    only: not is_empty(moves)
    do:
      - step: Place a disc
        choose: {square: moves}
        do:
          - loop: Turn them over
            over: flanked(square, me)
            as: flanked_square
            do:
              - {place: flanked_square}
          - {place: square}

result:
  highest: count(squares(board, me))
