/* Binary STL. Its header counts the triangles, so the scene is visited twice. */
#include "io/output/surfaces.h"

#include <string.h>

#define HEADER_SIZE 80
#define FACET_SIZE  50

typedef struct stl_writer {
    trf_saving *saving;
    uint64_t count;
} stl_writer;

static trf_result count_facets(const trf_surface *surface, void *user)
{
    stl_writer *writer = user;
    trf_saving_lose(writer->saving, surface->corners == 1, "points");
    trf_saving_lose(writer->saving, surface->corners == 2, "lines");
    for (uint64_t i = 0; surface->corners == 3 && i < surface->index_count; i += 3) {
        writer->count += trf_saving_keeps_triangle(writer->saving, surface, i);
    }
    return TRF_OK;
}

static trf_result write_facets(const trf_surface *surface, void *user)
{
    trf_saving *saving = user;
    for (uint64_t i = 0; surface->corners == 3 && i < surface->index_count; i += 3) {
        if (!trf_saving_keeps_triangle(saving, surface, i)) {
            continue;
        }
        trf_vec3 facet[5] = {0}; // the normal, three corners, and zeros for the attribute
        for (uint64_t corner = 0; corner < 3; corner++) {
            facet[1 + corner] = surface->positions[surface->indices[i + corner]];
        }
        trf_vec3 normal = trf_vec3_normalize(
            trf_vec3_cross(trf_vec3_sub(facet[2], facet[1]), trf_vec3_sub(facet[3], facet[1])));
        facet[0] = trf_vec3_is_finite(normal) ? normal : facet[0];
        trf_output_write(saving->output, facet, FACET_SIZE);
    }
    return TRF_OK;
}

void trf_stl_write(trf_saving *saving)
{
    trf_context *ctx = saving->ctx;
    stl_writer writer = {.saving = saving};
    trf_saving_lose_structure(saving, true);
    trf_saving_check(saving, trf_node_visit_surfaces(ctx, saving->root, count_facets, &writer));
    if (writer.count > UINT32_MAX) {
        trf_saving_check(saving, trf_fail(ctx, TRF_ERROR_LIMIT, "STL holds under 2^32 triangles"));
    }
    if (trf_saving_ok(saving)) {
        static const char header[HEADER_SIZE] = "Written by Trefoil";
        trf_output_write(saving->output, header, sizeof header);
        trf_output_write(saving->output, &(uint32_t){(uint32_t)writer.count}, sizeof(uint32_t));
        trf_saving_check(saving, trf_node_visit_surfaces(ctx, saving->root, write_facets, saving));
    }
}
