format: 1
name: My card game
about: Everyone lays a card at the same time, and the highest scores.
players: {from: 2, to: 4}

cards:
  playing_cards: {ranks: [2, 3, 4, 5, 6, 7, 8, 9, 10], suits: [♠, ♥, ♦, ♣]}

# What lies on the table, and who may see it.
table:
  deck: {pile: playing_cards, shuffled: true}
  discards: {pile: empty, stacked: true, label: discard pile}
  hand: {pile: empty, per: player, seen_by: owner}
  laid: {pile: empty, per: player, label: laid card}
  points: {counter: 0, per: player}

setup:
  do:
    - step: Deal
      who: each player
      do:
        - {draw: 5, from: deck, to: me.hand}

# What happens, from top to bottom. In a step for each player, `me` is each in turn.
flow:
  - loop: Five rounds
    each: round
    times: 5
    as: round_number
    do:
      - step: Lay a card
        who: each player
        at_once: true
        choose: {card: me.hand}
        do:
          - {move: card, to: me.laid}
      - step: Score
        who: each player
        only: all(rank(me.laid) >= rank(p.laid) for p in others)
        do:
          - set: me.points += round_number
      - step: Clear the table
        who: each player
        do:
          - {move: me.laid, to: discards}

result:
  highest: me.points
