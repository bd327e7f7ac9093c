// Mixes two rows of samples, with a weight from 0 to 1000 for each.
void blend(int *restrict out, const int *a, const int *b, const int *weight, long count) {
  for (long i = 0; i < count; i++) {
    if (weight[i] < 0) return;
    int mixed = a[i] * weight[i] + b[i] * (1000 - weight[i]);
    out[i] = mixed / 1000;
  }
}
