"""Rotation's exact odds."""
