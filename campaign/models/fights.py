from django.db import models
from django.urls import reverse

from campaign.models.limits import LONGEST_NAME
from rules.calendar import ImperialDate


class Fight(models.Model):
    """Rounds don't move the clock, so a fight has one `time`."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="fights")
    number = models.PositiveIntegerField(editable=False)
    title = models.CharField(max_length=LONGEST_NAME, blank=True)
    place = models.CharField(max_length=LONGEST_NAME, blank=True)
    time = models.BigIntegerField(editable=False)
    round = models.PositiveIntegerField(default=1, editable=False)
    open = models.BooleanField(default=True, editable=False)

    class Meta:
        ordering = ["-number", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="fight_number_once"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(open=True), name="one_open_fight"
            ),
        ]

    def __str__(self) -> str:
        name = self.title or f"Fight {self.number}"
        return f"{name}, {self.place}" if self.place else name

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.pk])

    @property
    def date(self) -> ImperialDate:
        return ImperialDate(self.time)


class Combatant(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants")
    character = models.ForeignKey("Character", models.CASCADE, related_name="combats")
    extra = models.BooleanField(
        default=False, help_text="Made for this fight, and archived when it ends."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["fight", "character"], name="combatant_once")
        ]

    def __str__(self) -> str:
        return str(self.character)
