"""The write of an attack from the fight screen takes few queries."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.pages.fight.attack_form import AttackForm
from campaign.services.fight import fights


def test_saving_an_attack_reads_each_thing_once(campaign, guy, thug):
    fight = fights.start(campaign, combatants=[guy, thug], range="short")
    sent = {"attacker": thug.pk, "targets": [guy.pk], "to_hit": "on", "fight_range": "short"}
    sent |= {"wielded": str(thug.weapon), f"{guy.pk}-throw": "6 6", f"{guy.pk}-dice": "2 4 3 4"}
    with CaptureQueriesContext(connection) as queries:
        AttackForm(campaign, sent).save(fight)
    assert fight.entries.get().kind == "hit"
    asked = [each["sql"] for each in queries if "SAVEPOINT" not in each["sql"]]
    assert len(asked) <= 11, "\n".join(asked)
