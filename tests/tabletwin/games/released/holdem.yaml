format: 1
name: Hold'em
about: Fixed-limit poker. Make the best five cards from the two you hold and five that all share.
players: {from: 2, to: 6}

cards:
  playing_cards:
    ranks: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]
    suits: [♠, ♥, ♦, ♣]

table:
  deck: {pile: playing_cards, shuffled: true}
  board: {pile: empty, label: shared cards}
  hand: {pile: empty, per: player, seen_by: owner}
  # A hand costs at most 48 chips, so nobody is ever all in.
  chips: {counter: 50 * hands, per: player, min: 0}
  bet: {counter: 0, per: player}
  pot: {counter: 0}
  raises: {counter: 0, label: number of bets, shown: false}
  dealer: {marker: player(1)}
  folded: {flag: false, per: player, label: out of the hand}
  due: {flag: false, per: player, label: due to act, shown: false}

terms:
  highest_bet: max(p.bet for p in players)
  to_call: {is: highest_bet - me.bet, label: amount to call}
  still_in: {is: p for p in players if not p.folded, label: players still in}
  small_blind: dealer if count(players) == 2 else left_of(dealer)
  big_blind: left_of(small_blind)

setup:
  options:
    hands: {label: number of hands, values: {from: 1, to: 20}, default: 6}

flow:
  - loop: Play the hands
    each: game
    times: hands
    do:
      - step: Deal
        who: each player
        do:
          - {draw: 2, from: deck, to: me.hand}
      - step: Post the blinds
        do:
          - {pay: 1, from: small_blind.chips, to: small_blind.bet}
          - {pay: 2, from: big_blind.chips, to: big_blind.bet}
          - set: raises = 1
      - loop: Four rounds of betting
        each: round
        times: 4
        until: count(still_in) == 1
        as: round_number
        do:
          - branch: round_number > 1
            then:
              - step: Turn up shared cards
                do:
                  - {draw: 3 if round_number == 2 else 1, from: deck, to: board}
          - subflow: betting
            with:
              stake: 2 if round_number <= 2 else 4
              opener: left_of(big_blind) if round_number == 1 else left_of(dealer)
      - branch: count(still_in) > 1
        then:
          - step: Showdown
            who: still_in
            do:
              - reveal: me.hand
              - say: "{poker_name(me.hand + board)}"
      - step: Take the pot
        do:
          - {share: pot, to: me.chips, among: still_in, best: poker_hand(me.hand + board)}
      - step: Hand in the cards
        who: each player
        do:
          - {move: me.hand, to: deck}
          - set: me.folded = false
      - step: Pass the deal
        do:
          - {move: board, to: deck}
          - shuffle: deck
          - set: dealer = left_of(dealer)

subflows:
  betting:
    with: {stake: number, opener: player}
    do:
      - step: Open the betting
        who: still_in
        do:
          - set: me.due = true
      - loop: Bet in turn
        over: players
        starting: opener
        only: not me.folded
        until: count(still_in) == 1 or not any(p.due for p in still_in)
        do:
          - step: Fold, check, call or raise
            actions:
              fold:
                needs: {that: to_call > 0, reason: there is no bet to answer}
                do:
                  - set: me.folded = true
              check:
                needs: {that: to_call == 0, reason: there is a bet to answer}
              call:
                needs: {that: to_call > 0, reason: there is no bet to answer}
                do:
                  - {pay: to_call, from: me.chips, to: me.bet}
              raise:
                needs: {that: raises < 4, reason: four bets a round are the most}
                do:
                  - {pay: to_call + stake, from: me.chips, to: me.bet}
                  - set: raises += 1
                  - step: Ask for an answer
                    who: still_in
                    do:
                      - set: me.due = true
          - set: me.due = false
      - step: Gather the bets
        who: each player
        do:
          - {pay: me.bet, from: me.bet, to: pot}
      - set: raises = 0

result:
  highest: me.chips - 50 * hands
  stakes: true
  estimate: me.chips + me.bet - 50 * hands
  look_ahead: game
