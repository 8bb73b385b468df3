#include "garden.h"

#define FLOWERS_IN_A_BED 7

typedef struct plant {
    float x, z;
    float height;
    uint32_t color;
} plant;

static const plant trees[] = {
    {13.8F, 8, 5.6F, BLOSSOM},  {7.6F, -4, 4.6F, LEAF},      {-13.4F, 7, 5, AMBER},
    {-7.5F, -4.6F, 5, BLOSSOM}, {15, 15.5F, 6.4F, LEAF},     {-14.8F, 16.5F, 5.6F, BLOSSOM},
    {1.5F, -8.3F, 3.8F, AMBER}, {-39.5F, 18, 4.6F, BLOSSOM},
};

static const plant cypresses[] = {
    {4.6F, 9.6F, 4, PINE},   {6.6F, 9.8F, 3.2F, PINE},   {-4.6F, 9.6F, 4, PINE},
    {13, 20.5F, 7, PINE},    {5, 27, 8.6F, PINE},        {7.5F, 26.4F, 7.2F, PINE},
    {-5, 27.2F, 7.8F, PINE}, {12.8F, -0.5F, 4.4F, PINE}, {-12.2F, -1.6F, 4.2F, PINE},
    {-38, 9.8F, 4.4F, PINE},
};

static const plant shrubs[] = {
    {4.2F, 7.4F, 1.1F, LEAF},    {5.2F, 8, 0.8F, LEAF},     {-4.1F, 7.6F, 1, LEAF},
    {-6.6F, 10, 1.3F, LEAF},     {12.3F, 4.6F, 1.2F, LEAF}, {-11, 4.6F, 0.9F, SLATE},
    {-11.9F, 5.2F, 0.6F, SLATE}, {10.2F, -2, 1.1F, SLATE},  {-4, -7, 1.2F, LEAF},
    {4.8F, -6.6F, 0.7F, SLATE},  {-16, 11.5F, 1.4F, SLATE}, {16.4F, 11.4F, 1.3F, LEAF},
    {-33.6F, 17.4F, 1, LEAF},
};

static const plant flower_beds[] = {
    {5.3F, 5, 0.14F, IVORY},       {-3.8F, 4.8F, 0.14F, BLOSSOM}, {-6.4F, -0.8F, 0.14F, GOLD},
    {6.2F, -1.2F, 0.14F, BLOSSOM}, {-1.8F, -6, 0.14F, IVORY},     {-13, 11, 0.14F, IVORY},
};

static void add_island(kit *plain, trf_vec3 top, trf_vec3 size, float turn)
{
    const float sod = 0.7F;
    kit_add(plain, (piece){TURF, top, {size.x, sod, size.z}, GRASS, {0, turn, 0}});
    top.y -= 0.8F * sod;
    kit_add(plain, (piece){CRAG, top, size, ROCK, {0, turn, 0}});
}

static void add_lump(kit *plain, shape kind, trf_vec3 at, float width, float height, uint32_t color)
{
    kit_add(plain, (piece){kind, at, {width, height, width}, color, {0, 180 * scatter(at), 0}});
}

static void add_tree(kit *plain, trf_vec3 root, float height, uint32_t color)
{
    add_lump(plain, POST, root, 0.07F * height, 0.6F * height, BARK);
    trf_vec3 crown = {root.x, root.y + 0.74F * height, root.z};
    add_lump(plain, BOULDER, crown, 0.62F * height, 0.52F * height, color);
    for (int i = 0; i < 3; i++) {
        float angle = 2.1F * (float)i + scatter(root);
        trf_vec2 out = trf_vec2_rotate(trf_vec2_make(0.23F * height, 0), angle);
        trf_vec3 at = {root.x + out.x, root.y + (0.56F + 0.04F * (float)i) * height,
                       root.z + out.y};
        add_lump(plain, BOULDER, at, 0.4F * height, 0.32F * height, color);
    }
}

static void add_cypress(kit *plain, trf_vec3 root, float height)
{
    add_lump(plain, POST, root, 0.05F * height, 0.2F * height, BARK);
    root.y += 0.07F * height;
    add_lump(plain, CYPRESS, root, 0.3F * height, 0.93F * height, PINE);
}

/* The seeds of a sunflower spiral never line up. */
static trf_vec3 on_spiral(trf_vec3 middle, int seed, float spacing)
{
    trf_vec2 out = trf_vec2_rotate((trf_vec2){spacing * sqrtf((float)seed), 0}, 2.4F * (float)seed);
    return trf_vec3_make(middle.x + out.x, middle.y, middle.z + out.y);
}

static trf_vec3 on_lawn(const plant *item)
{
    return trf_vec3_make(item->x, LAWN_HEIGHT, item->z);
}

void add_landscape(kit *plain)
{
    add_island(plain, trf_vec3_make(0, LAWN_HEIGHT, 10), trf_vec3_make(39, 15, 43), 0);
    add_island(plain, trf_vec3_make(-37.5F, LAWN_HEIGHT, 14), trf_vec3_make(12, 8, 13), 0);
    for (const plant *tree = trees; tree < trees + COUNT_OF(trees); tree++) {
        add_tree(plain, on_lawn(tree), tree->height, tree->color);
    }
    for (const plant *tree = cypresses; tree < cypresses + COUNT_OF(cypresses); tree++) {
        add_cypress(plain, on_lawn(tree), tree->height);
    }
    for (const plant *shrub = shrubs; shrub < shrubs + COUNT_OF(shrubs); shrub++) {
        trf_vec3 at = {shrub->x, 0.2F * shrub->height, shrub->z};
        add_lump(plain, BOULDER, at, 1.3F * shrub->height, shrub->height, shrub->color);
    }
    for (const plant *bed = flower_beds; bed < flower_beds + COUNT_OF(flower_beds); bed++) {
        for (int i = 0; i < FLOWERS_IN_A_BED; i++) {
            trf_vec3 at = on_spiral(trf_vec3_make(bed->x, -0.02F, bed->z), i, 0.36F);
            add_lump(plain, GEM, at, bed->height * 1.3F, bed->height * 0.7F, bed->color);
        }
    }
}

void add_scenery(kit *plain)
{
    static const trf_sphere islands[] = {
        {{52, 5, 66}, 8}, {{-44, 9, 84}, 7}, {{70, -4, -8}, 9}, {{-30, 2, -66}, 8}};
    for (const trf_sphere *far = islands; far < islands + COUNT_OF(islands); far++) {
        float width = 2 * far->radius;
        add_island(plain, far->center, trf_vec3_make(width, 0.7F * width, width), far->center.x);
        add_cypress(plain, on_spiral(far->center, 1, 3), 8);
        add_cypress(plain, on_spiral(far->center, 2, 3), 6);
        add_lump(plain, BOULDER, on_spiral(far->center, 3, 2), 5, 4.5F, BLOSSOM);
    }
}
