game: torpedo
name: battleship
story: One battleship meets three cruisers.
blue:
  - {class: battleship}
red: [cruiser, cruiser, cruiser]
