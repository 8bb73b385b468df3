/* Loads a model and saves a picture of it: snapshot MODEL OUT.png */
#include <trefoil/trefoil.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: snapshot MODEL OUT.png\n", stderr);
        return 2;
    }
    trf_context *ctx;
    trf_node model;
    bool failed = trf_context_create(NULL, &ctx) ||
                  trf_node_load(ctx, TRF_NO_NODE, argv[1], NULL, &model) ||
                  trf_node_save_picture(ctx, model, argv[2], NULL);
    if (failed) {
        fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
    }
    trf_context_destroy(ctx);
    return failed;
}
