"""The one gate. `Viewer`'s querysets hide rows, and `characters` and `entries` hide fields."""

from campaign.access.viewer import Viewer

__all__ = ["Viewer"]
