name: Hearts
about: Avoid the hearts and the queen of spades.
players: 4

cards:
  playing_cards:
    ranks: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]
    suits: [♣, ♦, ♠, ♥]
    properties:
      points: {♥: 1, Q♠: 13}

table:
  deck: {pile: playing_cards, shuffled: true}
  hand: {pile: empty, per: player, seen_by: owner}
  passed: {pile: empty, per: player, seen_by: owner, label: passed cards}
  played: {pile: empty, per: player, label: card}
  tricks: {pile: empty, per: player, seen_by: nobody}
  score: {counter: 0, per: player}
  leader: {marker: player(1)}
  led: {note: empty, label: suit led}
  broken: {flag: false, label: hearts are broken}

terms:
  strength: rank(me.played) if top(me.played).suit == led else 0

flow:
  - step: Deal
    who: each player
    do:
      - {draw: 13, from: deck, to: me.hand}
  - step: Pass
    who: each player
    at_once: true
    choose: {cards: {some_of: me.hand, exactly: 3}}
    do:
      - {move: cards, to: me.passed}
  - step: Take the passed cards
    who: each player
    do:
      - {move: right_of(me).passed, to: me.hand}
  - step: Find the two of clubs
    who: each player
    only: any(card.rank == 2 and card.suit == "♣" for card in me.hand)
    do:
      - set: leader = me
  - loop: Play tricks
    each: round
    times: 13
    do:
      - loop: Play to the trick
        over: players
        starting: leader
        do:
          - step: Play a card
            choose: {card: me.hand}
            needs:
              - that: me == leader or card.suit == led or not any(c.suit == led for c in me.hand)
                reason: you must follow suit
              - that: me != leader or card.suit != "♥" or broken or all(c.suit == "♥" for c in me.hand)
                reason: hearts are not broken yet
            do:
              - {move: card, to: me.played}
              - branch: me == leader
                then: [set: led = card.suit]
              - branch: card.suit == "♥"
                then: [set: broken = true]
      - set: leader = with_highest(p.strength for p in players)
      - say: "{leader} takes the trick."
      - step: Gather the trick
        who: each player
        do:
          - {move: me.played, to: leader.tricks}
      - set: led = ""
  - step: Score
    who: each player
    do:
      - set: me.score += sum(card.points for card in me.tricks)

result:
  lowest: me.score
