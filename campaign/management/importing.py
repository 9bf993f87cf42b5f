"""What the commands that import and export share."""

import json
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.hosting.upgrade import must_be_ready
from campaign.models import Campaign
from campaign.models.names import folded
from campaign.services.setup import imports
from campaign.transfer import limits
from campaign.transfer.planning import bare_numbers, plan_for
from campaign.transfer.planning.questions import (
    COLUMN,
    DAMAGE,
    HIDDEN,
    RATING,
    REPEATS,
    SKILL,
    UNMARKED,
    Question,
    Repeats,
    about_a_column,
    about_a_number,
    about_hiding,
)
from campaign.transfer.reading import Source
from campaign.transfer.rows import Reading
from rules.errors import BadInput, quoted
from rules.notation import counted

OPTIONS = {DAMAGE: "3D", RATING: "3", COLUMN: "mesh", SKILL: "Brawling"}
WITH_CHOICES: dict[str, Callable[[str], Question]] = {HIDDEN: about_hiding, COLUMN: about_a_column}
IS_NPC = {"pc": False, "npc": True, "hidden": None}


def contents(path: Path, largest: int) -> bytes:
    try:
        limits.check_size(path.stat().st_size, largest)
        with path.open("rb") as file:
            return file.read(largest + 1)  # a pipe has no size
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def all_or_nothing(options: Mapping[str, str] = {}) -> Iterator[None]:
    """Report a refused import as a command's error. `options` names what mends each field."""
    try:
        yield
    except BadInput as error:
        advice = f" Use {options[error.field]}." if error.field in options else ""
        raise CommandError(f"{error.message}{advice}\nNothing was imported.") from None


def show_progress(done: int, count: int) -> None:
    """Keep a count of entries on the terminal's last line, if there is a terminal."""
    if sys.stderr.isatty():
        print(
            f"\r{done:,} of {count:,} entries",
            end="\n" if done == count else "",
            file=sys.stderr,
            flush=True,
        )


def campaign_called(name: str | None) -> Campaign:
    """Find a campaign by its name or number. With neither, give the site's only one."""
    must_be_ready()
    campaigns = list(Campaign.objects.all())
    wanted = folded(name or "")
    found = [each for each in campaigns if not wanted or folded(each.name) == wanted]
    found = found or [each for each in campaigns if str(each.pk) == name]
    if len(found) == 1:
        return found[0]
    if not campaigns:
        raise CommandError("This site has no campaign yet.")
    fault = "More than one campaign fits." if found else f"No campaign is called {quoted(name)}."
    known = "".join(f"\n  {each.pk}: {each}" for each in found or campaigns)
    raise CommandError(f"{fault} Give --campaign one of these names or numbers:{known}")


class ImportCommand(BaseCommand):
    requires_system_checks = []
    read: Callable[[list[Source]], Reading]

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE")
        add("--campaign", metavar="NAME", help="the campaign to import into")
        add("--dry-run", action="store_true", help="print what was read, and import nothing")
        add("--json", action="store_true", help="print what was read as JSON")
        add(f"--{REPEATS}", choices=[*map(str, Repeats)], help="what to do if a name is taken")
        for about, example in OPTIONS.items():
            skipped = "gives it none" if about == SKILL else "leaves the gear out"
            text = f"the {about} of gear that lacks it; NAME=skip {skipped}"
            add(f"--{about}", action="append", default=[], metavar=f"NAME={example}", help=text)

    def handle(self, *args: Any, files: list[Path], dry_run: bool, **options: Any) -> None:
        if not dry_run and not options["campaign"]:
            raise CommandError("Name a campaign with --campaign, or try the file with --dry-run.")
        # With --json, standard output holds nothing else.
        say = (self.stderr if options["json"] else self.stdout).write
        with all_or_nothing():
            reading = self.read([Source(f.name, contents(f, limits.LARGEST_FILE)) for f in files])
            if reading.problems:
                raise BadInput("file", "\n".join(reading.problems))
            answers, said = _answers(options), [*reading.doubts, *reading.notes]
            if options["campaign"]:
                campaign = campaign_called(options["campaign"])
                npc = next((IS_NPC[kind] for kind in ("pc", "npc") if options.get(kind)), None)
                if npc is None and (question := _about_unmarked(reading)):
                    npc = None if dry_run else IS_NPC.get(self._typed(question))
                    if npc is None:
                        say(f"{question.text} Without --pc or --npc, they are hidden NPCs.")
                plan = plan_for(campaign, reading, answers, npc=npc)
                while plan.unanswered and not dry_run:
                    answers |= self._ask(plan.unanswered)
                    plan = plan_for(campaign, reading, answers, npc=npc)
                if not dry_run:
                    plan = imports.add(campaign, reading, answers, npc=npc)
                done = f"{'Would import' if dry_run else 'Imported'} {plan} into {campaign}."
                said = [*reading.doubts, *plan.notes, *map(_with_option, plan.unanswered), done]
            else:
                doubtful = bare_numbers.in_doubt(reading)
                said += [about_a_number(row.name, row.bare).text for row in doubtful]
        if options["json"]:
            self.stdout.write(
                json.dumps([asdict(row, dict_factory=_shown) for row in reading.rows])
            )
        elif dry_run:
            self.stdout.write("\n".join(map(str, reading.rows)))
        for line in said:
            say(line, style_func=str)

    def _ask(self, questions: list[Question]) -> dict[str, str]:
        """Ask only the first question, since its answer may make the others needless."""
        if answer := self._typed(questions[0]):
            return {questions[0].key: answer}
        raise BadInput("answers", "\n".join(map(_with_option, questions)))

    def _typed(self, question: Question) -> str:
        """The answer from the terminal, or nothing if nobody is there."""
        choices = " or ".join(question.choices or (f"such as {OPTIONS[question.about]},", "skip"))
        while sys.stdin.isatty():
            try:
                return question.read(input(f"{question.text} [{choices}] "))
            except BadInput as error:
                self.stderr.write(error.message)
            except EOFError:
                break
        return ""


def _about_unmarked(reading: Reading) -> Question | None:
    names = [row.name for row in reading.characters if row.npc is None and not row.hidden]
    if not names:
        return None
    others = f" or {counted(len(names) - 1, 'other')}" if names[1:] else ""
    text = f"The file does not say PC or NPC for {names[0]}{others}."
    return Question(UNMARKED, text=text, choices=tuple(IS_NPC))


def _answers(options: dict[str, Any]) -> dict[str, str]:
    answers = {REPEATS: options[REPEATS] or ""}
    for about, example in (OPTIONS | {HIDDEN: "yes"}).items():
        for pair in options.get(about, ()):
            name, _, typed = pair.rpartition("=")
            if not name:
                raise CommandError(f'Write --{about} "NAME={example}", not {quoted(pair)}.')
            name = " ".join(name.split())
            question = WITH_CHOICES[about](name) if about in WITH_CHOICES else Question(about, name)
            answers[question.key] = question.read(typed)
    return answers


def _with_option(question: Question) -> str:
    if question.choices:
        about = f"{question.name}=" if question.name else ""
        options = [f"--{question.about} {shlex.quote(about + each)}" for each in question.choices]
        return f"{question.text} Answer with {' or '.join(options)}."
    example = f'--{question.about} "{question.name}={OPTIONS[question.about]}"'
    return f"{question.text} Answer as in {example}, or with =skip."


def _shown(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    pairs = ("lost", "current", "skills")
    shown = ((k, value) for k, value in fields if k not in ("where", "spare", "flaws", "role"))
    return {k: dict(value) if k in pairs else value for k, value in shown}
