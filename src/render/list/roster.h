/*
 * The meshes and lights of a subtree that a camera can see, with the meshes in families that can
 * share draw calls. Moving nodes and editing resources leave it true, so most frames reuse it.
 */
#ifndef TRF_SRC_RENDER_LIST_ROSTER_H
#define TRF_SRC_RENDER_LIST_ROSTER_H

#include "render/list/detail.h"
#include "scene/mesh.h"

/* How many are kept beside the one in use: for an overlay, a mirror or a camera's other layers. */
#define TRF_IDLE_ROSTERS 3

/* Meshes that differ only in their places, poses and instances. */
typedef struct trf_family {
    const trf_mesh_data *first_mesh;
    uint32_t first; /* among the members */
    uint32_t count;
} trf_family;

typedef struct trf_member {
    const trf_mesh_data *mesh;
    uint32_t row;
    uint32_t family;
} trf_member;

/* All zeros is an empty one. */
typedef struct trf_roster {
    uint64_t root;
    uint64_t structure_version;
    uint32_t layers;
    TRF_ARRAY(uint32_t) all_lights; /* slots */
    TRF_ARRAY(uint32_t) lights;     /* those in the chosen levels of detail, as the members are */
    TRF_ARRAY(trf_member) meshes;   /* in the tree's order */
    TRF_ARRAY(trf_family) families;
    /* The members, family by family: their places in `meshes`, and their rows. */
    TRF_ARRAY(uint32_t) members;
    TRF_ARRAY(uint32_t) member_rows;
    trf_map family_numbers; /* from a hash of what a family shares, counting from 1 */
    trf_detail detail;
} trf_roster;

/* Swaps in the roster that last served this root and these layers, or else the longest idle. */
void trf_roster_recall(trf_roster *roster, trf_roster idle[TRF_IDLE_ROSTERS], trf_node root,
                       uint32_t layers);

/* `root` is live. False when out of memory. */
bool trf_roster_refresh(trf_context *ctx, trf_roster *roster, trf_node root, uint32_t layers);

/* Lists the levels of detail that a camera sees; until then none is. The nodes are updated. */
void trf_roster_choose_levels(const trf_context *ctx, trf_roster *roster, trf_node camera);

void trf_roster_free(const trf_allocator *allocator, trf_roster *roster);

#endif
