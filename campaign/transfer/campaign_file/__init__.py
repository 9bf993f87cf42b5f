"""A whole campaign as one JSON file. docs/export.md describes the format."""
