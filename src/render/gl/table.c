/* Long arrays in textures, for the vertex shader. */
#include "render/gl/gpu.h"

trf_result trf_gpu_table_reserve(trf_gpu *gpu, trf_gpu_table *table, uint64_t count)
{
    const trf_gl *gl = &gpu->gl;
    uint64_t row_count = (count >> gpu->table_shift) + 1;
    if (row_count > (uint64_t)gl->max_texture_size) {
        return trf_fail(gpu->ctx, TRF_ERROR_LIMIT,
                        "%llu morph offsets, joint rows or values of wide lines are more than the "
                        "device can hold",
                        (unsigned long long)count);
    }
    trf_gpu_edit_texture(gpu, &table->texture, GL_NEAREST);
    if (count >= table->capacity) {
        uint64_t width = TRF_MIN(2 * count + 1, 1U << gpu->table_shift);
        table->capacity = width * row_count;
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, (GLsizei)width, (GLsizei)row_count, 0, GL_RGBA,
                       GL_FLOAT, NULL);
    }
    return TRF_OK;
}

void trf_gpu_table_write(const trf_gpu *gpu, uint32_t first, uint32_t count, const trf_vec4 *values)
{
    uint32_t row_length = 1U << gpu->table_shift;
    while (count > 0) {
        uint32_t column = first % row_length;
        uint32_t width = TRF_MIN(count, row_length - column);
        uint32_t height = width == row_length ? count / row_length : 1;
        gpu->gl.TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)column, (GLint)(first / row_length),
                              (GLsizei)width, (GLsizei)height, GL_RGBA, GL_FLOAT, values);
        first += width * height;
        count -= width * height;
        values += width * height;
    }
}
