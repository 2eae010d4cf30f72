version: 2
game: fleet
name: carriers-at-dawn
story: A fleet of thin-hulled carriers must wear down an armoured line before it can close.
unit_types:
  - {name: Carrier Group, like: heavy, firepower: 3, defense: 1, ew: 1}
  - {name: Escort Carrier, like: Carrier Group, mobility: 2, firepower: 1}
  - {name: Armoured Cruiser, like: cruiser, defense: 2}
tactics:
  - {name: Massed Strike, like: Concentrate Fire, effect: barrage, amount: 3, difficulty: 2}
blue:
  name: Far Patrol
  flag_officer: {name: Admiral Sefu, dice: 5, flagship: Carrier Group, element: wing2}
  line_officers: [{name: Commodore Ray, flagship: Escort Carrier, element: wing1}]
  staff: [Air Marshal Iden]
  screen: [5 frigates]
  wing1: [4 cruisers, 2 Escort Carriers]
  wing2: [5 cruisers, 1 Carrier Group]
  wing3: [5 cruisers, 1 Carrier Group]
red:
  name: Iron Line
  flag_officer: {name: Marshal Korda, flagship: heavy, element: wing2}
  line_officers: [{name: Captain Brandt, flagship: Armoured Cruiser, element: wing3}]
  staff: [Secretary Voll]
  screen: [4 frigates]
  wing1: [4 Armoured Cruisers, 1 heavy, 1 cruiser]
  wing2: [5 Armoured Cruisers]
  wing3: [4 Armoured Cruisers]
