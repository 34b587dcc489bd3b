// What is read from a source without a compiler, and the calls that are guessed from it.
#include <stdlib.h>

#include "base/memory.h"
#include "cli/explain/call/calls.h"
#include "support/suite.h"

static const struct {
    const char *source, *calls;
} guesses[] = {
    {"// __global__ void a() {}\n/* { */ #define B \\\n __global__ void b() {}\n"
     "const char *c = \"__global__ void c() {\", d = '{'; __global__ void declared(int n);\n"
     "struct E { void launch() { k<<<1, 1>>>(); } }; void E::other() { k<<<1, 1>>>(); }\n"
     "__device__ void f() { k<<<1, 1>>>(); } int main() { k<<<1'000, 1>>>(); }\n"
     "MACRO(x)\nnamespace { namespace a::b { extern \"C\" { __global__ void k(void) {} } } }",
     "a::b::k<<<1, 1>>>();"},
    {"__global__ void __launch_bounds__(128) axpy(int n, float a, const float x[], float *y,\n"
     "    int unused = f(1, 2)) { int i = blockIdx.x * blockDim.x + threadIdx.x; }",
     "axpy<<<32768, 128>>>(1 << 22, 1.0f, random_array(1 << 22), zero_array(1 << 22));"},
    {"__global__ void mm(float *a, float *b, float *c, int m, int n, int k, int lda) {\n"
     "    __shared__ float t[TILE][TILE + 1]; t[threadIdx.y][blockIdx.y] = 0; }",
     "mm<<<dim3(128 / TILE, 128 / TILE), dim3(TILE, TILE)>>>(random_array(1 << 21), "
     "random_array(1 << 21), zero_array(1 << 21), 128, 128, 128, 128);"},
    {"__global__ void pairs(float4 *p, unsigned n, float eps, Box box) {\n"
     "    for (int j = 0; j < n; j++) p[blockIdx.x * blockDim.x + threadIdx.x].x++; }",
     "pairs<<<2, 256>>>(random_array(1 << 18), 512, 1e-5f, {});"},
    {"__global__ void k(half *a) {} __global__ void k(const int *a) {}",
     "k<<<1, 1>>>(random_array<half>(1 << 20));k<<<1, 1>>>(random_array<int>(1 << 20));"},
    {"void swap(float *both[2], const int2 *size) { k<<<size->x, 1>>>(both[0], both[1]); }",
     "swap(new float *[2]{random_array(1 << 20), random_array(1 << 20)}, new int2[1 << 20]());"},
    {"template <class T, bool FAST> void inner(T *h, size_t n, cudaStream_t) {\n"
     "    cudaMemcpy(d, h, n * sizeof(T), cudaMemcpyHostToDevice); k<<<1, 1>>>(); }\n"
     "void unrelated() {} void outer(std::vector<int> &v) { inner<int, true>(); }",
     "inner<float, false>(new float[1 << 22](), 1 << 22, {});outer(*new std::vector<int>(1 << "
     "20));"},
};

START_TEST(each_function_gets_a_call) {
    SourceOutline outline = outline_source(guesses[_i].source);
    Strings calls = suggest_calls(&outline);
    Text all = {0};
    for (size_t i = 0; i < calls.count; i++) {
        text_printf(&all, "%s;", calls.items[i]);
    }
    ck_assert_str_eq(text_string(&all), guesses[_i].calls);
    text_free(&all);
    strings_free(&calls);
    source_outline_free(&outline);
}
END_TEST

// A sanitizer sees any read past the end.
START_TEST(a_source_may_end_anywhere) {
    for (int length = 0; guesses[_i].source[length]; length++) {
        char *start = format_string("%.*s", length, guesses[_i].source);
        SourceOutline outline = outline_source(start);
        Strings calls = suggest_calls(&outline);
        ck_assert(outline.count == 0 || outline.items[outline.count - 1].end <= (size_t)length);
        strings_free(&calls);
        source_outline_free(&outline);
        free(start);
    }
}
END_TEST

START_TEST(only_what_uses_pytorch_goes) {
    char *rest = without_pytorch("  #include <ATen/ATen.h>\nint format::x;\nat::T f() {\n#if A\n"
                                 "g(\"}\"); // Why\n#endif\n}\nusing namespace torch;");
    ck_assert_str_eq(rest, "//#include <ATen/ATen.h>\nint format::x;\n           \n#if A\n"
                           "        // Why\n#endif\n \n                      ");
    free(rest);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_function_gets_a_call, 0, COUNT_OF(guesses));
    tcase_add_loop_test(tests, a_source_may_end_anywhere, 0, COUNT_OF(guesses));
    tcase_add_test(tests, only_what_uses_pytorch_goes);
}
