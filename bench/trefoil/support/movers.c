#include "movers.h"

#include "motion.h"

movers movers_create(uint32_t capacity)
{
    return (movers){.nodes = allocate(capacity, sizeof(trf_node)),
                    .rests = allocate(capacity, sizeof(trf_vec3))};
}

void movers_add(movers *self, trf_node node)
{
    self->nodes[self->count] = node;
    self->rests[self->count++] = trf_node_get_position(ctx, node);
}

void movers_move(const movers *self, uint32_t step)
{
    trf_vec3 offset = drift(step);
    for (uint32_t i = 0; i < self->count; i++) {
        check(trf_node_set_position(ctx, self->nodes[i], trf_vec3_add(self->rests[i], offset)));
    }
}
