from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaign.admin.base import DeletableAdmin
from campaign.admin.forms import RowForm
from campaign.fields import DamageField
from campaign.models import Armour, Weapon
from campaign.services import gear


class GearAdmin(DeletableAdmin):
    deleting = "Anyone who carries it loses it. Hits in the history stay as they were."
    importer = ("admin:import_gear", "Import gear")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        gear.save(obj, **form.cleaned_data)

    def delete_model(self, request: HttpRequest, obj: Weapon | Armour) -> None:
        gear.delete(obj)


class WeaponForm(RowForm):
    damage = DamageField(help_text="Six-sided dice and any modifier, such as 4D or 3D-3.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["damage"] = self.instance.damage


class WeaponAdmin(GearAdmin):
    purpose = "Damage, skill and ammunition. Editing a weapon changes no past hit."
    form = WeaponForm
    fields = [("name", "damage"), ("skill", "magazine"), "laser"]
    list_display = ["name", "damage_dice", "skill", "magazine", "is_laser"]
    list_filter = ["laser"]
    search_fields = ["name", "skill"]

    @admin.display(description="Damage", ordering="dice")
    def damage_dice(self, weapon: Weapon) -> str:
        return str(weapon.damage)

    @admin.display(description="Laser", ordering="laser")
    def is_laser(self, weapon: Weapon) -> str:
        return "Yes" if weapon.laser else ""


class ArmourAdmin(GearAdmin):
    purpose = "A rating is how many damage dice the armour stops. Editing it changes no past hit."
    fields = ["name", ("rating", "laser_rating"), "source"]
    list_display = ["name", "rating", "laser_rating", "source"]
    search_fields = ["name"]
