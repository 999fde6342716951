format: 1
name: Shanghai darts
about: >
  Played at a real dartboard. In round 1 only the 1 counts, in round 2 only the 2, and so on.
  Hit its single, its double and its treble in one turn, and you win on the spot.
players: {from: 1, to: 6, default: 2}

lists:
  # The chances in a hundred of each result, for a fair pub player.
  rings:
    kinds:
      single: {label: The single, singles: 62, doubles: 3, trebles: 4, misses: 31}
      double: {label: The double, singles: 24, doubles: 18, trebles: 0, misses: 58}
      treble: {label: The treble, singles: 48, doubles: 0, trebles: 20, misses: 32}

table:
  score: {counter: 0, per: player}
  hit_single: {flag: false, label: the single is hit}
  hit_double: {flag: false, label: the double is hit}
  hit_treble: {flag: false, label: the treble is hit}

setup:
  options:
    rounds: {label: number of rounds, values: {from: 1, to: 20}, default: 7}

flow:
  - loop: Go up the numbers
    each: round
    times: rounds
    as: round_number
    do:
      - loop: Take turns
        over: players
        do:
          - loop: Three darts
            times: 3
            do:
              - step: Aim
                choose: {ring: rings}
                do:
                  - skill: Throw a dart
                    outcomes:
                      single:
                        odds: ring.singles
                        do: [set: me.score += round_number, set: hit_single = true]
                      double:
                        odds: ring.doubles
                        do: [set: me.score += 2 * round_number, set: hit_double = true]
                      treble:
                        odds: ring.trebles
                        do: [set: me.score += 3 * round_number, set: hit_treble = true]
                      miss: {label: Anything else, odds: ring.misses}
          - branch: hit_single and hit_double and hit_treble
            label: Shanghai
            then:
              - win: me
          - step: Pull out the darts
            do: [set: hit_single = false, set: hit_double = false, set: hit_treble = false]

result:
  highest: me.score
  estimate: me.score
