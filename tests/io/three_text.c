#include "io/three_text.h"

#include "io/seeds.h"

#include <stdlib.h>
#include <string.h>

char *three_to_json(const char *text)
{
    char *json = strdup(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return json;
}

trf_load_desc three_options(fixture *fix)
{
    trf_load_desc desc = trf_load_desc_default();
    desc.allocator = &fix->allocator;
    desc.on_warning = fixture_keep_warning;
    desc.warning_user = fix;
    return desc;
}

trf_result three_try(fixture *fix, const char *text, const trf_load_desc *desc, trf_node *out_root,
                     trf_error *error)
{
    char *json = three_to_json(text);
    trf_load_desc options = desc ? *desc : three_options(fix);
    trf_asset *asset;
    keep_seed(".json", json, strlen(json));
    trf_result result = trf_asset_load_memory(json, strlen(json), &options, &asset, error);
    free(json);
    *out_root = TRF_NO_NODE;
    if (result == TRF_OK) {
        result = trf_asset_instantiate(fix->ctx, asset, TRF_NO_NODE, out_root);
    }
    trf_asset_destroy(asset);
    return result;
}

trf_node three_load(fixture *fix, const char *text)
{
    trf_node root;
    trf_error error = {0};
    if (three_try(fix, text, NULL, &root, &error) != TRF_OK) {
        fail_msg("%s", error.message);
    }
    return root;
}

void three_assert_refused(fixture *fix, const char *text, trf_result code, const char *message)
{
    trf_node root;
    trf_error error = {0};
    trf_result result = three_try(fix, text, NULL, &root, &error);
    assert_contains(error.message, message);
    assert_int_equal(result, code);
}
