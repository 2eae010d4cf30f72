"""What both methods of training share: the budget, trials, logs and checkpoints."""
