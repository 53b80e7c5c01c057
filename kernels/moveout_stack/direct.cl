// Shift-and-stack for GPUs where staging does not pay: little work, or shifts too far apart for
// local memory. Bound by the caches.
//
// Each row of LANES work-items has OUTPUTS outputs, and each item RUN samples of each, LANES apart,
// so that one load of a shift serves them all. A group's rows read the same part of each trace. One
// that runs ahead waits for what it loads, and so they stay in step with no barrier.

kernel __attribute__((reqd_work_group_size(ROWS * LANES, 1, 1))) void moveout_stack(
    global const float* restrict traces, global const int* restrict shifts,
    global float* restrict stack, uint samples, uint traces_in, uint traces_out, uint margin) {
  const uint window = samples - 2 * margin;
  // Outputs vary fastest, so that groups that run together read the same part of each trace too.
  const uint output_tiles = (traces_out + ROWS * OUTPUTS - 1) / (ROWS * OUTPUTS);
  const uint first_output =
      (get_group_id(0) % output_tiles * ROWS + get_local_id(0) / LANES) * OUTPUTS;
  const uint tile_start = get_group_id(0) / output_tiles * (LANES * RUN);
  // The last tile moves back into the window, and stores only what is its own.
  const uint first =
      min(tile_start, sub_sat(window, (uint)(LANES * RUN))) + get_local_id(0) % LANES;
  if (first_output >= traces_out || first >= window) return;
  traces += margin + first;

  global const int* own_shifts[OUTPUTS];
  int next_shifts[OUTPUTS];
  float sums[OUTPUTS][RUN];
  UNROLLED (o, OUTPUTS) {
    own_shifts[o] = shifts + (size_t)min(first_output + o, traces_out - 1) * traces_in;
    next_shifts[o] = own_shifts[o][0];
    UNROLLED (j, RUN) sums[o][j] = 0;
  }

#pragma unroll UNROLL
  for (uint i = 0; i < traces_in; ++i, traces += samples) {
    UNROLLED (o, OUTPUTS) {
      global const float* shifted = traces + next_shifts[o];
      next_shifts[o] = own_shifts[o][min(i + 1, traces_in - 1)];
      UNROLLED (j, RUN) sums[o][j] += shifted[j * LANES];
    }
  }

  UNROLLED (o, OUTPUTS) {
    if (first_output + o >= traces_out) return;
    global float* own = stack + (size_t)(first_output + o) * window + first;
    UNROLLED (j, RUN) {
      if (first + j * LANES >= tile_start) own[j * LANES] = sums[o][j];
    }
  }
}
