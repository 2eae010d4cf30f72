"""BattleScribe's and New Recruit's rosters and catalogues, as trees of selections."""
