#include <stdint.h>
namespace shapes {
struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual ~Shape() {}
};
struct Square : Shape {
  int side;
  __device__ explicit Square(int length) : side(length) {}
  __device__ int area() const override { return side * side; }
};
struct Strip : Square {
  using Square::Square;
  __device__ int area() const override { return side; }
};
}
struct Counted {
  long long* log;
  __device__ Counted(long long* to) : log(to) { *log += 1; }
  __device__ Counted(const Counted& other) : log(other.log) { *log += 10; }
  __device__ ~Counted() { *log += 100; }
};
__device__ Counted passed(Counted given) { return given; }
struct Flags { unsigned low : 3; int middle : 9; bool set : 1; uint8_t last; };
union Bits { float real; uint32_t word; uint8_t bytes[4]; };
struct Large { short values[70]; double scale; };
__device__ Large doubled(Large large) {
  for (short& value : large.values) value *= 2;
  return large;
}
enum class Colour : uint8_t { red, green = 200 };
template <typename T, int N> struct Stack {
  T items[N];
  int size = 0;
  static constexpr int capacity = N;
  __device__ void push(const T& item) { items[size++] = item; }
  __device__ T& operator[](int index) { return items[index]; }
};
__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
__device__ int twice(int n) { return 2 * n; }
__host__ __device__ inline char flipped(char letter, bool really) { return really ? -letter : letter; }
template <typename F, typename... Rest> __device__ auto summed(F f, Rest... rest) { return (f(rest) + ...); }
__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  long long* next = out + 200 * t;
  double* real = results + 200 * t;
  shapes::Square square(t);
  shapes::Strip strip(t);
  const shapes::Shape& shape = t % 2 ? square : strip;
  *next++ = shape.area();
  for (int i = 0; i < 3; ++i) {
    Counted counted(next);
    if (i == t % 3) continue;
    if (i + t == 4) break;
    passed(counted);
  }
  ++next;
  Flags flags{};
  flags.low = t;
  flags.middle = in[t];
  flags.set = t & 1;
  flags.last = 250 + t;
  *next++ = flags.low + flags.middle * 8 + flags.set + ++flags.last;
  Bits bits;
  bits.real = reals[t];
  *next++ = bits.word + bits.bytes[t % 4];
  Large large = {{1, 2, 3}, 0.5};
  large.values[t] = t;
  large = doubled(large);
  *real++ = large.values[t] * large.scale + large.values[69];
  *next++ = (int)(t % 2 ? Colour::green : Colour::red);
  Stack<float2, 4> stack;
  stack.push({reals[t], 1});
  stack.push(make_float2(2, 3));
  *real++ = stack[0].x + stack[1].y + stack.capacity;
  int (*chosen)(int) = t % 2 ? factorial : twice;
  *next++ = chosen(t % 9) + flipped('a' + t, t > 9);
  *next++ = summed([=](long value) { return value * t; }, 1, 2L, 'c');
  int* owned = new int[2]{t, 5};
  *next++ = owned[0] + owned[1];
  delete[] owned;
  int steps = 0;
again:
  switch (steps += t % 4 + 1) {
    case 1: case 2: goto again;
    case 3: steps *= 2;
    default: steps++;
  }
  *next++ = steps;
}
