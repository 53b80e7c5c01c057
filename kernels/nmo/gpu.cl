// NMO and stack for GPUs. A work-item owns one output sample, so neighbours load neighbouring taps.
// Where samples are too few to fill the device, SHARES items take a sample's traces in turn.
//
// Rows of weights differ from item to item, and loading them would cost more than all else. So they
// are evaluated, as the polynomials of weights.hpp, on the sums and differences of mirrored taps.
// Bound by the number of instructions.

#define GATHERS (GROUP / WIDTH / SHARES)

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void nmo_stack(NMO_PARAMETERS) {
  const float polynomials[4][6] = {POLYNOMIALS};
  // Mutes leave late samples the most to do. So those go first, and a group takes the same WIDTH
  // samples of GATHERS gathers.
  const uint gather_tiles = (gathers + GATHERS - 1) / GATHERS;
  const uint group = get_num_groups(0) - 1 - get_group_id(0);
  const uint item = get_local_id(0);
  const uint own_gather = group % gather_tiles * GATHERS + item / WIDTH / SHARES;
  const uint share = item / WIDTH % SHARES;
  const uint own_sample = group / gather_tiles * WIDTH + item % WIDTH;
  const bool inside = own_sample < samples && own_gather < gathers;
  if (SHARES == 1 && !inside) return;
  // With shares, the items beyond the edge must stay for the barrier.
  const uint gather = min(own_gather, gathers - 1);
  const uint n = min(own_sample, samples - 1);
  const uint neighbour = n == 0 ? 1 : n - 1;
  const float own_slowness = slowness[n];
  const float other_slowness = slowness[neighbour];
  const float last_place = samples + 3.0f;

  // The traces that are not muted here come first.
  const uint first = starts[gather] + share;
  uint end = starts[gather];
  for (uint beyond = starts[gather + 1]; end < beyond;) {
    const uint middle = (end + beyond) / 2;
    if (mutes[middle] <= n) {
      end = middle + 1;
    } else {
      beyond = middle;
    }
  }

  float sum = 0;
  int terms = 0;
  int first_tap = PADDING + first * pitch - 3;
  global const float* offset = squared_offsets + first;
  global const uint* mute = mutes + first;
#pragma unroll UNROLL
  for (uint i = first; i < end;
       i += SHARES, first_tap += SHARES * pitch, offset += SHARES, mute += SHARES) {
    const float time = MOVED_TIME(*offset, own_slowness, start + n);
    const float other = MOVED_TIME(*offset, other_slowness, start + neighbour);
    const float place = fmin(time - start, last_place);
    const float whole = floor(place);
    const float fraction = floor(fma(place - whole, 512, 0.5f)) * (1.0f / 512);
    global const float* taps = traces + (first_tap + (int)whole);
    const float s = fraction - 0.5f;
    float mirrored[2][4];
    UNROLLED (j, 4) {
      mirrored[0][j] = taps[j] + taps[7 - j];
      mirrored[1][j] = taps[j] - taps[7 - j];
    }
    float curve = 0;
    UNROLLED (k, 6) {
      if (k > 0) curve *= s;
      UNROLLED (j, 4) curve = fma(polynomials[j][5 - k], mirrored[(5 - k) % 2][j], curve);
    }
    // Exact at either end, where a sample of zero must give a term of zero.
    const float line = fma(fraction, taps[4], fma(-fraction, taps[3], taps[3]));
    const float value = fma(fma(-fraction, fraction, fraction), curve, line) * (time - other) *
                        fmin(1.0f, (int)(n + 1 - *mute) * RAMP_STEP);
    sum += value;
    terms += value != 0;
  }
#if SHARES > 1
  local float sums[GROUP];
  local int counts[GROUP];
  sums[item] = sum;
  counts[item] = terms;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (share > 0 || !inside) return;
  for (uint other = item + WIDTH; other < item + SHARES * WIDTH; other += WIDTH) {
    sum += sums[other];
    terms += counts[other];
  }
#endif
  stack[(size_t)gather * samples + n] = terms > 0 ? (n == 0 ? -sum : sum) / terms : 0;
}
