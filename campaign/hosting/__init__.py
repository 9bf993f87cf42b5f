"""Running the site: serving it, upgrading its database, and keeping copies."""
