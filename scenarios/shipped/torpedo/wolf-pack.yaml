version: 2
game: torpedo
name: wolf-pack
story: Destroyers with guided torpedoes close on a lone cruiser from both bows.
blue:
  - {name: Old Dominion, class: cruiser, at: [90, 25]}
red:
  - {name: Fang, class: destroyer, squadron: West, torpedo: guided, at: [30, 100], heading: 135}
  - {name: Claw, class: destroyer, squadron: West, torpedo: guided, at: [37, 107], heading: 135}
  - {name: Howl, class: destroyer, squadron: West, torpedo: guided, at: [44, 114], heading: 135}
  - {name: Snarl, class: destroyer, squadron: West, torpedo: guided, at: [34, 114], heading: 135}
  - {name: Pelt, class: destroyer, squadron: East, torpedo: guided, at: [150, 100], heading: 225}
  - {name: Spoor, class: destroyer, squadron: East, torpedo: guided, at: [143, 107], heading: 225}
  - {name: Moon, class: destroyer, squadron: East, torpedo: guided, at: [136, 114], heading: 225}
  - {name: Dusk, class: destroyer, squadron: East, torpedo: guided, at: [146, 114], heading: 225}
