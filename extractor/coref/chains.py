"""Construction and ordering of coreference chains."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from extractor.corpus.document import Mention


def get_sort_key(mention: Mention) -> tuple[int, int]:
    """Order by start, with an enclosing mention before those nested in it."""
    return mention.start, -mention.end


def sort_chains(chains: Iterable[Iterable[Mention]]) -> list[list[Mention]]:
    """Sort the mentions of each chain, and the chains by first mention. Empty chains are dropped."""
    sorted_chains = (sorted(chain, key=get_sort_key) for chain in chains)
    return sorted(filter(None, sorted_chains), key=lambda chain: get_sort_key(chain[0]))


def find_components[Node: Hashable](nodes: Iterable[Node], edges: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """Return the connected components, by union-find. Components and their members are in the order of `nodes`."""
    parents = {node: node for node in nodes}

    def find_root(node: Node) -> Node:
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    for source, target in edges:
        parents[find_root(source)] = find_root(target)
    components = defaultdict(list)
    for node in parents:
        components[find_root(node)].append(node)
    return list(components.values())
