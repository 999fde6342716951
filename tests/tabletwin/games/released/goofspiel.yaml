format: 1
name: Goofspiel
about: Both players hold the same cards, and bid them in secret for prizes that turn up one by one.
players: 2

cards:
  bid_cards: {label: spades, ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], suits: [♠]}
  prize_cards: {label: diamonds, ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], suits: [♦]}

table:
  prizes: {pile: prize_cards, only: card.rank <= cards, shuffled: true, label: prize deck}
  prize: {pile: empty, label: prize card}
  discards: {pile: empty, stacked: true, label: discard pile}
  hand: {pile: bid_cards, only: card.rank <= cards, per: player, seen_by: owner}
  bid: {pile: empty, per: player, label: bid card}
  points: {counter: 0, per: player}

setup:
  options:
    cards: {label: number of rounds, values: {from: 3, to: 13}, default: 13}

flow:
  - loop: Bid for the prizes
    each: round
    until: is_empty(prizes)
    do:
      - step: Turn up a prize
        do:
          - {draw: 1, from: prizes, to: prize}
      - branch: is_empty(prizes)
        then:
          - step: Bid the last card
            who: each player
            do:
              - {move: me.hand, to: me.bid}
        else:
          - step: Bid
            who: each player
            at_once: true
            choose: {card: me.hand}
            do:
              - {move: card, to: me.bid}
      - step: Award the prize
        who: each player
        only: all(rank(me.bid) > rank(p.bid) for p in others)
        do:
          - set: me.points += rank(prize)
      - step: Clear the bids
        who: each player
        do:
          - {move: me.bid, to: discards}
      - step: Clear the prize
        do:
          - {move: prize, to: discards}

result:
  highest: me.points
