"""Who may see a proposed attack: only its player and the referee."""

from django.db.models import Q, QuerySet

from campaign.access.viewer import Viewer
from campaign.models import Proposal


def visible(viewer: Viewer) -> QuerySet[Proposal]:
    own = Q(attacker__player=viewer.user, fight__campaign__in=viewer.campaigns())
    rows = Proposal.objects.filter(own | Q(fight__campaign__in=viewer.refereed()))
    return rows.select_related("fight__campaign__rule_set", "attacker", "target", "weapon")


def target_name(viewer: Viewer, proposal: Proposal) -> str:
    """The target's name, unless they have been hidden since the attack was proposed."""
    unseen = proposal.target.hidden and not viewer.referees(proposal.campaign_id)
    return "someone unseen" if unseen else proposal.target.name
