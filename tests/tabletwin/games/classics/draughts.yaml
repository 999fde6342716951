name: Draughts
about: A short form, on a small board, in which nobody has to jump.
players: 2

table:
  board: {board: {columns: 6, rows: 6}, kinds: {man: "", king: ♛}}

terms:
  last_row: 6 if me == player(1) else 1

setup:
  do:
    - loop: Set up the men
      over: s for s in squares(board) if (s.column + s.row) % 2 == 0 and s.row not in [3, 4]
      as: square
      do:
        - {place: square, for: player(1) if square.row < 3 else player(2)}

flow:
  - loop: Take turns
    over: players
    times: 30
    until: any(is_empty(squares(board, p)) for p in players)
    do:
      - step: Step or jump
        actions:
          step:
            choose: {start: "squares(board, me)", target: diagonals(start)}
            needs:
              - {that: target.owner == nobody, reason: that square is taken}
              - that: start.kind == "king" or abs(target.row - last_row) < abs(start.row - last_row)
                reason: only a king goes back
            do:
              - {move: start, to: target}
              - subflow: crowning
                with: {square: target}
          jump:
            text: Jump diagonally over an opposing piece to the empty square beyond, and take it.
            choose: {start: "squares(board, me)", target: "diagonals(start, 2)"}
            needs:
              - that: target.owner == nobody and first(between(start, target)).owner in others
                reason: there is nothing to jump over
              - that: start.kind == "king" or abs(target.row - last_row) < abs(start.row - last_row)
                reason: only a king goes back
            do:
              - clear: first(between(start, target))
              - {move: start, to: target}
              - subflow: crowning
                with: {square: target}
          wait:

subflows:
  crowning:
    with: {square: square}
    do:
      - branch: square.row == last_row
        then: [{place: square, kind: king}]

result:
  highest: count(squares(board, me))
