"""Reads that take some working out. Their callers get the rows from `access`."""
