"""Fails if any services import one another in a circle, whichever groups they are in."""

from graphlib import TopologicalSorter

import grimp

graph = grimp.build_graph("campaign", exclude_type_checking_imports=True, cache_dir=None)
services = graph.find_descendants("campaign.services")
TopologicalSorter(
    {each: graph.find_modules_directly_imported_by(each) for each in services}
).prepare()
