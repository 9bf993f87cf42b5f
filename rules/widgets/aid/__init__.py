"""Lesson 5: a running site's campaign, in a notebook."""
