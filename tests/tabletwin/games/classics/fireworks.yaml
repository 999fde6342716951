name: Fireworks
about: Build the rockets in order, together, from hands that only the others see.
players: {from: 2, to: 4}

cards:
  rockets: {ranks: {from: 1, to: 3}, suits: [red, blue], copies: {1: 3, 2: 2}}

table:
  deck: {pile: rockets, shuffled: true}
  discards: {pile: empty}
  hand: {pile: empty, per: player, seen_by: others}
  height: {counter: 0, per: suit}
  hints: {counter: 3, min: 0, max: 3}
  lives: {counter: 2, min: 0}
  last_turns: {counter: count(players)}

terms:
  score: sum(height[colour] for colour in ["red", "blue"])

setup:
  do:
    - {step: Deal, who: each player, do: [{draw: 2, from: deck, to: me.hand}]}

flow:
  - loop: Take turns
    over: players
    until: lives == 0 or score == 6 or last_turns == 0
    do:
      - {branch: is_empty(deck), then: [set: last_turns -= 1]}
      - step: Play, discard or hint
        actions:
          play:
            choose: {card: me.hand}
            do:
              - {move: card, to: discards}
              - branch: card.rank == height[card.suit] + 1
                then:
                  - set: height[card.suit] += 1
                  - {branch: card.rank == 3, then: [set: hints += 1]}
                else: [set: lives -= 1]
              - {branch: lives > 0 and score < 6, then: [subflow: drawing]}
          discard:
            choose: {card: me.hand}
            needs: {that: hints < 3, reason: the hints are full}
            do: [{move: card, to: discards}, set: hints += 1, subflow: drawing]
          name_a_colour:
            choose: {friend: others, colour: card.suit for card in friend.hand}
            needs: {that: hints > 0, reason: there are no hints left}
            do: [{tell: friend.hand, which: card.suit == colour}, set: hints -= 1]
          name_a_number:
            choose: {friend: others, number: card.rank for card in friend.hand}
            needs: {that: hints > 0, reason: there are no hints left}
            do: [{tell: friend.hand, which: card.rank == number}, set: hints -= 1]

subflows:
  drawing:
    do:
      # The last card of a pile is left to no chance, so taking it is made a move of its own.
      - branch: count(deck) == 1
        then: [{step: Draw the last card, actions: {draw: }}]
      - {draw: 1, from: deck, to: me.hand}

result:
  together: lives > 0 and score == 6
  score: score if lives > 0 else 0
