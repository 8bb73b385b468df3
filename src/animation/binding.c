/* Joining a clip's tracks to the joints and properties of a rig. */
#include "animation/name_index.h"
#include "animation/rig.h"
#include "scene/mesh.h"

#include <trefoil/geometry/morph.h>

#include <stdlib.h>
#include <string.h>

/*
 * Indexes that take a pass over the whole model to build. A large model keeps them until its next
 * update, so that binding a clip for each of its thousands of nodes is not quadratic.
 */
typedef struct trf_binder {
    trf_name_index names;
    trf_map joints;      /* by their node's id */
    trf_map properties;  /* by the hash of their address: a number plus 1 */
    uint32_t next_joint; /* none before these two is vacant */
    uint32_t next_property;
} trf_binder;

enum {
    LARGE_MODEL_NAMES = 1024
};

typedef struct bind_job {
    trf_context *ctx;
    trf_rig *rig;
    const trf_clip_data *clip;
    trf_binding *binding;
    bool names_are_fresh;
    uint32_t missing_count;
    const trf_track *first_missing;
} bind_job;

void trf_rig_drop_binder(const trf_allocator *allocator, trf_rig *rig)
{
    if (rig->binder) {
        trf_map_free(allocator, &rig->binder->names.slots);
        trf_map_free(allocator, &rig->binder->joints);
        trf_map_free(allocator, &rig->binder->properties);
        trf_free(allocator, rig->binder);
        rig->binder = NULL;
    }
}

static uint64_t address_hash(const trf_address *address)
{
    return trf_hash_bytes(address, sizeof *address);
}

static bool create_binder(const trf_allocator *allocator, trf_rig *rig)
{
    trf_binder *binder = rig->binder = trf_alloc_zeroed(allocator, 1, sizeof *binder);
    bool ready = binder && trf_map_reserve(allocator, &binder->joints, rig->joints.count);
    for (uint32_t i = 1; ready && i < rig->joints.count; i++) {
        ready = !rig->joint_states.items[i].bound ||
                trf_map_set(allocator, &binder->joints, rig->joint_states.items[i].node.id, i);
    }
    for (uint32_t i = 0; ready && i < rig->properties.count; i++) {
        const trf_property *property = &rig->properties.items[i];
        ready = !property->bound || trf_map_set(allocator, &binder->properties,
                                                address_hash(&property->address), i + 1);
    }
    return ready;
}

static bool set_joint_count(const trf_allocator *allocator, trf_rig *rig, uint32_t count)
{
    uint64_t cells = (uint64_t)count * TRF_JOINT_CELLS;
    uint32_t first_new = rig->joints.count;
    // The joints come last, so that their count is never more than the other arrays'.
    if (!TRF_ARRAY_RESERVE(allocator, &rig->scratch, count > TRF_STACK_JOINTS ? 2 * cells : 0) ||
        !TRF_ARRAY_RESERVE(allocator, &rig->rest, cells) ||
        !TRF_ARRAY_RESIZE(allocator, &rig->joint_states, count) ||
        !TRF_ARRAY_RESIZE(allocator, &rig->joints, count)) {
        return false;
    }
    for (rig->rest.count = first_new * TRF_JOINT_CELLS; rig->rest.count < cells;) {
        rig->rest.items[rig->rest.count++] = (trf_cell){{0, 0, 0, 1}};
    }
    return true;
}

/* The joint for a node, which may be a new one; 0 when out of memory. */
static uint32_t joint_for(const bind_job *job, uint32_t slot)
{
    const trf_allocator *allocator = &job->ctx->allocator;
    trf_rig *rig = job->rig;
    trf_node node = trf_graph_handle(job->ctx->graph, slot);
    uint32_t joint = (uint32_t)trf_map_get(&rig->binder->joints, node.id);
    if (joint) {
        return joint;
    }
    joint = TRF_MAX(rig->binder->next_joint, 1);
    while (joint < rig->joints.count && rig->joint_states.items[joint].bound) {
        joint++;
    }
    if ((joint == rig->joints.count && !set_joint_count(allocator, rig, joint + 4)) ||
        !trf_map_set(allocator, &rig->binder->joints, node.id, joint)) {
        return 0;
    }
    rig->binder->next_joint = joint + 1;
    rig->joints.items[joint] = (trf_joint){.row = trf_graph_row(job->ctx->graph, slot)};
    rig->joint_states.items[joint].node = node;
    return joint;
}

/* The number plus 1 of the property for an address, which may be new; 0 when out of memory. */
static uint32_t property_for(const bind_job *job, const trf_address *address)
{
    const trf_allocator *allocator = &job->ctx->allocator;
    trf_rig *rig = job->rig;
    uint32_t known = (uint32_t)trf_map_get(&rig->binder->properties, address_hash(address));
    if (known && memcmp(&rig->properties.items[known - 1].address, address, sizeof *address) == 0) {
        return known;
    }
    uint32_t index = rig->binder->next_property;
    while (index < rig->properties.count && rig->properties.items[index].bound) {
        index++;
    }
    if (!TRF_ARRAY_RESIZE(allocator, &rig->properties, TRF_MAX(rig->properties.count, index + 1)) ||
        !trf_map_set(allocator, &rig->binder->properties, address_hash(address), index + 1)) {
        return 0;
    }
    rig->binder->next_property = index;
    rig->properties.items[index] = (trf_property){.address = *address};
    return index + 1;
}

/* Leaves `*slot` 0 where there is no target. False when out of memory. */
static bool find_target(bind_job *job, const trf_track *track, uint32_t *slot)
{
    trf_name_index *names = &job->rig->binder->names;
    const trf_track_desc *desc = &track->desc;
    *slot = trf_name_index_find(job->ctx->graph, names, desc->node_name, desc->source_index);
    if (*slot || job->names_are_fresh) {
        return true;
    }
    // Renaming a node leaves the graph's version as it is.
    job->names_are_fresh = true;
    if (!trf_name_index_build(job->ctx, names, names->root)) {
        return false;
    }
    *slot = trf_name_index_find(job->ctx->graph, names, desc->node_name, desc->source_index);
    return true;
}

static void note_missing(bind_job *job, const trf_track *track)
{
    if (job->missing_count++ == 0 || track < job->first_missing) {
        job->first_missing = track;
    }
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static const trf_track *tape_track(const bind_job *job, uint32_t index)
{
    return &job->clip->tracks.items[job->clip->tape->tracks.items[index]];
}

/* For each of the tape's tracks, its target's row above its own index; sorted. */
static bool list_targets(bind_job *job, uint64_t *targets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot;
        if (!find_target(job, tape_track(job, i), &slot)) {
            return false;
        }
        if (!slot) {
            note_missing(job, tape_track(job, i));
        }
        targets[i] = (uint64_t)trf_graph_row(job->ctx->graph, slot) << 32 | i;
    }
    qsort(targets, count, sizeof *targets, compare_keys);
    return true;
}

/* New joints follow the order of their rows, so that writing a pose runs forward through memory. */
static bool assign_joints(const bind_job *job, const uint64_t *targets, uint32_t count,
                          uint32_t *channels)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = job->ctx->graph->rows.slot[targets[i] >> 32];
        uint32_t index = (uint32_t)targets[i];
        uint32_t joint = slot ? joint_for(job, slot) : 0;
        if (slot && !joint) {
            return false;
        }
        channels[index] = joint * TRF_JOINT_CELLS + tape_track(job, index)->desc.kind;
    }
    return true;
}

/* Clones bind alike. With one array between them, a crowd finds it in the cache. */
static trf_blob *share_channels(trf_tape *tape, trf_blob *channels)
{
    trf_blob *known = tape->last_channels;
    if (known && memcmp(known->bytes, channels->bytes, known->size) == 0) {
        trf_blob_release(channels);
    } else {
        trf_blob_release(known);
        tape->last_channels = channels;
    }
    return trf_blob_retain(tape->last_channels);
}

static bool bind_joint_tracks(bind_job *job)
{
    const trf_allocator *allocator = &job->ctx->allocator;
    trf_binding *binding = job->binding;
    uint32_t count = job->clip->tape->tracks.count;
    uint64_t *targets = trf_alloc(allocator, count, sizeof *targets);
    trf_blob *channels = trf_blob_create(allocator, NULL, count, sizeof(uint32_t));
    bool bound = targets && channels && list_targets(job, targets, count) &&
                 assign_joints(job, targets, count, trf_blob_data(channels));
    trf_free(allocator, targets);
    if (!bound) {
        trf_blob_release(channels);
        return false;
    }
    binding->channel_blob = share_channels(job->clip->tape, channels);
    binding->channels = trf_blob_data(binding->channel_blob);
    binding->channel_count = count;
    for (uint32_t i = 0; i < count; i++) {
        job->rig->joint_states.items[binding->channels[i] / TRF_JOINT_CELLS].bound++;
    }
    return true;
}

/* Links a track's first `count` floats to those from `address` on. */
static bool add_links(const bind_job *job, uint32_t track, trf_address address, uint32_t count)
{
    if (count && !trf_address_reserve(job->ctx, &address)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++, address.component++) {
        uint32_t number = property_for(job, &address);
        trf_link link = {.track = track, .component = i, .property = number - 1};
        if (!number || !TRF_ARRAY_PUSH(&job->ctx->allocator, &job->binding->links, link)) {
            return false;
        }
        job->rig->properties.items[link.property].bound++;
    }
    return true;
}

static bool link_morphs(const bind_job *job, uint32_t number, trf_address address)
{
    const trf_track *track = &job->clip->tracks.items[number];
    trf_geometry geometry = trf_mesh_get_geometry(job->ctx, address.node);
    uint32_t count = trf_geometry_get_morph_target_count(job->ctx, geometry);
    if (track->desc.morph_name &&
        trf_geometry_find_morph_target(job->ctx, geometry, track->desc.morph_name,
                                       &address.component) != TRF_OK) {
        return true;
    }
    uint32_t available = count - TRF_MIN(count, address.component);
    return add_links(job, number, address, TRF_MIN(track->width, available));
}

static bool link_node(const bind_job *job, uint32_t number, uint32_t slot)
{
    const trf_track *track = &job->clip->tracks.items[number];
    trf_address address = {
        .node = trf_graph_handle(job->ctx->graph, slot),
        .kind = track->desc.kind,
        .component = track->desc.component == TRF_NO_INDEX ? 0 : track->desc.component,
        .property = track->desc.property,
    };
    if (address.kind == TRF_TRACK_MORPH_WEIGHTS) {
        return link_morphs(job, number, address);
    }
    if (address.kind != TRF_TRACK_MATERIAL) {
        return add_links(job, number, address, track->width);
    }
    uint32_t wanted = track->desc.material_index;
    uint32_t material_count = trf_mesh_get_material_count(job->ctx, address.node);
    for (; address.material_index < material_count; address.material_index++) {
        if ((wanted == TRF_NO_INDEX || wanted == address.material_index) &&
            !add_links(job, number, address, track->width)) {
            return false;
        }
    }
    return true;
}

/* Links the target, or if the track needs a mesh and the target is none, its parts. */
static bool link_target(const bind_job *job, uint32_t number, uint32_t slot)
{
    const trf_node_record *records = job->ctx->graph->records.items;
    trf_track_kind kind = job->clip->tracks.items[number].desc.kind;
    bool needs_mesh = kind == TRF_TRACK_MORPH_WEIGHTS || kind == TRF_TRACK_MATERIAL;
    if (!needs_mesh || records[slot].kind == TRF_NODE_MESH) {
        return link_node(job, number, slot);
    }
    for (uint32_t part = records[slot].first_child; part; part = records[part].next_sibling) {
        if (records[part].kind == TRF_NODE_MESH &&
            records[part].source_index == records[slot].source_index &&
            trf_node_is_named(&records[part], records[slot].name) &&
            !link_node(job, number, part)) {
            return false;
        }
    }
    return true;
}

static bool bind_property_track(bind_job *job, uint32_t number)
{
    const trf_track *track = &job->clip->tracks.items[number];
    uint32_t links_before = job->binding->links.count;
    uint32_t slot;
    if (!find_target(job, track, &slot) || (slot && !link_target(job, number, slot))) {
        return false;
    }
    if (job->binding->links.count == links_before) {
        note_missing(job, track);
    }
    return true;
}

static bool prepare(bind_job *job, uint32_t root)
{
    const trf_allocator *allocator = &job->ctx->allocator;
    const trf_tape *tape = job->clip->tape;
    trf_rig *rig = job->rig;
    job->binding->cursors = trf_alloc_zeroed(allocator, tape->bands.count, sizeof(uint32_t));
    if (!job->binding->cursors || (rig->joints.count == 0 && !set_joint_count(allocator, rig, 1)) ||
        (!rig->binder && !create_binder(allocator, rig))) {
        return false;
    }
    trf_name_index *names = &rig->binder->names;
    job->names_are_fresh =
        names->root != root || names->structure_version != job->ctx->graph->structure_version;
    return !job->names_are_fresh || trf_name_index_build(job->ctx, names, root);
}

static void warn_of_missing(const bind_job *job)
{
    const trf_track_desc *desc = &job->first_missing->desc;
    trf_warn(job->ctx,
             "clip \"%.200s\": %u of %u tracks have no target; the first is the %s track of "
             "\"%.200s\"%s%.200s",
             trf_clip_name(job->clip), job->missing_count, job->clip->tracks.count,
             trf_track_noun(job->first_missing), desc->node_name ? desc->node_name : "",
             desc->morph_name ? " for " : "", desc->morph_name ? desc->morph_name : "");
}

bool trf_rig_bind(trf_context *ctx, trf_rig *rig, const trf_clip_data *clip, uint32_t root,
                  trf_binding *binding)
{
    bind_job job = {.ctx = ctx, .rig = rig, .clip = clip, .binding = binding};
    bool bound = prepare(&job, root) && bind_joint_tracks(&job);
    for (uint32_t i = 0; bound && i < clip->tracks.count; i++) {
        bound = trf_track_drives_joint(&clip->tracks.items[i]) || bind_property_track(&job, i);
    }
    if (!bound) {
        trf_rig_unbind(&ctx->allocator, rig, binding);
        return false;
    }
    if (rig->binder->names.slots.count < LARGE_MODEL_NAMES) {
        trf_rig_drop_binder(&ctx->allocator, rig);
    }
    if (job.missing_count) {
        warn_of_missing(&job);
    }
    return true;
}

void trf_rig_unbind(const trf_allocator *allocator, trf_rig *rig, const trf_binding *binding)
{
    for (uint32_t i = 0; i < binding->channel_count; i++) {
        rig->joint_states.items[binding->channels[i] / TRF_JOINT_CELLS].bound--;
    }
    for (uint32_t i = 0; i < binding->links.count; i++) {
        rig->properties.items[binding->links.items[i].property].bound--;
    }
    trf_rig_drop_binder(allocator, rig);
}

void trf_binding_free(const trf_allocator *allocator, trf_binding *binding)
{
    trf_blob_release(binding->channel_blob);
    trf_free(allocator, binding->links.items);
    trf_free(allocator, binding->cursors);
    trf_free(allocator, binding->mask);
}
