"""The one gate. `Viewer`'s querysets hide rows, and the other modules hide fields."""

from campaign.access.viewer import Viewer

__all__ = ["Viewer"]
