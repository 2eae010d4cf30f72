version: 2
game: fleet
name: the-mutineers
story: Half a navy has risen under its captains, and the admiralty sends veterans and a large staff.
unit_types:
  - {name: Veteran Flotilla, like: cruiser, firepower: 2}
  - {name: Boarding Flotilla, like: frigate, firepower: 2, ew: 0}
  - {name: Missile Battery, like: heavy, mobility: 0, defense: 1}
tactics:
  - {name: Offer Amnesty, like: Unnerve Them, amount: 2, difficulty: 5}
  - {name: Grapple and Board, like: Full Ahead, amount: 4, difficulty: 2}
blue:
  name: Loyal Squadron
  flag_officer: {name: Admiral Castell, dice: 5, flagship: heavy, element: wing2}
  staff: [{name: Provost Anker, dice: 5}, Envoy Lune]
  screen: [4 frigates]
  wing1: [2 Veteran Flotillas, 2 cruisers]
  wing2: [2 Veteran Flotillas, 2 cruisers, 1 heavy]
  wing3: [2 Veteran Flotillas, 2 cruisers]
red:
  name: Free Squadron
  stress_gauge: 7
  cohesion: 4
  flag_officer: {name: Delegate Marsh, dice: 3, flagship: cruiser, element: wing2}
  line_officers:
    - {name: Captain Dray, dice: 5, flagship: Boarding Flotilla, element: wing1}
    - {name: Captain Okoro, flagship: heavy, element: wing3}
    - {name: Lieutenant Finch, flagship: frigate, element: screen}
  staff: [Clerk Tansy]
  screen: [4 frigates]
  wing1: [4 cruisers, 2 Boarding Flotillas]
  wing2: [6 cruisers, 2 Missile Batteries]
  wing3: [5 cruisers]
