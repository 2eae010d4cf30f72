version: 2
game: fleet
name: hold-the-narrows
story: >-
  A veteran squadron must keep the raiders from its supply ships until relief comes. The raiders
  want the centre of the narrows, and their hired Wing won't stay for a beating.
rulings: {round_limit: 5}
blue:
  name: Narrows Squadron
  flag_officer: {name: Admiral Ines, flagship: heavy, element: wing2}
  screen: [4 frigates]
  wing1: [5 cruisers]
  wing2: [4 cruisers]
  wing3: [4 cruisers, 1 heavy]
red:
  name: Reaver Host
  flag_officer: {name: Warlord Tesk, flagship: heavy, element: wing2}
  screen: [4 frigates]
  wing1: [4 cruisers, 1 heavy]
  wing2: [5 cruisers]
  wing3: [4 cruisers]
goals:
  - {side: blue, protect: blue train, points: 2}
  - {side: red, hold: the centre, rounds: 2, points: 2}
  - {side: blue, disable: red wing1}
arrivals:
  - {who: blue wing3, round: 3}
doctrine:
  - {who: red wing3, withdraws: half-strength}
house_rules: [veterans]
