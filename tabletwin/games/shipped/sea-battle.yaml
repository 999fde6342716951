format: 1
name: Sea battle
about: Hide your fleet on a chart of your own, then take turns to shoot at your enemy’s.
players: 2

lists:
  fleet:
    label: ships
    kinds:
      galleon: {label: Galleon of 5 squares, length: 5, rank: 5, sign: G}
      frigate: {label: Frigate of 4 squares, length: 4, rank: 4, sign: F}
      sloop: {label: Sloop of 3 squares, length: 3, rank: 3, sign: S}
      brig: {label: Brig of 3 squares, length: 3, rank: 2, sign: B}
      cutter: {label: Cutter of 2 squares, length: 2, rank: 1, sign: C}

table:
  sea: {board: {columns: size, rows: size}, per: player, seen_by: owner, piece: part of a ship, kinds: fleet}
  hit: {flag: false, per: sea, sign: ✕}
  missed: {flag: false, per: sea, sign: ≈}
  wrecked: {flag: false, per: sea, shown: false}
  sunk: {counter: 0, per: player, label: ships sunk}

terms:
  enemy: left_of(me)
  # For the computer: a shot beside a ship that is hit but afloat is promising, most of all in line.
  afloat: {with: {square: square}, is: square.hit and not square.wrecked}
  promise:
    with: {shot: square}
    is: >
      sum(1 + 3 * count(far for far in neighbours(shot, 2) if afloat(far) and near in between(shot, far))
      for near in neighbours(shot) if afloat(near))

setup:
  options:
    size: {label: chart size, values: {from: 2, to: 10}, default: 7}
    ships: {label: number of ships, values: {from: 1, to: 5}, default: 4}
    shots: {label: number of shots, values: {from: 1, to: 100}, default: 49}
  needs:
    - {that: size > ships, reason: so many ships need a larger chart}
    - {that: ships < 3 or size > ships + 1, reason: a larger fleet needs room to spare}
  do:
    - loop: Launch the fleet
      over: ship for ship in fleet if ship.rank <= ships
      as: ship
      text: "Your fleet is the ships of rank 1 to {ships}. For each, longest first:"
      do:
        - step: Hide the ship
          who: each player
          at_once: true
          secret: true
          choose:
            stern: empty(me.sea)
            bow: neighbours(stern, ship.length - 1)
          needs:
            - {that: bow.number > stern.number, reason: a ship points up or to the right}
            - that: all(square.owner == nobody for square in between(stern, bow) + [bow])
              reason: another ship is in the way
          text: >
            Both players secretly lay it on empty squares of their own sea, across or up: first its
            left or lower end, then the other. Ships may touch.
          do:
            - {place: "[stern, bow] + between(stern, bow)", kind: ship}

flow:
  - loop: Take turns
    over: players
    times: shots
    until: any(p.sunk == ships for p in players)
    text: "Take turns until a fleet is sunk or both players have used their shots. On your turn:"
    do:
      - step: Fire
        choose: {target: square for square in squares(enemy.sea) if not (square.hit or square.missed)}
        text: >
          Name a square of your enemy’s sea that you have not shot at. They tell you whether it is a
          miss or a hit, and you mark it so. A ship sinks when all its squares are hit, and they
          then show it to you.
        do:
          - branch: target.owner == nobody
            then: [set: target.missed = true, say: "{me} misses at {target}."]
            else:
              - set: target.hit = true
              - let: ship = square for square in squares(enemy.sea) if square.kind == target.kind
              - branch: all(square.hit for square in ship)
                then:
                  - set: me.sunk += 1
                  - say: "{me} hits {target} and sinks a ship!"
                  - reveal: ship
                  - loop: Sink it
                    over: squares(enemy.sea)
                    as: square
                    do: [set: square.wrecked = square.wrecked or square in ship]
                else: [say: "{me} hits {target}!"]

result:
  highest: me.sunk
  text: Whoever has sunk more ships at the end wins. If both have sunk as many, it is a draw.
  estimate: >
    60 * me.sunk + sum(25 if square.hit else 3 * promise(square)
    for square in squares(enemy.sea) if square.hit or square.missed)
