"""Care: time, treatment, effects and what the referee does by hand."""
