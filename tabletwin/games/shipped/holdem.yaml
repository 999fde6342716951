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
  to_call:
    is: highest_bet - me.bet
    label: amount to call
    text: What your bet lacks to match the highest bet of this round.
  still_in: {is: p for p in players if not p.folded, label: players still in}
  small_blind:
    is: dealer if count(players) == 2 else left_of(dealer)
    text: The player to the left of the dealer. With two players, it is the dealer.
  big_blind: {is: left_of(small_blind), text: The player to the left of the small blind.}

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
        text: The small blind bets 1 chip and the big blind 2. That counts as the first bet.
        do:
          - {pay: 1, from: small_blind.chips, to: small_blind.bet}
          - {pay: 2, from: big_blind.chips, to: big_blind.bet}
          - set: raises = 1
      - loop: Four rounds of betting
        each: round
        times: 4
        until: count(still_in) == 1
        as: round_number
        text: "Play four rounds, unless only one player is still in. In each round:"
        do:
          - branch: round_number > 1
            text: Before each round but the first
            then:
              - step: Turn up shared cards
                text: Turn up three shared cards for the second round, and one more for each later one.
                do:
                  - {draw: 3 if round_number == 2 else 1, from: deck, to: board}
          - subflow: betting
            text: >
              The stake is 2 in the first two rounds, and 4 in the last two. In the first round the
              player to the left of the big blind opens; later, the player to the left of the dealer.
            with:
              stake: 2 if round_number <= 2 else 4
              opener: left_of(big_blind) if round_number == 1 else left_of(dealer)
      - branch: count(still_in) > 1
        then:
          - step: Showdown
            who: still_in
            text: The players still in show their hands.
            do:
              - reveal: me.hand
              - say: "{poker_name(me.hand + board)}"
      - step: Take the pot
        do:
          - {share: pot, to: me.chips, among: still_in, best: poker_hand(me.hand + board)}
      - step: Hand in the cards
        who: each player
        text: All hands go back into the deck, and everyone is in again.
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
        text: >
          Starting with the opener, the players still in take turns, until only one is left, or all
          have had a turn and matched the highest bet. On your turn:
        do:
          - step: Fold, check, call or raise
            actions:
              fold:
                needs: {that: to_call > 0, reason: there is no bet to answer}
                text: If there is a bet to answer, you may give up. You are out of this hand.
                do:
                  - set: me.folded = true
              check:
                needs: {that: to_call == 0, reason: there is a bet to answer}
                text: If there is no bet to answer, you may stay in for nothing.
              call:
                needs: {that: to_call > 0, reason: there is no bet to answer}
                text: Answer a bet by paying the amount to call.
                do:
                  - {pay: to_call, from: me.chips, to: me.bet}
              raise:
                needs: {that: raises < 4, reason: four bets a round are the most}
                text: >
                  Bet the amount to call, and the stake on top of it. A round has at most four bets
                  and raises.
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
        text: All bets go into the pot.
        do:
          - {pay: me.bet, from: me.bet, to: pot}
      - set: raises = 0

result:
  highest: me.chips - 50 * hands
  stakes: true
  text: Play the agreed hands. Whoever has won the most chips by then wins the game.
  estimate: me.chips + me.bet - 50 * hands
  look_ahead: game
