/* Trefoil ignores the settings of other kinds of material. three.js fails to draw with some. */
#include "io/three/write/writer.h"

#include <string.h>

#define KIND(name) (1U << TRF_MATERIAL_##name)
#define PBR        (KIND(STANDARD) | KIND(PHYSICAL))
#define CLASSIC    (KIND(BASIC) | KIND(LAMBERT) | KIND(PHONG))
#define LIT        (PBR | KIND(LAMBERT) | KIND(PHONG) | KIND(TOON))
#define BUMPY      (LIT | KIND(MATCAP) | KIND(NORMAL))
#define SHADERS    (KIND(SHADER) | KIND(RAW_SHADER))

#define END_OF(field)       (offsetof(trf_material_desc, field) + sizeof(((trf_material_desc *)0)->field))
#define FIELDS(first, last) offsetof(trf_material_desc, first), END_OF(last)

/* Runs of fields, and the kinds that have them in three.js. */
static const struct {
    size_t start;
    size_t end;
    uint32_t kinds;
} runs[] = {
    {FIELDS(fog, fog), ~SHADERS}, // it wants uniforms that only its own chunks declare
    {FIELDS(ior, attenuation_color), KIND(PHYSICAL)},
    {FIELDS(map, map), ~(SHADERS | KIND(NORMAL))},
    {FIELDS(alpha_map, alpha_map), ~(SHADERS | KIND(NORMAL) | KIND(LINE))},
    {FIELDS(emissive_map, emissive_map), LIT},
    {FIELDS(normal_map, bump_map), BUMPY},
    {FIELDS(displacement_map, displacement_map), BUMPY | KIND(DEPTH)},
    {FIELDS(specular_map, specular_map), CLASSIC},
    {FIELDS(roughness_map, metalness_map), PBR},
    {FIELDS(ao_map, light_map), LIT | KIND(BASIC)},
    {FIELDS(gradient_map, gradient_map), KIND(TOON)},
    {FIELDS(matcap, matcap), KIND(MATCAP)},
    {FIELDS(env_map, env_map), CLASSIC | PBR},
    {FIELDS(specular_intensity_map, thickness_map), KIND(PHYSICAL)},
};

trf_material_desc trf_three_without_unused(const trf_material_desc *desc)
{
    trf_material_desc defaults = trf_material_desc_default(desc->kind);
    trf_material_desc shown = *desc;
    for (size_t i = 0; i < TRF_COUNT_OF(runs); i++) {
        if (!(runs[i].kinds >> desc->kind & 1)) {
            memcpy((char *)&shown + runs[i].start, (const char *)&defaults + runs[i].start,
                   runs[i].end - runs[i].start);
        }
    }
    return shown;
}
