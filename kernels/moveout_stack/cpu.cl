// Shift-and-stack for CPUs. A work-item owns OUTPUTS outputs by SPAN samples. It adds DEPTH traces
// at a time to all of them, so that those traces stay in the core's own cache, with VECTORS vectors
// of sums in registers. Bound by unaligned loads from that cache.

// Adds traces `first` to `last` to `vectors` * 16 sums at a time, while so many are left.
#define ADD_VECTORS(vectors)                                                       \
  for (; t + 16 * (vectors) <= end; t += 16 * (vectors)) {                         \
    float16 sums[vectors];                                                         \
    UNROLLED (j, vectors) sums[j] = first == 0 ? (float16)0 : vload16(j, row + t); \
    for (size_t i = first; i < last; ++i) {                                        \
      global const float* shifted = traces + i * samples + t + row_shifts[i];      \
      UNROLLED (j, vectors) sums[j] += vload16(j, shifted);                        \
    }                                                                              \
    UNROLLED (j, vectors) vstore16(sums[j], j, row + t);                           \
  }

kernel void moveout_stack(global const float* restrict traces, global const int* restrict shifts,
                          global float* restrict stack, uint samples, uint traces_in,
                          uint traces_out, uint margin) {
  const uint window = samples - 2 * margin;
  const uint first_output = get_global_id(0) * OUTPUTS;
  const uint begin = get_global_id(1) * SPAN;
  const uint end = min(begin + SPAN, window);
  traces += margin;

  for (uint first = 0; first < traces_in; first += DEPTH) {
    const uint last = min(first + DEPTH, traces_in);
    for (size_t output = first_output; output < min(first_output + OUTPUTS, traces_out); ++output) {
      global const int* row_shifts = shifts + output * traces_in;
      global float* row = stack + output * window;
      uint t = begin;
      ADD_VECTORS(VECTORS)
      ADD_VECTORS(1)
      if (t < end && end - begin >= 16) {
        // The last vector moves back, and keeps the sums that are already done.
        const int16 places =
            (int)(end - 16) + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        const float16 before = vload16(0, row + end - 16);
        float16 sums = first == 0 ? (float16)0 : before;
        for (size_t i = first; i < last; ++i)
          sums += vload16(0, traces + i * samples + end - 16 + row_shifts[i]);
        vstore16(places < (int)t ? before : sums, 0, row + end - 16);
        continue;
      }
      for (; t < end; ++t) {
        float sum = first == 0 ? 0 : row[t];
        for (size_t i = first; i < last; ++i) sum += traces[i * samples + t + row_shifts[i]];
        row[t] = sum;
      }
    }
  }
}
