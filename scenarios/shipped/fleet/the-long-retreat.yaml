version: 2
game: fleet
name: the-long-retreat
story: >-
  The Regent's drives need two rounds to charge, and then her flagship must get clear. The pursuers
  mean to take her alive, and their laggard Wing is coming up.
rulings: {round_limit: 5}
blue:
  name: Regent's Escort
  flag_officer: {name: Commodore Hale, flagship: cruiser, element: wing1}
  line_officers: [{name: Regent Ysolde, flagship: cruiser, element: wing2}]
  screen: [3 frigates]
  wing1: [3 cruisers]
  wing2: [3 cruisers, 1 heavy]
  wing3: [4 cruisers]
red:
  name: Usurper's Fleet
  flag_officer: {name: Duke Orlan, flagship: heavy, element: wing2}
  screen: [4 frigates]
  wing1: [4 cruisers]
  wing2: [5 cruisers, 1 heavy]
  wing3: [4 cruisers]
goals:
  - {side: blue, escape: Regent Ysolde}
arrivals:
  - {who: red wing3, round: 2, roll: 3}
house_rules:
  - name: Cold drives
    when: {who: blue, until_round: 2}
    then: {forbid: withdraw}
