version: 2
game: boarding
name: cold-start
story: >-
  A salvage crew needs two rounds alone in a holed tender's Engine Room to light its drive. The
  squatters won't die for the place, but something in the hold wakes when the engines are touched.
rulings: {deployment_distance: 10, turns: 6, extra_turns: false}
deck: |
  +--+--+vv+--+--+--+--+--+vv+--+--+--+--+--+
  |     |. |              |. |              |
  +     +  +--+--+--+--+--+  +              +
  |     |. D.  %  .  .  % D. |              |
  +--+--+  +              +  +--+--+--+--+--+
  |%  . |. |.  .  %  .  . |. |.  %  .  . |R |
  +     +  +--+--+DD+--+--+  +           +  +
  |.  M D.  .  .  .  .  .  . D.  .  .  % |R |
  +     +  +--+DD+--+--+--+  +           +  +
  |.  . |. |%  .  .  .  % |. |%  .  E  . |R |
  +--+--+  +              +  +           +  +
  |     |. |.  .  %  .  . D. D.  .  %  . |R |
  +     +  +              +  +--+--+DD+--+--+
  |     |. D.  %  .  .  . |.  .  .  . |     |
  +     +  +--+--+--+--+--+  +--+--+--+     +
  |     |. |              |. |              |
  +     +  +              +  +              +
  |     |. |              |. |              |
  +--+--+^^+--+--+--+--+--+^^+--+--+--+--+--+
attack_from: top
profiles:
  - {name: engineer, like: marine, w: 2, weapons: [pistol], melee: power weapon, points: 50}
attacker:
  name: Salvage Crew
  units:
    - {name: Cutters, models: "5 marines, 1 marine with flamer"}
    - {name: Riggers, models: "5 marines, 1 marine with plasma"}
    - {name: Engineers, models: 2 engineers}
defender:
  name: Squatters
  units:
    - {name: Stokers, models: "7 brutes, 1 brute with fist"}
    - {name: Scavengers, models: "7 troopers, 1 trooper with machine gun"}
    - {name: Sleepers, models: 5 swarm hunters, at: F6}
goals:
  - {side: attacker, hold: the Engine Room, rounds: 2, points: 2}
  - {side: attacker, protect: Engineers}
  - {side: attacker, disable: Sleepers}
arrivals:
  - {who: Sleepers, once: attacker, in: the Engine Room}
doctrine:
  - {who: [Stokers, Scavengers], withdraws: crippled}
zones:
  - {name: the breach, at: [25.5, 12], radius: 2}
house_rules:
  - {use: venting, when: {in: the breach}}
