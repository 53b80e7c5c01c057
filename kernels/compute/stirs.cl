// What a short type's values go through after each lap, for the kernel and its C++ reference alike.

// No multiply-add can undo it, so that laps come back to their start only after millions.
#define STIR_INTEGER(x) ((x) ^ ((x) >> 3))

#define STIR_HALF(x, Type, lap) ((x) - (Type)((int)(lap) / 2 - 1))
