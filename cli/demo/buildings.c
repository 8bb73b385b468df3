#include "garden.h"

#define TERRACE 1.8F /* the heights of the floors */
#define GALLERY 5.0F
#define FOOTING (-0.3F) /* where walls start, below the lawn */

#define STEP_COUNT 10
#define STEP_DEPTH 0.36F

static const piece floors[] = {
    // The plaza, and the paths from it.
    {DRUM, {0, FOOTING, 0}, {8, -FOOTING, 8}, SAND, {0, 0, 0}},
    {BOX, {0, FOOTING, 5.3F}, {5, -FOOTING - 0.03F, 4.8F}, SAND, {0, 0, 0}},
    {BOX, {7.3F, FOOTING, 2}, {7.4F, -FOOTING - 0.03F, 2}, SAND, {0, 0, 0}},
    {BOX, {-11.5F, FOOTING, 2}, {16, -FOOTING - 0.03F, 2}, SAND, {0, 0, 0}},
    // The terrace, a ramp to it, and a ramp on to the gallery.
    {BOX, {1.5F, FOOTING, 17.75F}, {19, TERRACE - FOOTING, 13.5F}, SAND, {0, 0, 0}},
    {WEDGE, {9.5F, LAWN_HEIGHT, 6.95F}, {3, TERRACE - LAWN_HEIGHT, 8.1F}, CLAY, {0, 0, 0}},
    {WEDGE, {9.5F, TERRACE, 17.75F}, {3, GALLERY - TERRACE, 7.5F}, CLAY, {0, 0, 0}},
    {BOX, {9.5F, TERRACE, 23}, {3, GALLERY - TERRACE, 3}, SAND, {0, 0, 0}},
    {BOX, {-10.2F, FOOTING, 23}, {4.4F, GALLERY - FOOTING, 4.4F}, SAND, {0, 0, 0}},
    // The ferry's far landing.
    {BOX, {-32.5F, FOOTING, 14}, {4, -FOOTING - 0.03F, 2}, SAND, {0, 0, 0}},
    {DRUM, {-36.5F, FOOTING, 14}, {5.6F, -FOOTING, 5.6F}, SAND, {0, 0, 0}},
};

static const piece trimmings[] = {
    {DRUM, {0, FOOTING, 0}, {8.9F, -FOOTING - 0.015F, 8.9F}, CLAY, {0, 0, 0}},
    {BOX, {1.5F, TERRACE - 0.36F, 17.75F}, {19.2F, 0.22F, 13.7F}, TEAL, {0, 0, 0}},
    {BOX, {-10.2F, GALLERY - 0.4F, 23}, {4.6F, 0.25F, 4.6F}, TEAL, {0, 0, 0}},
    {BOX, {1.5F, GALLERY - 0.4F, 23}, {19.2F, 0.25F, 3.2F}, TEAL, {0, 0, 0}},
    // The plinth under the knot.
    {DRUM, {0, TERRACE, 16.5F}, {6.2F, 0.2F, 6.2F}, IVORY, {0, 0, 0}},
    {DRUM, {0, TERRACE + 0.2F, 16.5F}, {5, 0.2F, 5}, TEAL, {0, 0, 0}},
};

/* A pier with a ball on top. */
static void add_newel(kit *plain, trf_vec3 at, float height)
{
    kit_add(plain, (piece){BOX, at, {0.7F, height, 0.7F}, IVORY, {0, 0, 0}});
    at.y += height;
    kit_add(plain, (piece){BOX, at, {0.86F, 0.12F, 0.86F}, CLAY, {0, 0, 0}});
    at.y += 0.34F;
    kit_add(plain, (piece){BALL, at, {0.48F, 0.48F, 0.48F}, GOLD, {0, 0, 0}});
}

static void add_stairs(kit *plain)
{
    const float top = 11, run = STEP_COUNT * STEP_DEPTH, rise = TERRACE / STEP_COUNT;
    for (int step = 0; step < STEP_COUNT; step++) {
        float depth = run - (float)step * STEP_DEPTH;
        trf_vec3 at = {0, (float)step * rise - 0.1F, top - depth / 2};
        kit_add(plain, (piece){BOX, at, {5, rise + 0.1F, depth}, IVORY, {0, 0, 0}});
    }
    for (int side = -1; side <= 1; side += 2) {
        trf_vec3 at = {(float)side * 2.75F, FOOTING, top - run / 2};
        kit_add(plain, (piece){BOX, at, {0.5F, 0.75F, run}, CLAY, {0, 0, 0}});
        at.y += 0.75F;
        kit_add(plain, (piece){WEDGE, at, {0.5F, TERRACE, run}, CLAY, {0, 0, 0}});
        add_newel(plain, trf_vec3_make(at.x, FOOTING, top - run - 0.2F), 1.2F);
        add_newel(plain, trf_vec3_make(at.x, TERRACE, top + 0.35F), 0.9F);
    }
}

static void add_gallery(kit *masonry)
{
    const trf_vec3 bay = {3.2F, GALLERY - TERRACE, 3};
    for (int i = -2; i <= 2; i++) {
        kit_add(masonry, (piece){ARCH, {(float)i * bay.x, TERRACE, 23}, bay, SAND, {0, 0, 0}});
    }
}

/* A dome on four columns. */
static void add_pavilion(kit *plain, trf_vec3 floor, uint32_t glaze)
{
    const float height = 3.1F;
    for (int i = 0; i < 4; i++) {
        trf_vec3 at =
            trf_vec3_add(floor, trf_vec3_make(i & 1 ? 1.6F : -1.6F, 0, i & 2 ? 1.6F : -1.6F));
        kit_add(plain, (piece){POST, at, {0.42F, height, 0.42F}, IVORY, {0, 0, 0}});
    }
    floor.y += height;
    kit_add(plain, (piece){BOX, floor, {4.2F, 0.35F, 4.2F}, IVORY, {0, 0, 0}});
    floor.y += 0.35F;
    kit_add(plain, (piece){DOME, floor, {3.9F, 2.9F, 3.9F}, glaze, {0, 0, 0}});
    floor.y += 2.9F;
    kit_add(plain, (piece){BALL, floor, {0.4F, 0.4F, 0.4F}, GOLD, {0, 0, 0}});
}

/* A way up to the terrace for those who would rather jump. */
static void add_stepping_stones(kit *plain)
{
    static const trf_vec3 tops[] = {
        {-6, 0.55F, 5.6F}, {-8.7F, 1.15F, 7.6F}, {-10.3F, 1.75F, 10.7F}};
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        trf_vec3 at = {tops[i].x, FOOTING, tops[i].z};
        kit_add(plain, (piece){DRUM, at, {1.8F, tops[i].y - 0.1F - at.y, 1.8F}, IVORY, {0, 0, 0}});
        at.y = tops[i].y - 0.18F;
        kit_add(plain, (piece){DRUM, at, {2.05F, 0.18F, 2.05F}, CLAY, {0, 0, 0}});
    }
}

void add_buildings(kit *masonry, kit *plain)
{
    kit_add_all(masonry, floors, COUNT_OF(floors));
    kit_add_all(plain, trimmings, COUNT_OF(trimmings));
    add_stairs(plain);
    add_gallery(masonry);
    add_pavilion(plain, trf_vec3_make(-10.2F, GALLERY, 23), TEAL);
    add_pavilion(plain, trf_vec3_make(-36.5F, 0, 14), CLAY);
    add_stepping_stones(plain);
    add_newel(plain, trf_vec3_make(10.6F, GALLERY, 24.1F), 0.9F);
    add_newel(plain, trf_vec3_make(-7.6F, TERRACE, 11.35F), 0.9F);
}
