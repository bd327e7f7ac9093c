// The .ll files are this through `clang-22 -O3 -ffreestanding -S -emit-llvm`, with:
//   scalar.ll  --target=x86_64-linux-gnu -fno-vectorize -fno-slp-vectorize
//   avx2.ll    --target=x86_64-linux-gnu -march=haswell
//   sve.ll     --target=aarch64-linux-gnu -mcpu=neoverse-v1

typedef struct { float re, im; } Complex;
typedef struct Node { struct Node *next; int value; } Node;

void pointers(float *restrict out, const float *a, const float *end) {
  while (a != end) *out++ = *a++ * 2;
}

void down(int *restrict out, const int *a, long n) {
  for (long i = n - 1; i >= 0; i--) out[i] = a[i] + 1;
}

void pairs(int *restrict out, const int *a, long n) {
  for (long i = 0; i < n; i += 2) out[i / 2] = a[i] + a[i + 1];
}

void fields(Complex *restrict out, const Complex *a) {
  for (const Complex *end = a + 512; a != end; a++, out++) out->re += a->re, out->im += a->im;
}

void nest(float *out, const float *a, const float *weights, int n) {
  for (int row = 0; row < n; row++)
    for (int i = 0; i < n; i++) out[i] += weights[row] * a[row * n + i];
}

void short_loop(float *restrict out, const float *a) {
  for (int i = 0; i < 64; i++) out[i] += a[i];
}

int list(const Node *node) {
  int sum = 0;
  for (; node; node = node->next) sum += node->value;
  return sum;
}
