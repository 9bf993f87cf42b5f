import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.models import Entry

BEFORE = ("campaign", "0021_ratings_from_points")


@pytest.mark.slow
def test_only_a_move_with_no_waiting_times_takes_the_campaigns(transactional_db):
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        old = MigrationExecutor(connection).migrate([BEFORE]).apps
        campaign = old.get_model("campaign", "Campaign").objects.create(name="A", clock=9, rest=77)
        for number, detail in enumerate([{"from": 0}, {"from": 0, "waits": {"rest": 5}}], 1):
            campaign.entries.create(
                number=number, position=number, time=number, kind="clock", detail=detail
            )
    finally:
        MigrationExecutor(connection).migrate(latest)
    details = Entry.objects.order_by("number").values_list("detail", flat=True)
    assert [(each["from"], each["waits"]["rest"]) for each in details] == [(0, 77), (0, 5)]
