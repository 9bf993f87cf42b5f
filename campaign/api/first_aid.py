"""The route that treats everyone."""

from typing import Any

from rest_framework import serializers

from campaign.api import replies
from campaign.api.base import Gated
from campaign.api.fields import OPTIONAL, Row
from campaign.models import Campaign, Character
from campaign.services.care import first_aid
from campaign.services.ledger import writing
from rules import BadInput
from rules.api.bodies import Body


class EveryoneSerializer(Body):
    medic = Row("characters", help_text="Default: the party's best who can act.", **OPTIONAL)
    patients = serializers.ListField(
        child=Row("characters"),
        required=False,
        help_text="Default: all of the party that it helps.",
    )
    throws = serializers.DictField(
        child=serializers.IntegerField(),
        default=dict,
        help_text="Where it is a throw: the 2D as rolled, by id or name. Default: rolled.",
    )

    def validate_throws(self, throws: dict[str, int]) -> dict[Character, int]:
        return {self.fields["medic"].to_internal_value(who): n for who, n in throws.items()}


def treat_everyone(view: Gated, campaign: Campaign) -> dict[str, Any]:
    with writing(campaign):
        asked, triage = view.read(EveryoneSerializer, campaign), first_aid.triage(campaign)
        medic, patients = asked.get("medic", triage.medic), asked.get("patients", triage.chosen)
        if patients and not medic and "medic" not in asked:
            raise BadInput("medic", "Nobody in the party can act. Name a medic, or give null.")
        if strays := [each for each in asked["throws"] if each not in patients]:
            raise BadInput("throws", f"{strays[0]} is not among those treated.")
        throws = {each: asked["throws"].get(each) for each in patients}
        warning = first_aid.shortfall(medic, patients)
        whole = first_aid.treat_everyone(campaign, medic, throws)
    return view.recorded(whole) | {
        "warning": warning,
        "treated": [view.shown(each) for each in first_aid.given_by(whole)],
        "left_out": replies.LeftOutSerializer(triage.left_out(patients), many=True).data,
    }
