"""The pages of referees and players. Each reads through `access` and writes through a service."""
