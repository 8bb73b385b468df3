/* Listing what a subtree draws, and keeping a tree over it. */
#include <trefoil/scene/transform.h>

#include "query/pick.h"

/* Below this volume, for axes of unit length, a ray loses too much in going through the inverse. */
#define LEAST_VOLUME 1e-3

/* Beyond this scale, either way, a ray's direction could leave the range that a tree takes. */
#define GREATEST_SCALE 1e9

/* A tree of fewer triangles stays in the cache. */
#define LEAST_GIANT 16384ULL

static const trf_box3 everywhere = {
    {-TRF_MAX_BVH_COORDINATE, -TRF_MAX_BVH_COORDINATE, -TRF_MAX_BVH_COORDINATE},
    {TRF_MAX_BVH_COORDINATE, TRF_MAX_BVH_COORDINATE, TRF_MAX_BVH_COORDINATE}};

/* The mesh that a survey has come to. */
typedef struct subject {
    trf_context *ctx;
    trf_picker_data *picker;
    trf_node node;
    uint32_t row;
    uint32_t layers;
    const trf_mesh_data *mesh;
    bool bent;
    const trf_affine *palette;
    uint64_t stamp;
} subject;

typedef enum distortion {
    INVERTIBLE,
    FLATTENING,
    COLLAPSING, /* to a line or a point, as a scale of zero hides a thing */
} distortion;

static bool is_moderate(double square)
{
    return square < GREATEST_SCALE * GREATEST_SCALE && square * GREATEST_SCALE * GREATEST_SCALE > 1;
}

static distortion distortion_of(const trf_affine *matrix)
{
    wide3 x = widen(trf_affine_column(matrix, 0)), y = widen(trf_affine_column(matrix, 1));
    wide3 z = widen(trf_affine_column(matrix, 2)), face = wide_cross(x, y);
    double xx = wide_square(x), yy = wide_square(y), zz = wide_square(z);
    double volume = wide_dot(face, z);
    if (volume * volume > LEAST_VOLUME * LEAST_VOLUME * xx * yy * zz && is_moderate(xx) &&
        is_moderate(yy) && is_moderate(zz)) {
        return INVERTIBLE;
    }
    double area = wide_square(face) + wide_square(wide_cross(y, z)) + wide_square(wide_cross(z, x));
    return area > 0 ? FLATTENING : COLLAPSING;
}

static bool stamp_subject(subject *self)
{
    const trf_geometry_data *geometry = self->mesh->geometry;
    uint64_t changed_at =
        TRF_MAX(geometry->attributes.items[0].values.changed_at, geometry->indices.changed_at);
    self->stamp =
        trf_hash_combine(geometry->resource.serial << 32 | self->mesh->topology, changed_at);
    self->bent = trf_mesh_is_bent(self->mesh);
    if (!self->bent) {
        return true;
    }
    if (!trf_picker_load_palette(self->ctx, self->picker, self->node, &self->palette)) {
        return false;
    }
    size_t joint_count = self->palette ? self->picker->palette.count : 0;
    const uint64_t parts[] = {
        self->stamp, geometry->deformation_changed_at,
        trf_hash_bytes(self->palette, joint_count * sizeof *self->palette),
        trf_hash_bytes(self->mesh->extras->morph_weights.items,
                       trf_mesh_morph_weight_count(self->mesh) * sizeof(float))};
    self->stamp = trf_hash_bytes(parts, sizeof parts);
    return true;
}

/* Sets bounds that are sure to hold a shape, at much less cost than building it. */
static bool guess_bounds(const subject *self, trf_pick_shape *shape)
{
    if (!trf_geometry_refresh_extent(self->ctx, self->mesh->geometry)) {
        return false;
    }
    if (shape->key.baked_instance != TRF_NOT_BAKED ||
        !trf_mesh_pose_bounds(self->mesh, self->palette, &shape->bounds)) {
        shape->bounds = everywhere;
    }
    return true;
}

/* `baked` is the matrix of the instance, where the shape is to have it applied; else NULL. */
static bool note_shape(const subject *self, trf_range range, const trf_affine *baked,
                       uint32_t instance, uint32_t *number)
{
    const trf_shape_key key = {self->mesh->geometry->resource.id,
                               self->bent || baked ? self->node.id : 0, range, self->mesh->topology,
                               baked ? instance : TRF_NOT_BAKED};
    if (!trf_picker_find_shape(self->ctx, self->picker, &key, number)) {
        return false;
    }
    trf_pick_shape *shape = &self->picker->shapes.items[*number];
    if (shape->surveyed_at == self->picker->survey_count) {
        return true;
    }
    uint64_t stamp =
        baked ? trf_hash_combine(self->stamp, trf_hash_bytes(baked, sizeof *baked)) : self->stamp;
    shape->surveyed_at = self->picker->survey_count;
    shape->mesh = self->node;
    shape->stamp = stamp | 1; // never that of a shape that has no tree
    return trf_pick_shape_is_built(shape) || guess_bounds(self, shape);
}

/* Keeps of a sprite's matrix only its place and its scale, and turns it as its material says. */
static void pose_sprite(const subject *self, const trf_mesh_part *part, trf_pick_target *sprite)
{
    trf_material_desc look = part->material->desc;
    trf_mesh_apply_overrides(self->mesh, part->material_index, &look);
    trf_vec3 scale = {trf_vec3_length(trf_affine_column(&sprite->world, 0)),
                      trf_vec3_length(trf_affine_column(&sprite->world, 1)), 1};
    trf_affine_set_basis(&sprite->world,
                         trf_quat_from_axis_angle((trf_vec3){0, 0, 1}, look.rotation), scale);
    sprite->side = TRF_SIDE_DOUBLE;
    sprite->keeps_size = !look.size_attenuation;
}

/* Adds an instance, for which the set has room. `shared` is the shape that it has unless baked. */
static bool list_instance(const subject *self, const trf_mesh_part *part, uint32_t instance,
                          uint32_t shared)
{
    trf_target_kind kind = trf_target_kind_of(self->mesh->topology);
    trf_target_set *set = &self->picker->sets[kind];
    // Its bounds stay, for trf_picker_arrange() to see whether they change.
    trf_pick_target *target = &set->targets.items[set->targets.count];
    target->world = trf_instance_world(self->ctx->graph, self->row, self->mesh, instance);
    target->node = self->node;
    target->instance = instance;
    target->material_index = part->material_index;
    target->layers = self->layers;
    target->shape = shared;
    target->side = (uint8_t)part->material->desc.side;
    target->reversed = target->giant = false;
    if (kind == TRF_TARGET_SPRITE) {
        pose_sprite(self, part, target);
    }
    distortion effect = distortion_of(&target->world);
    if (effect != INVERTIBLE) {
        if (kind == TRF_TARGET_SPRITE || (kind == TRF_TARGET_SOLID && effect == COLLAPSING)) {
            return true;
        }
        if (!note_shape(self, part->range, &target->world, instance, &target->shape)) {
            return false;
        }
        target->reversed = trf_affine_mirrors(&target->world);
        target->world = TRF_AFFINE_IDENTITY;
    }
    set->targets.count++;
    return true;
}

static bool list_part(const subject *self, const trf_mesh_part *part)
{
    const trf_mesh_extras *extras = self->mesh->extras;
    trf_target_set *set = &self->picker->sets[trf_target_kind_of(self->mesh->topology)];
    uint32_t count = extras && extras->instanced ? extras->instance_count : 1, shared;
    bool listed = note_shape(self, part->range, NULL, 0, &shared) &&
                  TRF_ARRAY_RESERVE(&self->ctx->allocator, &set->targets,
                                    (uint64_t)set->targets.count + count);
    for (uint32_t i = 0; listed && i < count; i++) {
        listed = list_instance(self, part, i, shared);
    }
    return listed;
}

static bool list_mesh(trf_context *ctx, trf_picker_data *picker, uint32_t slot)
{
    const trf_node_record *record = &ctx->graph->records.items[slot];
    subject self = {.ctx = ctx,
                    .picker = picker,
                    .node = trf_graph_handle(ctx->graph, slot),
                    .row = trf_graph_row(ctx->graph, slot),
                    .layers = record->layers,
                    .mesh = record->component};
    bool listed = stamp_subject(&self);
    for (uint32_t i = 0, count = trf_mesh_part_count(self.mesh); listed && i < count; i++) {
        trf_mesh_part part;
        listed = !trf_mesh_get_part(self.mesh, i, &part) || list_part(&self, &part);
    }
    return listed;
}

bool trf_picker_survey(trf_context *ctx, trf_picker_data *picker)
{
    picker->usable = false;
    for (int kind = 0; kind < TRF_TARGET_KINDS; kind++) {
        picker->sets[kind].targets.count = 0;
    }
    trf_picker_prune_shapes(ctx, picker);
    picker->survey_count++;
    trf_nodes_update(ctx);
    uint32_t root = trf_node_slot(ctx, picker->root);
    for (uint32_t slot = root; slot;) {
        const trf_node_record *record = &ctx->graph->records.items[slot];
        bool present = trf_graph_is_present(ctx->graph, root, slot);
        if (present && record->kind == TRF_NODE_MESH && !list_mesh(ctx, picker, slot)) {
            return false;
        }
        slot = present ? trf_graph_next(ctx->graph, root, slot)
                       : trf_graph_skip(ctx->graph, root, slot);
    }
    return true;
}

/* With room for rounding: in this, in a guess at the bounds, and in taking a ray the other way. */
static trf_box3 place_box(const trf_affine *matrix, trf_box3 box)
{
    if (trf_box3_is_empty(box)) {
        return trf_box3_empty();
    }
    trf_mat4 columns = trf_affine_to_mat4(matrix);
    trf_f4 low = trf_f4_load(columns.m + 12), high = low, magnitude = trf_f4_abs(low);
    const float lows[3] = {box.min.x, box.min.y, box.min.z};
    const float highs[3] = {box.max.x, box.max.y, box.max.z};
    for (int axis = 0; axis < 3; axis++) {
        trf_f4 from = trf_f4_mul(trf_f4_load(columns.m + 4 * axis), trf_f4_splat(lows[axis]));
        trf_f4 to = trf_f4_mul(trf_f4_load(columns.m + 4 * axis), trf_f4_splat(highs[axis]));
        low = trf_f4_add(low, trf_f4_min(from, to));
        high = trf_f4_add(high, trf_f4_max(from, to));
        magnitude = trf_f4_add(magnitude, trf_f4_max(trf_f4_abs(from), trf_f4_abs(to)));
    }
    trf_f4 margin = trf_f4_mul(magnitude, trf_f4_splat(8 * TRF_SLACK));
    low = trf_f4_max(trf_f4_sub(low, margin), trf_f4_splat(-TRF_MAX_BVH_COORDINATE));
    high = trf_f4_min(trf_f4_add(high, margin), trf_f4_splat(TRF_MAX_BVH_COORDINATE));
    return (trf_box3){{trf_f4_get(low, 0), trf_f4_get(low, 1), trf_f4_get(low, 2)},
                      {trf_f4_get(high, 0), trf_f4_get(high, 1), trf_f4_get(high, 2)}};
}

/* Wherever the camera is. */
static trf_box3 place_sprite(const trf_pick_target *sprite, trf_box3 box)
{
    if (sprite->keeps_size || trf_box3_is_empty(box)) {
        return sprite->keeps_size ? everywhere : trf_box3_empty();
    }
    trf_vec3 corner = trf_vec3_max(trf_vec3_negate(box.min), box.max);
    wide3 across = wide_scale(widen(trf_affine_column(&sprite->world, 0)), corner.x);
    double reach =
        wide_length(wide_add_scaled(across, widen(trf_affine_column(&sprite->world, 1)), corner.y));
    float radius = (float)wide_min(reach * (1 + 8 * TRF_SLACK), TRF_MAX_BVH_COORDINATE);
    trf_vec3 place = trf_affine_column(&sprite->world, 3), margin = {radius, radius, radius};
    return place_box(&TRF_AFFINE_IDENTITY, trf_box_with_margin((trf_box3){place, place}, margin));
}

static bool get_target_box(const void *targets, uint32_t index, trf_box3 *box)
{
    *box = ((const trf_pick_target *)targets)[index].bounds;
    return !trf_box3_is_empty(*box);
}

static bool arrange(trf_context *ctx, trf_picker_data *picker, trf_target_kind kind)
{
    trf_target_set *set = &picker->sets[kind];
    bool changed = set->targets.count != set->tree.item_count;
    for (uint32_t i = 0; i < set->targets.count; i++) {
        trf_pick_target *target = &set->targets.items[i];
        trf_box3 own = picker->shapes.items[target->shape].bounds;
        trf_box3 bounds =
            kind == TRF_TARGET_SPRITE ? place_sprite(target, own) : place_box(&target->world, own);
        changed = changed || !trf_vec3_equals(bounds.min, target->bounds.min) ||
                  !trf_vec3_equals(bounds.max, target->bounds.max);
        target->bounds = bounds;
    }
    trf_tree_source source = {set->targets.count, get_target_box, set->targets.items};
    if (changed && !trf_tree_update(&ctx->allocator, &ctx->scheduler, &source, &set->tree)) {
        trf_tree_free(&ctx->allocator, &set->tree);
        return false;
    }
    return true;
}

static void find_giants(trf_picker_data *picker)
{
    trf_target_set *solids = &picker->sets[TRF_TARGET_SOLID];
    uint64_t total = 0;
    for (uint32_t i = 0; i < solids->targets.count; i++) {
        total += picker->shapes.items[solids->targets.items[i].shape].key.range.count;
    }
    picker->giant_count = 0;
    for (uint32_t i = 0; i < solids->targets.count; i++) {
        trf_pick_target *target = &solids->targets.items[i];
        uint64_t corners = picker->shapes.items[target->shape].key.range.count;
        target->giant = corners >= 3 * LEAST_GIANT && corners * TRF_MAX_GIANTS >= total;
        if (target->giant) {
            picker->giants[picker->giant_count++] = i;
        }
    }
}

bool trf_picker_arrange(trf_context *ctx, trf_picker_data *picker)
{
    find_giants(picker);
    picker->usable = true;
    for (int kind = 0; picker->usable && kind < TRF_TARGET_KINDS; kind++) {
        picker->usable = arrange(ctx, picker, kind);
    }
    return picker->usable;
}
