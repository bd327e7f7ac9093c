// Mixes two rows of samples, with a weight from 0 to `scale` for each.
void blend(int *restrict out, const int *a, const int *b, const int *weight, long count, int scale) {
#pragma clang loop vectorize_width(8) interleave_count(1)
  for (long i = 0; i < count; i++) {
    int mixed = a[i] * weight[i] + b[i] * (scale - weight[i]);
    out[i] = mixed / scale;
  }
}
