"""Where referees enter their data."""

from campaign.admin.site import site

__all__ = ["site"]
