name: Crazy eights
players: {from: 2, to: 5}
cards:
  playing_cards: {ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K], suits: [♣, ♦, ♠, ♥]}
table:
  stock: {pile: playing_cards, shuffled: true, refill: discards}
  discards: {pile: empty, stacked: true}
  hand: {pile: empty, per: player, seen_by: owner}
  wanted: {note: empty, label: suit wanted}
setup:
  do:
    - step: Deal
      who: each player
      do: [{draw: 5, from: stock, to: me.hand}]
    - {draw: 1, from: stock, to: discards, as: card}
    - set: wanted = card.suit
flow:
  - loop: Take turns
    over: players
    until: any(is_empty(p.hand) for p in players)
    do:
      - step: Play or draw
        actions:
          play:
            choose: {card: me.hand}
            needs:
              - that: card.rank == 8 or card.suit == wanted or card.rank == top(discards).rank
                reason: match the suit or the rank, or play an eight
            do:
              - {move: card, to: discards}
              - set: wanted = card.suit
              - branch: card.rank == 8
                then:
                  - step: Name a suit
                    choose: {suit: [♣, ♦, ♠, ♥]}
                    do: [set: wanted = suit]
          draw:
            do: [{draw: 1, from: stock, to: me.hand}]
result:
  wins: is_empty(me.hand)
