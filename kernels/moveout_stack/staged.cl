// Shift-and-stack for GPUs. Bound by loads from local memory: one an add or, in pairs, about half.
//
// A work-group owns a tile of ROWS * OUTPUTS outputs by 32 * RUN samples, and keeps all its sums in
// registers: each row of 32 work-items has OUTPUTS outputs, and each item RUN samples of each.
// The tile takes the input traces in order. For each it stages a slot in local memory: the STRETCH
// vectors of the trace that its outputs read, then each output's byte offset into that stretch.
// While STAGE slots are summed, the next STAGE are fetched, so there is one barrier a stage.
// Small slots are fetched BATCH at a time, which gives the fetch longer to arrive.
//
// With an odd RUN an item's samples are adjacent, which is still free of bank conflicts. Two
// outputs whose shifts differ by at most one then share their loads.

#define LANES 32
#define GROUP (LANES * ROWS)
#define OFFSET_VECTORS ((ROWS * OUTPUTS / PACKING + 3) / 4)
#define SLOT (STRETCH + OFFSET_VECTORS)
#define FETCHES ((BATCH * SLOT + GROUP - 1) / GROUP)
#define PAIRED (RUN % 2)
#define LANE_STEP (PAIRED ? RUN : 1)
#define SAMPLE_STEP (PAIRED ? 1 : LANES)

#define FETCH(first, end)                                          \
  UNROLLED (f, FETCHES) {                                          \
    const int slot = BATCH == 1 ? 0 : (item + f * GROUP) / SLOT;   \
    if ((first) + slot < (end) && item + f * GROUP < BATCH * SLOT) \
      fetched[f] = data[source[f] / 4];                            \
    source[f] += pitch[f];                                         \
  }

#define DEPOSIT(batch)                                                                  \
  UNROLLED (f, FETCHES) {                                                               \
    if (item + f * GROUP < BATCH * SLOT) batches[batch][item + f * GROUP] = fetched[f]; \
  }

// A word holds PACKING offsets: two of 16 bits or, to save loads, three as digits in samples.
#if PACKING == 2
#define DIGIT(word, k) ((k) == 0 ? (word) & 0xffff : (word) >> 16)
#else
#define DIGIT(word, k) \
  (4 * ((k) == 0 ? (word) % RADIX : (k) == 1 ? (word) / RADIX % RADIX : (word) / RADIX / RADIX))
#endif
#define OFFSET(words, k) DIGIT((k) < PACKING ? (words).x : (words).y, (k) % PACKING)

#define SAMPLE(offset, j) as_float(((local const uint*)(stretch + (offset)))[(j) * SAMPLE_STEP])

#define ADD_ALONE(output, offset) \
  UNROLLED (j, RUN) sums[output][j] += SAMPLE(offset, j);

// Output `late` reads `lag` samples after output `early`.
#define ADD_TOGETHER(early, late, offset, lag)       \
  UNROLLED (j, RUN + (lag)) {                        \
    const float sample = SAMPLE(offset, j);          \
    if (j < RUN) sums[early][j] += sample;           \
    if (j >= (lag)) sums[late][j - (lag)] += sample; \
  }

// `data` holds the traces and, from word `table` on, the offsets of each tile of outputs for each
// trace. With both in one buffer, whatever an item fetches is one index that advances by a
// constant.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void moveout_stack(
    global const uint4* restrict data, global float* restrict stack, uint table, uint samples,
    uint earliest, uint window, uint traces_in, uint traces_out, uint inner_tiles) {
  local uint4 batches[LOCAL_BATCHES][BATCH * SLOT];
  const uint item = get_local_id(0);
  const uint lane = item % LANES;
  const uint row = item / LANES;
  // The tiles of the shorter side, outputs or samples, are neighbours in the launch.
  const uint inner = get_group_id(0) % inner_tiles;
  const uint outer = get_group_id(0) / inner_tiles;
  const uint output_tile = OUTPUTS_INNER ? inner : outer;
  const uint first_sample = (OUTPUTS_INNER ? outer : inner) * (LANES * RUN);

  uint source[FETCHES], pitch[FETCHES];  // in words
  uint4 fetched[FETCHES];
  UNROLLED (f, FETCHES) {
    const uint trace = BATCH == 1 ? 0 : (item + f * GROUP) / SLOT;
    const uint v = item + f * GROUP - trace * SLOT;
    const uint step = v < STRETCH ? samples : 4 * OFFSET_VECTORS;
    source[f] =
        trace * step + (v < STRETCH
                            ? earliest + first_sample + 4 * v
                            : table + 4 * (output_tile * traces_in * OFFSET_VECTORS + v - STRETCH));
    pitch[f] = BATCH * step;
  }
  UNROLLED (batch, STAGE / BATCH) {
    UNROLLED (f, FETCHES) fetched[f] = 0;  // so that no fetch waits for the one before
    FETCH(batch * BATCH, (int)traces_in)
    DEPOSIT(batch)
  }

  float sums[OUTPUTS][RUN];
  UNROLLED (o, OUTPUTS)
    UNROLLED (j, RUN) sums[o][j] = 0;

  for (int left = traces_in, side = 0; left > 0; left -= STAGE, side = STAGE / BATCH - side) {
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll UNROLL
    for (int i = 0; i < (UNROLL > 1 ? STAGE : min(STAGE, left)); ++i) {
      // Before the test, which keeps a compiler from putting the fetch off.
      if (i % BATCH == 0) FETCH(i + STAGE, left)
      if (UNROLL > 1 && i >= left) break;

      local const uint4* slot = batches[side + i / BATCH] + i % BATCH * SLOT;
      local const uint2* row_offsets =
          (local const uint2*)(slot + STRETCH) + row * (OUTPUTS / PACKING / 2);
      local const uchar* stretch = (local const uchar*)slot + lane * LANE_STEP * sizeof(float);
      UNROLLED (load, OUTPUTS / PACKING / 2) {
        const uint2 packed = row_offsets[load];
        UNROLLED (pair, PACKING) {
          const int o = 2 * (PACKING * load + pair);
          const uint one = OFFSET(packed, 2 * pair);
          const uint other = OFFSET(packed, 2 * pair + 1);
          if (PAIRED && other == one) {
            ADD_TOGETHER(o, o + 1, one, 0)
          } else if (PAIRED && other == one + 4) {
            ADD_TOGETHER(o, o + 1, one, 1)
          } else if (PAIRED && one == other + 4) {
            ADD_TOGETHER(o + 1, o, other, 1)
          } else {
            ADD_ALONE(o, one)
            ADD_ALONE(o + 1, other)
          }
        }
      }
      if (i % BATCH == BATCH - 1) DEPOSIT(STAGE / BATCH - side + i / BATCH)
    }
  }

  const int samples_left = window - first_sample - lane;
  UNROLLED (o, OUTPUTS) {
#if PAIRED
    // Adjacent samples change hands, so that each store of a row is one line of memory.
    local uint* exchange = (local uint*)batches + row * (LANES * RUN);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED (j, RUN) exchange[lane * RUN + j] = as_uint(sums[o][j]);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED (j, RUN) sums[o][j] = as_float(exchange[lane + j * LANES]);
#endif
    const uint output = (output_tile * ROWS + row) * OUTPUTS + o;
    if (output < traces_out) {
      global float* own = stack + (size_t)output * window + first_sample + lane;
      UNROLLED (j, RUN) {
        if (j * LANES < samples_left) own[j * LANES] = sums[o][j];
      }
    }
  }
}
