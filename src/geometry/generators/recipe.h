/*
 * How a geometry was made: its generator's descriptor, with all that the descriptor points to.
 * Clones share a recipe, so one that is attached never changes.
 */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_RECIPE_H
#define TRF_SRC_GEOMETRY_GENERATORS_RECIPE_H

#include <trefoil/geometry/parameters.h>

#include "geometry/geometry.h"

/* A field of the descriptor that refers to something outside it. */
typedef struct trf_recipe_link {
    size_t offset;
    trf_blob *array;  /* what the field points to; NULL where the field is itself a handle */
    uint32_t handles; /* how many of the ids, in the array or the field, are held */
} trf_recipe_link;

typedef struct trf_recipe {
    trf_resource resource;
    trf_geometry_kind kind;
    void *desc;
    size_t desc_size;
    TRF_ARRAY(trf_recipe_link) links;
    trf_blob *extra; /* held; whatever else the generator gives back, such as a tube's frames */
} trf_recipe;

/* A recipe with a copy of `desc`, held for the caller. NULL when out of memory. */
trf_recipe *trf_recipe_create(trf_context *ctx, trf_geometry_kind kind, const void *desc,
                              size_t desc_size);

/*
 * Each makes the field at `offset` outlive the caller's data: a pointer to an array, a handle, or a
 * pointer to an array of handles. Each may be null; handles must be live. False when out of memory.
 */
bool trf_recipe_keep_array(trf_context *ctx, trf_recipe *recipe, size_t offset, size_t count,
                           size_t item_size);
bool trf_recipe_keep_handle(trf_context *ctx, trf_recipe *recipe, size_t offset);
bool trf_recipe_keep_handles(trf_context *ctx, trf_recipe *recipe, size_t offset, uint32_t count);

/* Takes over the caller's hold. Do it last: a change to the vertices lets go of the recipe. */
void trf_recipe_attach(trf_context *ctx, trf_recipe *recipe, trf_geometry_data *data);

/* NULL unless the geometry is of this kind. */
static inline trf_recipe *trf_recipe_of(const trf_geometry_data *data, trf_geometry_kind kind)
{
    trf_recipe *recipe = (trf_recipe *)data->recipe;
    return recipe && recipe->kind == kind ? recipe : NULL;
}

#endif
