// The rate of atomic adds. Each item adds to TURNS counters in turn. Items that run together touch
// neighbouring counters, and every counter is shared by many items. Bound by the atomic units.

#define COUNTER(item, turn) (((item) + (turn) * STEP) % COUNTERS)

#if IN_GLOBAL_MEMORY

kernel void clear(global uint* counters) {
  counters[get_global_id(0)] = 0;
}

kernel void add_globally(volatile global uint* counters) {
  const uint item = get_global_id(0);
#pragma unroll 8
  for (uint turn = 0; turn < TURNS; ++turn) atomic_add(counters + COUNTER(item, turn), item);
}

#else

// Each group has its own counters, one an item.
kernel void add_locally(global uint* totals) {
  local uint counters[COUNTERS];
  const uint item = get_global_id(0);
  counters[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 8
  for (uint turn = 0; turn < TURNS; ++turn) atomic_add(counters + COUNTER(item, turn), item);
  barrier(CLK_LOCAL_MEM_FENCE);
  totals[item] = counters[get_local_id(0)];
}

#endif
