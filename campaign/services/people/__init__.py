"""People: characters, and the accounts that play them."""
