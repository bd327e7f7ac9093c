/* Conditions, switches, calls and atomics. */
#include "types.h"

void report(const char *format, ...);
void fill(i32 *buffer, int n);

void rectify(float *y, int n) { EACH(i, n) y[i] = y[i] > 0 ? y[i] : 0.01f * y[i]; }
void store_if(i32 *restrict y, const i32 *x, int n) { EACH(i, n) if (x[i] > 0) y[i] = x[i]; }
void load_if(double *restrict y, const double *x, const u8 *use, int n) { EACH(i, n) y[i] = use[i] ? x[i] : -1; }
void upper_case(char *s, int n) { EACH(i, n) s[i] -= s[i] >= 'a' && s[i] <= 'z' ? 32 : 0; }
void signs(i8 *restrict y, const i64 *x, int n) { EACH(i, n) y[i] = (x[i] > 0) - (x[i] < 0); }
int keep_odd(i32 *restrict y, const i32 *x, int n) { int k = 0; EACH(i, n) if (x[i] & 1) y[k++] = x[i]; return k; }
int find(const u16 *x, u16 key, int n) { EACH(i, n) if (x[i] == key) return i; return -1; }
void apply(i32 *y, i32 (*f)(i32), int n) { EACH(i, n) y[i] = f(y[i]); }
i32 on_stack(int at) { i32 buffer[64]; fill(buffer, 64); return buffer[at & 63]; }
void count(i32 *total, const i32 *x, int n) { EACH(i, n) __atomic_fetch_add(total, x[i], __ATOMIC_RELAXED); }
void wait_for(volatile u32 *status) { while (!(*status & 4)) __atomic_thread_fence(__ATOMIC_ACQUIRE); }

void raise_to(i32 *shared, i32 value) {
  i32 seen = __atomic_load_n(shared, __ATOMIC_ACQUIRE);
  while (seen < value && !__atomic_compare_exchange_n(shared, &seen, value, 1, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {}
}

i32 checked_product(const i32 *x, int n) {
  i32 product = 1;
  EACH(i, n) if (__builtin_mul_overflow(product, x[i], &product)) report("overflow at %d", i);
  return product;
}

int search(const i64 *sorted, i64 key, int n) {
  int low = 0;
  while (low < n) {
    int middle = low + (n - low) / 2;
    if (sorted[middle] < key) low = middle + 1; else n = middle;
  }
  return low;
}

i64 interpret(const u8 *code, i64 value) {
  for (;; code++) switch (*code) {
    case 0: return value;
    case 1: value += *++code; break;
    case 2: value *= value; break;
    case 3: value = -value; break;
    case 7: value /= *++code; break;
    default: __builtin_trap();
  }
}

void weights(i32 *restrict y, const u8 *kind, int n) {
  EACH(i, n) switch (kind[i]) {
    case 1: y[i] += 10; break;
    case 2: case 5: y[i] <<= 1; break;
    default: y[i] = 0;
  }
}
