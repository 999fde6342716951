name: Manhunt
about: A thief slips through the town unseen, and two constables who share their notes hunt him.
players: 3

lists:
  people:
    kinds:
      burglar: {label: Thief, sign: T}
      constable: {}

table:
  town:
    map:
      bank: [market, docks]
      market: [chapel, square]
      docks: [square]
      square: [chapel, gate]
      chapel: []
      gate: []
  thief: {figure: burglar, at: bank, seen_by: player(1)}
  officer: {figure: constable, per: player}
  searched: {flag: false, per: town, seen_by: law}
  caught: {flag: false, label: the thief is caught}

terms:
  law: {is: "[player(2), player(3)]", label: constables}

setup:
  do:
    - {step: Go on duty, who: law, do: [{move: me.officer, to: gate}]}

flow:
  - loop: The hunt
    each: round
    times: 4
    until: caught
    as: hour
    do:
      - step: Slip away
        who: player(1)
        choose: {goal: spaces(town)}
        secret: true
        do:
          - {move: thief, to: "step_towards(thief.place, goal)"}
      - {branch: hour == 2, then: [reveal: thief]}
      - step: Search
        who: law
        choose: {goal: place for place in neighbours(me.officer.place) if not place.searched}
        do:
          - {move: me.officer, to: goal}
          - {set: goal.searched = true, lasts: round}
          - {branch: thief.place == goal, then: [set: caught = true]}
        if_stuck: pass

result:
  wins: caught == (me in law)
