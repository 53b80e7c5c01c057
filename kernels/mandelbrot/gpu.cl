// Mandelbrot counts for GPUs. A work-item owns PIXELS pixels of a column, whose independent steps
// can be issued back to back. The host shapes work-groups so that the items that run together have
// like counts.
//
// Most pixels leave at once. The rest run blocks of steps with one test at the end; a block that
// ends outside is dropped, and run again in shorter ones. Bound by four instructions a step.

// Advances each pixel for which `eligible` holds by whole blocks, as far as it stays inside.
#define RUN_BLOCKS(length, end, eligible)                                  \
  {                                                                        \
    REAL trial_x[PIXELS], trial_y[PIXELS];                                 \
    bool live[PIXELS];                                                     \
    bool any_live = false;                                                 \
    UNROLLED (p, PIXELS) {                                                 \
      trial_x[p] = x[p];                                                   \
      trial_y[p] = y[p];                                                   \
      live[p] = (eligible) && count[p] + (length) <= (end);                \
      any_live |= live[p];                                                 \
    }                                                                      \
    _Pragma("unroll 1") while (any_live) {                                 \
      UNROLLED (i, length)                                                 \
        UNROLLED (p, PIXELS) STEP(REAL, trial_x[p], trial_y[p], cx, cy[p]) \
      any_live = false;                                                    \
      UNROLLED (p, PIXELS) {                                               \
        live[p] &= INSIDE(trial_x[p], trial_y[p]);                         \
        x[p] = live[p] ? trial_x[p] : x[p];                                \
        y[p] = live[p] ? trial_y[p] : y[p];                                \
        count[p] += live[p] ? (length) : 0;                                \
        live[p] &= count[p] + (length) <= (end);                           \
        any_live |= live[p];                                               \
      }                                                                    \
    }                                                                      \
  }

kernel void mandelbrot(global uint* counts, uint width, uint height, uint limit, REAL left,
                       REAL bottom, REAL dx, REAL dy) {
  const uint column = get_global_id(0);
  const uint row = get_global_id(1) * PIXELS;
  if (column >= width || row >= height) return;
  const REAL cx = fma((REAL)column, dx, left);
  REAL cy[PIXELS], x[PIXELS], y[PIXELS];
  uint count[PIXELS];
  UNROLLED (p, PIXELS) {
    cy[p] = fma((REAL)min(row + p, height - 1), dy, bottom);
    x[p] = y[p] = 0;
    count[p] = 0;
  }

  // Short blocks first, so that a pixel that leaves early wastes no long one.
  RUN_BLOCKS(SHORT_BLOCK, min(limit, (uint)LEAD_IN), ESCAPE_IS_FINAL(cx, cy[p]))
  RUN_BLOCKS(LONG_BLOCK, limit, count[p] == LEAD_IN)
  RUN_BLOCKS(SHORT_BLOCK, limit, count[p] >= LEAD_IN)
  UNROLLED (p, PIXELS) {
#pragma unroll 1
    for (; count[p] < limit && INSIDE(x[p], y[p]); ++count[p]) STEP(REAL, x[p], y[p], cx, cy[p])
    if (row + p < height) counts[(size_t)(row + p) * width + column] = count[p];
  }
}
