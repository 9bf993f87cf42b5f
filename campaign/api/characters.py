from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.access import characters as views
from campaign.api import replies, requests
from campaign.api.base import IN_CAMPAIGN, Gated, history_route, post
from campaign.api.effects import GiveEffectSerializer
from campaign.models import Character
from campaign.models.facts import AttackFacts
from campaign.services.care import ageing, by_hand, effects, treatments
from campaign.services.fight import attacks
from campaign.services.ledger import writing
from campaign.services.people import characters
from campaign.services.setup import campaigns
from rules import BadInput, ImperialDate
from rules.characteristics import assumption
from rules.throws import Needs

AT = OpenApiParameter("at", description="A day, as ddd-yyyy: the state at its end.")


class Characters(Gated):
    queryset = Character.objects.none()
    serializer_class = replies.CharacterDetailSerializer
    holds_late = ("aim",)

    def get_queryset(self) -> QuerySet[Character]:
        return self.of_campaign(self.viewer.characters())

    def show(self, character: Character, at: ImperialDate | None = None) -> dict[str, Any]:
        shown = dict(self.get_serializer(views.show(self.viewer, character, at)).data)
        if self.viewer.sees_numbers(character):
            for gear in ("carried_weapons", "carried_armour"):
                shown[gear] = [*getattr(character, gear).values_list("pk", flat=True)]
        return shown

    @extend_schema(parameters=[IN_CAMPAIGN], responses=replies.CharacterSerializer(many=True))
    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(views.loaded(self.get_queryset())) or []
        shown = views.show_loaded(self.viewer, [*page])
        return self.get_paginated_response(self.get_serializer(shown, many=True).data)

    @extend_schema(parameters=[AT])
    def retrieve(self, request: Request, pk: str) -> Response:
        character, at = self.get_object(), request.query_params.get("at")
        try:
            return Response(self.show(character, ImperialDate.parse(at) if at else None))
        except BadInput as error:
            raise BadInput("at", error.message) from None

    @extend_schema(
        request=requests.NewCharacterSerializer, responses={201: replies.MadeCharacterSerializer}
    )
    def create(self, request: Request) -> Response:
        with writing(self.campaign_in_body()) as campaign:
            asked = self.read(requests.NewCharacterSerializer, campaign)
            asked["campaign"] = campaign
            asked.setdefault("npc", not asked.get("player"))
            if rules := asked.pop("rules", None):
                asked["rule_set"] = campaigns.rule_set_for(campaign, rules)
            character = characters.create(**asked)
        warning = assumption(str(cast(dict[str, Any], request.data)["upp"]))
        return Response(self.show(character) | {"warning": warning}, status.HTTP_201_CREATED)

    @extend_schema(request=requests.CharacterChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """A player may change their own character's `weapon`, `armour`, `layer` and `notes`."""
        character = self.get_object()
        self.viewer.must_control(character)
        own = requests.OwnCharacterSerializer().fields
        if isinstance(request.data, dict) and set(request.data) - set(own):
            self.viewer.must_referee(character.campaign_id)
        with writing(character.campaign) as campaign:
            asked = self.read(requests.CharacterChangeSerializer, campaign, partial=True)
            if not self.viewer.referees(campaign.pk):
                characters.must_carry(character, asked)
            if "rules" in asked:
                rules = asked.pop("rules")
                asked["rule_set"] = rules and campaigns.rule_set_for(campaign, rules)
            if "skills" in asked:
                characters.set_skills(character, asked.pop("skills"))
            if asked.get("player"):
                asked.setdefault("npc", False)
            characters.edit(character, **asked)
        return Response(self.show(character))

    def destroy(self, request: Request, pk: str) -> Response:
        characters.delete(self.refereed())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @history_route
    def history(self, request: Request, pk: str) -> Response:
        return self.history_of(self.get_object())

    @post(requests.ShotSerializer, replies.RecordedHitSerializer)
    def hits(self, request: Request, pk: str) -> Response:
        target = self.refereed()
        shot = attacks.Shot(target=target, **self.read(requests.ShotSerializer, target.campaign))
        entry = self.remember(attacks.attack([shot])[0])
        reply = replies.RecordedHitSerializer(
            entry.facts_as(AttackFacts).hit | {"id": entry.pk, "warning": entry.warning}
        )
        return Response(reply.data, status.HTTP_201_CREATED)

    @extend_schema(request=requests.ShotSerializer, responses=replies.NeedsSerializer)
    @action(["post"], detail=True)
    def aim(self, request: Request, pk: str) -> Response:
        """What the same request to `hits/` would need, with or without a fight. Stores nothing."""
        target = self.refereed()
        asked = self.read(requests.ShotSerializer, target.campaign)
        asked["to_hit"] = True
        throw = attacks.work_out(attacks.Shot(target=target, **asked)).throw
        return Response(replies.NeedsSerializer(Needs(tuple(throw.dms if throw else ()))).data)

    @post(requests.TreatmentSerializer, replies.TreatedSerializer)
    def treatments(self, request: Request, pk: str) -> Response:
        patient = self.refereed()
        asked = self.read(requests.TreatmentSerializer, patient.campaign)
        warning = treatments.shortfall(patient, **asked)
        return self.recorded(treatments.treat(patient, **asked), warning=warning)

    @post(requests.HarmSerializer)
    def harm(self, request: Request, pk: str) -> Response:
        character, asked = self.refereed(), self.read(requests.HarmSerializer)
        return self.recorded(by_hand.harm(character, **asked))

    @post(GiveEffectSerializer)
    def effects(self, request: Request, pk: str) -> Response:
        """Give an effect. Lifting the entry ends it."""
        character = self.refereed()
        asked = self.read(GiveEffectSerializer, character.campaign)
        return self.recorded(effects.give(character, **asked))

    @post(requests.HealSerializer)
    def heal(self, request: Request, pk: str) -> Response:
        character = self.refereed()
        asked = self.read(requests.HealSerializer, character.campaign)
        return self.recorded(by_hand.heal(character, **asked))

    @post(requests.AgeingSerializer)
    def ageing(self, request: Request, pk: str) -> Response:
        """The throws of the earliest birthday that is due."""
        character, asked = self.refereed(), self.read(requests.AgeingSerializer)
        if not asked["skip"]:
            return self.recorded(ageing.throw(character, asked["throws"]))
        if asked["throws"]:
            raise BadInput("skip", "Give throws or skip them, not both.")
        return self.recorded(ageing.wave_away(character))

    @post(requests.RestSerializer)
    def rest(self, request: Request, pk: str) -> Response:
        character, asked = self.refereed(), self.read(requests.RestSerializer)
        return self.recorded(by_hand.set_resting(character, **asked))

    @post(requests.LastingSerializer)
    def lasting(self, request: Request, pk: str) -> Response:
        """A scar, a permanent loss of `points`, or a standing `penalty`."""
        character = self.refereed()
        asked = self.read(requests.LastingSerializer, character.campaign)
        return self.recorded(by_hand.scar(character, **asked))

    @post(None)
    def reload(self, request: Request, pk: str) -> Response:
        character = self.get_object()
        self.viewer.must_control(character)
        return self.recorded(attacks.reload(character))
