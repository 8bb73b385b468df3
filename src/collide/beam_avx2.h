/* A beam's test of a node in one AVX2 register. It gives the same bits as trf_node_test(). */
#ifndef TRF_SRC_COLLIDE_BEAM_AVX2_H
#define TRF_SRC_COLLIDE_BEAM_AVX2_H

#include "collide/walk.h"

#if defined(__x86_64__) && !defined(TRF_SIMD_SCALAR)

#include <immintrin.h>

/* For functions that may be called only if trf_has_avx2(). */
#define TRF_AVX2 __attribute__((target("avx2,bmi")))

static inline bool trf_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
}

TRF_AVX2 static inline __m256 trf_tree_node_row_avx2(const trf_tree_node *node, size_t row,
                                                     size_t axis)
{
    __m256i marks = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)node->rows[row]));
    return _mm256_cvtepi32_ps(marks) * trf_grid_step(node->exponents[axis]) + node->origin[axis];
}

TRF_AVX2 static inline unsigned trf_beam_test_node_avx2(const trf_beam *beam,
                                                        const trf_tree_node *node, float limit,
                                                        float distances[TRF_NODE_WIDTH])
{
    __m256 entry = _mm256_set1_ps(beam->min_t[0]), exit = _mm256_set1_ps(limit);
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        const struct trf_beam_axis *along = &beam->axes[axis];
        __m256 near = trf_tree_node_row_avx2(node, beam->entry_rows[axis], axis);
        __m256 far = trf_tree_node_row_avx2(node, beam->exit_rows[axis], axis);
        entry = _mm256_max_ps((near - along->front[0]) * along->entry_scale[0], entry);
        exit = _mm256_min_ps((far - along->rear[0]) * along->exit_scale[0], exit);
    }
    _mm256_storeu_ps(distances, entry);
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(entry, exit, _CMP_LE_OQ)) & node->lanes;
}

#endif

#endif
