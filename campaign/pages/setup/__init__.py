"""Setting a campaign up: its rules, its gear and its files."""
