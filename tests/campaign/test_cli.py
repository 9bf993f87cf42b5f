import re
import sys

from django.core.management import get_commands

from campaign import cli


def test_the_bare_command_lists_all_of_ours_and_none_of_djangos(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["sickbay"])
    cli.main()
    words = set(re.findall(r"\w+", capsys.readouterr().out))
    ours = {name for name, app in get_commands().items() if app in ("rules", "campaign")}
    assert words & set(get_commands()) == ours
