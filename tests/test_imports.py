"""No files of the package import each other in a ring, not even for their types."""

import graphlib

import grimp


def test_there_is_no_ring_of_imports():
    graph = grimp.build_graph("ecsarcade", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 300
