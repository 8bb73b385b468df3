/* From a pose to the graph's rows, four joints at a time. */
#include "animation/quat4.h"
#include "animation/rig.h"

/* In `moved`, between claiming a row and writing it. No one else looks meanwhile. */
enum {
    ROW_CLAIMED = 2
};

/* Four local matrices, to the bit as trf_affine_set_basis() makes them. Each is three cells. */
TRF_KERNEL void compose(const trf_cell *cells, trf_cell *locals)
{
    trf_quat4 p = trf_quat4_gather(cells + TRF_TRACK_POSITION, TRF_JOINT_CELLS);
    trf_quat4 q = trf_quat4_gather(cells + TRF_TRACK_ROTATION, TRF_JOINT_CELLS);
    trf_quat4 s = trf_quat4_gather(cells + TRF_TRACK_SCALE, TRF_JOINT_CELLS);
    trf_f4 one = trf_f4_splat(1);
    trf_f4 x2 = trf_f4_add(q.x, q.x);
    trf_f4 y2 = trf_f4_add(q.y, q.y);
    trf_f4 z2 = trf_f4_add(q.z, q.z);
    trf_quat4 rows[3] = {
        {trf_f4_mul(trf_f4_sub(one, trf_f4_dot2(y2, q.y, z2, q.z)), s.x),
         trf_f4_mul(trf_f4_cross2(x2, q.y, z2, q.w), s.y),
         trf_f4_mul(trf_f4_dot2(z2, q.x, y2, q.w), s.z), p.x},
        {trf_f4_mul(trf_f4_dot2(x2, q.y, z2, q.w), s.x),
         trf_f4_mul(trf_f4_sub(one, trf_f4_dot2(x2, q.x, z2, q.z)), s.y),
         trf_f4_mul(trf_f4_cross2(y2, q.z, x2, q.w), s.z), p.y},
        {trf_f4_mul(trf_f4_cross2(z2, q.x, y2, q.w), s.x),
         trf_f4_mul(trf_f4_dot2(y2, q.z, x2, q.w), s.y),
         trf_f4_mul(trf_f4_sub(one, trf_f4_dot2(x2, q.x, y2, q.y)), s.z), p.z},
    };
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        trf_quat4_scatter(rows[row], locals + row, 3);
    }
}

/* What no track drives stays as the program has set it. */
static void read_undriven(const trf_graph *graph, trf_joint joint, trf_cell *cells)
{
    for (uint32_t kind = 0; joint.driven && kind < 3; kind++) {
        if (!(joint.driven >> kind & 1)) {
            cells[kind] = trf_joint_read(graph, joint.row, kind);
        }
    }
}

/* For a node with angles, a manual matrix or perhaps shear, none of which a position disturbs. */
static void write_with_care(const trf_graph *graph, trf_joint joint, const trf_cell *cells,
                            const trf_cell *local)
{
    const trf_rows *rows = &graph->rows;
    trf_vec3 position = trf_cell_to_vec3(cells[TRF_TRACK_POSITION]);
    if (joint.driven >> TRF_TRACK_ROTATION & 1) {
        rows->flags[joint.row] &= (uint8_t)~TRF_ROW_HAS_ANGLES;
    }
    if (rows->flags[joint.row] & TRF_ROW_MANUAL) {
        *trf_graph_manual_position(graph, joint.row) = position;
    } else if (joint.driven == 1U << TRF_TRACK_POSITION) {
        trf_affine_set_column(&rows->local[joint.row], 3, position);
    } else {
        memcpy(&rows->local[joint.row], local, sizeof(trf_affine));
    }
}

TRF_KERNEL void write_joint(const trf_graph *graph, const trf_rows *rows, trf_joint joint,
                            const trf_cell *cells, const trf_cell *local)
{
    memcpy(&rows->rotation[joint.row], &cells[TRF_TRACK_ROTATION], sizeof(trf_quat));
    memcpy(&rows->scale[joint.row], &cells[TRF_TRACK_SCALE], sizeof(trf_vec3));
    rows->moved[joint.row] = 1;
    if ((rows->flags[joint.row] & (TRF_ROW_HAS_ANGLES | TRF_ROW_MANUAL)) ||
        joint.driven == 1U << TRF_TRACK_POSITION) {
        write_with_care(graph, joint, cells, local);
    } else {
        memcpy(&rows->local[joint.row], local, sizeof(trf_affine));
    }
}

uint32_t trf_rig_write_joints(const trf_graph *graph, const trf_rig *rig, trf_cell *pose)
{
    // Stores of bytes could alias the graph's pointers, but not a copy of them.
    const trf_rows rows = graph->rows;
    uint32_t marked = 0;
    for (size_t first = 1; first < rig->joints.count; first += 4) {
        const trf_joint *joints = rig->joints.items + first;
        trf_cell *cells = pose + first * TRF_JOINT_CELLS;
        uint32_t common = joints[0].driven & joints[1].driven & joints[2].driven & joints[3].driven;
        for (uint32_t i = 0; common != TRF_WHOLE_TRANSFORM && i < 4; i++) {
            read_undriven(graph, joints[i], cells + i * TRF_JOINT_CELLS);
        }
        trf_cell locals[4 * 3];
        compose(cells, locals);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < 4; i++) {
            if (joints[i].driven) {
                marked += !rows.moved[joints[i].row];
                write_joint(graph, &rows, joints[i], cells + i * TRF_JOINT_CELLS, locals + 3 * i);
            }
        }
    }
    return marked;
}

bool trf_rig_claim_rows(trf_graph *graph, const trf_rig *rig)
{
    trf_rows rows = graph->rows;
    const trf_joint *joints = rig->joints.items;
    unsigned found = 0;
    for (uint32_t i = 1, count = rig->joints.count; i < count; i++) {
        uint32_t row = joints[i].row;
        if (joints[i].driven) {
            found |= rows.moved[row];
            trf_rows_mark_moved(&rows, row);
            rows.moved[row] = ROW_CLAIMED;
        }
    }
    graph->rows = rows;
    return !(found & ROW_CLAIMED);
}
