name: Nim
about: Take stones from one heap at a time. Whoever takes the last loses.
players: 2

lists:
  heaps:
    kinds:
      small: {label: Small heap, size: 1}
      middle: {label: Middle heap, size: 2}
      large: {label: Large heap, size: 3}

table:
  stones: {counter: item.size, per: heaps}

flow:
  - loop: Take turns
    over: players
    until: false
    do:
      - step: Take stones
        choose: {heap: heaps, amount: "numbers(1, heap.stones)"}
        do: [set: heap.stones -= amount]
        if_stuck: [win: me]
