/* The bones of format 3: a list in any order, in which each gives the number of its parent. */
#include "io/frame_clips.h"
#include "io/three/legacy.h"

typedef struct skeleton {
    trf_three *three;
    trf_json list;
    uint32_t count;
    trf_node mesh;
    trf_node *nodes;   /* null until made */
    uint32_t *depths;  /* below the mesh */
    uint32_t *waiting; /* a chain of bones, each of which needs the next to be made first */
} skeleton;

/* TRF_NO_INDEX for a bone that hangs on the mesh. */
static uint32_t parent_of(const skeleton *self, uint32_t bone)
{
    trf_json parent = trf_json_get(trf_json_at(self->list, bone), "parent");
    if (trf_json_double(parent, NULL, -1) < 0) {
        return TRF_NO_INDEX;
    }
    uint32_t number = trf_json_uint(parent, NULL, 0);
    if (number >= self->count) {
        trf_json_fail(parent, TRF_ERROR_FORMAT, "bone %u is out of range: there are %u", number,
                      self->count);
        return TRF_NO_INDEX;
    }
    return number;
}

static trf_result make_bone(const skeleton *self, uint32_t bone)
{
    trf_three *three = self->three;
    trf_context *ctx = three->ctx;
    trf_json json = trf_json_object(trf_json_at(self->list, bone), NULL);
    uint32_t parent = parent_of(self, bone);
    self->depths[bone] = parent == TRF_NO_INDEX ? 1 : self->depths[parent] + 1;
    trf_transform transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    trf_json_floats(json, "pos", 3, (float *)&transform.position);
    trf_json_floats(json, "rotq", 4, (float *)&transform.rotation);
    trf_json_floats(json, "scl", 3, (float *)&transform.scale);
    transform.rotation = trf_quat_normalize(transform.rotation);
    TRF_TRY(trf_reader_count_node(three->reader, self->depths[bone] + 1));

    trf_node *node = &self->nodes[bone];
    TRF_TRY(trf_node_create(ctx, parent == TRF_NO_INDEX ? self->mesh : self->nodes[parent], node));
    TRF_TRY(trf_node_set_name(ctx, *node, trf_json_string(json, "name", NULL)));
    TRF_TRY(trf_node_set_source_index(ctx, *node, three->next_source_index++));
    return trf_node_set_transform(ctx, *node, transform);
}

static trf_result make_with_ancestors(const skeleton *self, uint32_t bone)
{
    uint32_t length = 0;
    for (uint32_t at = bone; at != TRF_NO_INDEX && !self->nodes[at].id; at = parent_of(self, at)) {
        if (length == self->count) {
            return trf_json_fail(self->list, TRF_ERROR_FORMAT, "bone %u is its own ancestor", at);
        }
        self->waiting[length++] = at;
    }
    while (length > 0) {
        TRF_TRY(trf_json_check(self->list, make_bone(self, self->waiting[--length])));
    }
    return TRF_OK;
}

/* The mesh is bound to its bones as they stand. */
static trf_result bind(const skeleton *self)
{
    trf_context *ctx = self->three->ctx;
    trf_skin skin;
    TRF_TRY(trf_skin_create(ctx, self->count, self->nodes, NULL, &skin));
    trf_mat4 world = trf_node_get_world_matrix(ctx, self->mesh);
    return trf_mesh_set_skin(ctx, self->mesh, skin, TRF_BIND_ATTACHED, &world);
}

trf_result trf_legacy_animate(trf_three *three, trf_json model, trf_node mesh, trf_node root)
{
    trf_reader *reader = three->reader;
    skeleton self = {.three = three, .list = trf_json_array(model, "bones"), .mesh = mesh};
    self.count = trf_json_count(self.list);
    if (self.count > 0) {
        self.nodes = trf_reader_alloc(reader, self.count, sizeof *self.nodes);
        self.depths = trf_reader_alloc(reader, self.count, sizeof *self.depths);
        self.waiting = trf_reader_alloc(reader, self.count, sizeof *self.waiting);
        TRF_TRY(trf_reader_status(reader));
        for (uint32_t bone = 0; bone < self.count; bone++) {
            TRF_TRY(make_with_ancestors(&self, bone));
        }
        TRF_TRY(bind(&self));
    }
    TRF_TRY(trf_legacy_read_clips(three, model, self.nodes, self.count, root));
    return trf_reader_add_frame_clips(reader, mesh, root);
}
