"""A whole campaign as one JSON file. docs/import-export.md describes the format."""
