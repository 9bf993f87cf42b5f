"""Files in and out: characters and gear from elsewhere, spreadsheets, and the campaign file."""
