/* The scene that is drawn when none is given. */
#ifndef CLI_DEMO_H
#define CLI_DEMO_H

#include <trefoil/scene.h>

/* A still life with its own camera and lights. A failure leaves what it made to the context. */
trf_result create_demo(trf_context *ctx, trf_node *out_scene);

#endif
