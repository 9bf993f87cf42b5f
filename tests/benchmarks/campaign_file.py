"""Times exporting and importing four years of play, against `verify`, which reads all of it.

python -m tests.benchmarks.campaign_file

Each time is that of the whole command, less that of a command with nothing to do.
"""

from statistics import median
from time import perf_counter

from tests.benchmarks.throwaway import database_name, fill, temporary_site

WEEKS, ROUNDS = 210, 3


def seconds(site, *command):
    began = perf_counter()
    site.run(*command, patience=None)
    return perf_counter() - began


def main():
    with temporary_site() as site:
        (table,) = fill(site, tables=1, weeks=WEEKS)
        files = [site.data / f"{number}.json" for number in range(ROUNDS)]
        commands = {
            "check": [[]] * ROUNDS,
            "verify": [[]] * ROUNDS,
            "export_campaign": [[file] for file in files],
            "import_campaign": [[file, "--name", file.stem] for file in files],
        }
        times = {
            name: median(seconds(site, name, *arguments) for arguments in rounds)
            for name, rounds in commands.items()
        }
    idle = times.pop("check")
    print(f"{table['entries'][0]:,} entries on {database_name()}, the median of {ROUNDS}:")
    for name, taken in times.items():
        print(f"{name:16}{taken - idle:6.1f} s{(taken - idle) / (times['verify'] - idle):6.2f}")


if __name__ == "__main__":
    main()
