name: Market town
about: Buy better cards for your deck, and own the most land when the manors are sold out.
players: {from: 2, to: 3}

cards:
  goods:
    kinds:
      copper: {copies: 21, cost: 0, coins: 1}
      silver: {copies: 8, cost: 3, coins: 2}
      field: {copies: 12, cost: 2, land: 1}
      manor: {copies: 4, cost: 5, land: 4}
      fair:
        copies: 5
        cost: 3
        is_action: true
        text: Everything costs you 1 less this turn. Draw a card.
        effect: [{set: discount += 1, lasts: turn}, {draw: 1, from: me.deck, to: me.hand}]

table:
  supply: {pile: goods, per: goods, only: card == item, stacked: true}
  discards: {pile: empty, per: player, stacked: true}
  deck: {pile: empty, per: player, seen_by: nobody, refill: discards}
  hand: {pile: empty, per: player, seen_by: owner}
  played: {pile: empty, per: player, label: played cards}
  discount: {counter: 0}

terms:
  worth: {with: {cards: cards}, label: "worth of {cards}", is: sum(card.coins for card in cards)}

setup:
  do:
    - step: Make the decks
      who: each player
      do:
        - {take: 6, of: copper, from: copper.supply, to: me.deck}
        - {take: 2, of: field, from: field.supply, to: me.deck}
        - shuffle: me.deck
        - {draw: 4, from: me.deck, to: me.hand}

flow:
  - loop: Take turns
    over: players
    times: 10
    until: is_empty(manor.supply)
    do:
      - step: Play a card
        choose: {card: card for card in me.hand if card.is_action}
        do: [{move: card, to: me.played}, {resolve: card, among: goods}]
        if_stuck: pass
      - {move: me.hand, to: me.played}
      - let: money = worth(me.played) + discount
      - step: Buy
        actions:
          buy:
            choose: {good: goods}
            needs:
              - {that: not is_empty(good.supply), reason: it is sold out}
              - {that: good.cost <= money, reason: it costs too much}
            do: [{draw: 1, from: good.supply, to: me.discards}]
          save:
      - {move: me.played, to: me.discards}
      - {draw: 4, from: me.deck, to: me.hand}

result:
  highest: sum(card.land for card in me.deck + me.hand + me.discards)
