"""Exact odds: every roll is counted and none is sampled. Ask for them through a `RuleSet`."""
