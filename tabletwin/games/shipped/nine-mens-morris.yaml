format: 1
name: Nine men’s morris
about: Line up three of your men to take one of your opponent’s, until they have too few to go on.
players: 2

table:
  board:
    space: point
    piece: man
    map:
      - a7 .  .  d7 .  .  g7
      - .  b6 .  d6 .  f6 .
      - .  .  c5 d5 e5 .  .
      - a4 b4 c4 .  e4 f4 g4
      - .  .  c3 d3 e3 .  .
      - .  b2 .  d2 .  f2 .
      - a1 .  .  d1 .  .  g1
    lines: [
      a7 d7 g7, b6 d6 f6, c5 d5 e5, a4 b4 c4, e4 f4 g4, c3 d3 e3, b2 d2 f2, a1 d1 g1,
      a7 a4 a1, b6 b4 b2, c5 c4 c3, d7 d6 d5, d3 d2 d1, e5 e4 e3, f6 f4 f2, g7 g4 g1,
    ]
  reserve: {counter: 9, per: player, label: men in hand}

terms:
  opponent: left_of(me)
  men: spaces(board, me)
  loose_men: man for man in men if not in_line(man)

flow:
  - loop: Take turns
    over: players
    times: 100
    text: "Take turns, at most 100 each. On your turn:"
    do:
      - step: Place or move a man
        actions:
          place:
            when: me.reserve > 0
            choose: {point: empty(board)}
            text: As long as you have men in hand, put one of them on an empty point.
            do:
              - place: point
              - set: me.reserve -= 1
              - {subflow: mill, with: {point: point}}
          move:
            when: me.reserve == 0
            choose: {man: men, goal: empty(board) if count(men) == 3 else neighbours(man)}
            needs: {that: goal.owner == nobody, reason: that point is taken}
            text: >
              Once all your men are placed, move one along a line to the next point, which must be
              empty. When you have only three left, you may move one to any empty point.
            do:
              - {move: man, to: goal}
              - {subflow: mill, with: {point: goal}}
        if_stuck: [{win: opponent, text: You lose the game.}]

subflows:
  mill:
    label: Close a mill
    with: {point: space}
    do:
      - branch: in_line(point)
        text: If the man that you placed or moved now makes a mill, which is three of your men in a line
        then:
          - step: Take a man
            choose: {victim: opponent.men if is_empty(opponent.loose_men) else opponent.loose_men}
            text: Take one of your opponent’s men off the board. It must be in no mill, unless all are.
            do: [clear: victim]
          - branch: count(opponent.men) + opponent.reserve < 3
            text: If your opponent has fewer than three men left
            then: [win: me]

result:
  text: >
    You win when your opponent is down to two men, or cannot move. If nobody has won after 100
    turns each, the game is a draw.
