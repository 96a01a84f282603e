/* What Cython cannot say portably: one function compiled for several instruction sets,
   and a counter shared between threads. */
#ifndef UPCARD_MACHINE_H
#define UPCARD_MACHINE_H

#if defined(__GNUC__) && defined(__x86_64__)
#define UPCARD_AVX2 __attribute__((target("avx2,fma"), flatten))
#ifdef __clang__
/* Clang's flatten inlines only direct calls, which would leave the inner loops at the baseline. */
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((always_inline))
#define UPCARD_AVX512 \
    __attribute__((target("avx512f,avx512dq,avx512vl,fma"), min_vector_width(512), flatten))
#else
#define UPCARD_AVX512 \
    __attribute__((target("avx512f,avx512dq,avx512vl,fma,prefer-vector-width=512"), flatten))
#endif

static inline int upcard_widest_level(void) {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return 0;
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") ? 2 : 1;
}
#else
#define UPCARD_AVX2
#define UPCARD_AVX512
static inline int upcard_widest_level(void) { return 0; }
#endif

/* A register of doubles at each level. It may overlay any array of doubles. */
#ifdef __GNUC__
#define UPCARD_DOUBLES(n) __attribute__((vector_size(8 * n), aligned(8), may_alias))
#else
#define UPCARD_DOUBLES(n)
#endif
typedef double upcard_baseline UPCARD_DOUBLES(2);
typedef double upcard_avx2 UPCARD_DOUBLES(4);
typedef double upcard_avx512 UPCARD_DOUBLES(8);

/* Defines f_at_level(level, argument), which runs a copy of the inline function f that was
   compiled for that level, and in which the level is a constant. */
#define UPCARD_AT_EVERY_LEVEL(f) \
    static CYTHON_INLINE void f(int, void *); \
    UPCARD_AVX2 static void f##_avx2(void *argument) { f(1, argument); } \
    UPCARD_AVX512 static void f##_avx512(void *argument) { f(2, argument); } \
    static void f##_at_level(int level, void *argument) { \
        if (level == 2) f##_avx512(argument); \
        else if (level == 1) f##_avx2(argument); \
        else f(0, argument); \
    }

#ifdef _WIN32
__declspec(dllimport) int __stdcall SwitchToThread(void);
#define upcard_yield() SwitchToThread()
#else
#include <sched.h>
#define upcard_yield() sched_yield()
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define upcard_fetch_add(counter, amount) _InterlockedExchangeAdd(counter, amount)
#else
#define upcard_fetch_add(counter, amount) __atomic_fetch_add(counter, amount, __ATOMIC_ACQ_REL)
#endif

#endif
