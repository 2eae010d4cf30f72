# For a game that has no recipe of its own.
stages:
  - {steps: 2000000, time: 1, study: {teacher: scripted}}
  - {steps: 20000000, time: 9, ppo: {}}
