// Exceptions, virtual calls, templates, atomics and inlining, with no header.
namespace geometry {
struct Shape {
  virtual ~Shape();
  virtual float area() const = 0;
};
template <class T, int N> struct Row {
  T cells[N];
  T sum() const {
    T total = 0;
    for (T cell : cells) total += cell;
    return total;
  }
};
struct Square : Shape {
  float side = 2;
  float area() const override { return side * side; }
};
} // namespace geometry

struct Failure { int code; };
void risky(const geometry::Shape &);
int failures;

float measure(geometry::Row<float, 4> &row, int kind) {
  using namespace geometry;
  try {
    Square square;
    risky(square);
    switch (kind) {
    case 0: return row.sum();
    case 7: throw Failure{kind};
    default: return square.area();
    }
  } catch (const Failure &failure) {
    return __atomic_fetch_add(&failures, failure.code, __ATOMIC_ACQ_REL);
  } catch (...) {
    return -1;
  }
}
