// A vectorized loop with checks on globals, an inlined call, and rarer constructs.
int left[64], right[64];

static inline int scaled(int value) { return value * 3; }

void scale(int start, int count) {
  for (int i = 0; i < count; i++) left[i] = scaled(right[i + start]);
}

int dispatch(int op, ...) {
  static void *const labels[] = {&&even, &&odd};
  __builtin_va_list list;
  __builtin_va_start(list, op);
  goto *labels[op & 1];
even:
  return __builtin_va_arg(list, int);
odd:
  __asm__ goto("" : : "r"(op) : : even);
  return (long double)op * 1.1L > 7;
}
