"""The record: the history, undoing it and telling it."""
