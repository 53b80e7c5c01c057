// Memory latency. One work-item follows a chain of nodes, one in each line of NODE_WORDS words, in
// an order that no prefetcher can guess. Bound by the latency of whichever level holds the nodes.

// Reads every node, so that the caches hold what a pass over the whole set leaves in them rather
// than the few nodes of the previous chase. Each item leaves the sum of a word of `each` nodes.
kernel void touch(global const uint* nodes, global uint* sums, uint each) {
  const size_t item = get_global_id(0);
  uint sum = 0;
  for (size_t node = item * each; node < (item + 1) * each; ++node)
    sum += nodes[node * NODE_WORDS + 1];
  sums[item] = sum;
}

kernel void chase(global const uint* nodes, global uint* end, uint hops) {
  uint node = 0;
  uint trail = 0;
  for (uint hop = 0; hop < hops; ++hop) {
    node = nodes[(size_t)node * NODE_WORDS];
    trail = 31 * trail + node;
  }
  *end = trail;
}
