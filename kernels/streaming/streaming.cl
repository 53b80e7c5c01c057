// The layout that the memory-bound kernels share.
//
// A work-group of GROUP items owns one block of GROUP * STEPS vectors, each WIDTH words wide, and
// its items take the vectors in turn. On a GPU that gives coalesced 16-byte accesses; on a CPU, a
// group of one walks a long run of whole cache lines.

typedef JOIN(float, WIDTH) floatv;
typedef JOIN(uint, WIDTH) uintv;

#define BLOCK_WORDS ((ulong)GROUP * STEPS * WIDTH)
#define BLOCK_IS_WHOLE(n) ((get_group_id(0) + 1) * BLOCK_WORDS <= (n))

#define STREAMING_KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))

// `i` counts vectors. The first test takes the second out of the loop for all blocks but the last.
#define FOR_EACH_VECTOR(i, n)                                                                \
  for (size_t turn = 0, i = get_group_id(0) * GROUP * STEPS + get_local_id(0); turn < STEPS; \
       ++turn, i += GROUP)                                                                   \
    if (BLOCK_IS_WHOLE(n) || i < (n) / WIDTH)

// `i` counts the words after the last whole vector.
#define FOR_EACH_LEFTOVER(i, n) \
  if (!BLOCK_IS_WHOLE(n))       \
    for (size_t i = (n) / WIDTH * WIDTH + get_local_id(0); i < (n); i += GROUP)

// Adds the lanes of a vector to `sum`, first to last.
#define ADD_LANES(sum, Word, vector)                 \
  {                                                  \
    Word lane_values[WIDTH];                         \
    JOIN(vstore, WIDTH)(vector, 0, lane_values);     \
    UNROLLED (lane, WIDTH) sum += lane_values[lane]; \
  }

// An ordinary store makes a CPU read the cache line first, which nobody asked for.
#if BYPASS_CACHE && defined(__has_builtin)
#if __has_builtin(__builtin_nontemporal_store)
#define STORE_VECTOR(value, address) __builtin_nontemporal_store(value, address)
#endif
#endif
#ifndef STORE_VECTOR
#define STORE_VECTOR(value, address) (*(address) = (value))
#endif
