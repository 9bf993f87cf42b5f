"""Fights: who is in them, their attacks and their rounds."""
