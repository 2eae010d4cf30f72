version: 2
game: boarding
name: the-navigator
story: >-
  Bounty hunters have come for a yacht's Navigator, and are paid only if she is alive. The boats are
  on the side that they boarded from, so her household must get her past them unrecognised.
rulings: {deployment_distance: 12, turns: 7, extra_turns: false}
deck: |
  +--+vv+--+--+--+--+--+vv+--+--+--+--+--+vv+--+
  |  |. |              |. |              |. |  |
  +  +  +--+--+--+--+--+  +--+--+--+--+--+  +  +
  |  |. D.  %  .  .  % D. |%  .  .  %  . D. |  |
  +  +  +              +  +              +  +  +
  |  |. |.  .  %  .  . |. D.  .  M  .  % |. |  |
  +  +  +--+--+DD+--+--+  +--+--+DD+--+--+  +  +
  |  |.  .  .  .  .  .  .  .  .  .  .  .  . |  |
  +--+DD+--+--+--+DD+--+  +--+DD+--+--+--+DD+--+
  |.  .  % |.  %  .  . |. |.  .  %  . |%  .  . |
  +        +           +  +           +        +
  |%  .  . D.  .  .  % |. |%  H  .  . D.  .  % |
  +        +           +  +           +        +
  |.  .  . |%  .  .  . D. D.  .  .  % |.  %  . |
  +--+DD+--+--+--+--+--+  +--+--+--+--+--+DD+--+
  |  |.  .  .  .  .  .  .  .  .  .  .  .  . |  |
  +  +--+--+--+--+--+--+  +--+--+--+--+--+--+  +
  |                    |. |                    |
  +--+--+--+--+--+--+--+^^+--+--+--+--+--+--+--+
attack_from: top
profiles:
  - {name: navigator, like: trooper, w: 3, ld: 9, invulnerable: 4, weapons: [pistol], rules: [leader]}
attacker:
  name: Bounty Hunters
  units:
    - {name: Snatch Team, models: 5 marines with pistol and blade}
    - {name: Beaters, models: 8 brutes}
    - {name: Marksmen, models: "5 troopers, 1 trooper with machine gun"}
    - {name: Hounds, models: 4 swarm hunters}
defender:
  name: The Household
  units:
    - {name: Navigator, models: "4 marines, 1 navigator", at: A7}
    - {name: Lifewards, models: "5 marines, 1 marine with power weapon", at: B5}
    - {name: Footmen, models: "7 troopers, 2 troopers with flamer", at: F6}
    - {name: Boat Crew, models: 10 brutes, at: K6}
  false_blips: [E7, J7, N7]
goals:
  - {side: defender, escape: Navigator, edge: top}
  - {side: attacker, capture: Navigator}
arrivals:
  - {who: Hounds, round: 4, roll: 4}
doctrine:
  - {who: Lifewards, guards: Navigator}
house_rules:
  - {use: veterans, when: {who: [Snatch Team, Lifewards]}}
