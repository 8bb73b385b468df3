/* The options for light, tone and effects. */
#include "cli/pictures.h"

#define MATTE_CUBE "{\"type\":\"Mesh\",\"geometry\":\"cube\",\"material\":\"matte\"}"

#define DRAW(...) assert_done(run("render", "a.json", "-oa.png", SIZE, FROM_THE_FRONT, __VA_ARGS__))

static uint32_t red_at(size_t x, size_t y)
{
    return pixel_in("a.png", x, y) >> 24;
}

/* White matte under an even light gives that light back: a half, which sRGB has as 188. */
static void an_environment_lights_in_place_of_the_studio_and_is_not_seen(void **state)
{
    (void)state;
    static const char red_sky[] =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\0\0\x80\x80\0\0\x80";
    folder_write("sky.hdr", red_sky, sizeof red_sky - 1);
    write_scene("a.json", "\"children\":[" MATTE_CUBE "]");
    DRAW("--environment=sky.hdr");
    assert_in_range(red_at(16, 16), 186, 190);
    assert_in_range(pixel_in("a.png", 16, 16) >> 8 & 0xff, 0, 12);
    assert_int_equal(pixel_in("a.png", 0, 0), CLEAR);
}

static void exposure_comes_before_the_tone_mapping(void **state)
{
    (void)state;
    write_cube("a.json");
    DRAW("--tone-mapping=linear", "--exposure=0.5");
    assert_in_range(red_at(16, 16), 187, 188);
    // Khronos's curve takes a peak of 1 to 1 - 0.24^2 / 0.48 = 0.88, or 241.
    DRAW("--tone-mapping=Neutral");
    assert_in_range(red_at(16, 16), 240, 242);
    assert_refused(run("render", "a.json", "-oa.png", SIZE, "--exposure=2"), 0,
                   "needs a tone mapping");
    assert_refused(run("render", "-oa.png", "--tone-mapping=filmic"), 2, "aces, agx or neutral");
}

static void bloom_glows_past_the_edge_of_what_is_bright(void **state)
{
    (void)state;
    write_scene("a.json", "\"background\":0,\"children\":[" MATTE_CUBE
                          ",{\"type\":\"AmbientLight\",\"intensity\":30}]");
    DRAW("--samples=1");
    assert_int_equal(red_at(10, 16), 0);
    DRAW("--bloom-strength=0.05");
    uint32_t faint = red_at(10, 16);
    DRAW("--bloom");
    assert_true(faint > 0 && red_at(10, 16) > faint);
}

static size_t count_blended_pixels(outcome result)
{
    size_t count = 0;
    for (size_t i = 0; i < FRAME_BYTES / 4; i++) {
        uint32_t pixel = pixel_of(result.out, i % SIDE, i / SIDE);
        count += pixel != RED && pixel != BLUE;
    }
    return count;
}

static void fxaa_blends_a_slanted_edge(void **state)
{
    (void)state;
    write_scene("a.json", "\"background\":255,\"children\":[" RED_CUBE "]");
    assert_int_equal(count_blended_pixels(run("render", "a.json", "-o-", SIZE, "--samples=1")), 0);
    assert_in_range(
        count_blended_pixels(run("render", "a.json", "-o-", SIZE, "--samples=1", "--fxaa")), 10,
        250);
}

#define PANE(color, angle)                                                                         \
    "{\"type\":\"Mesh\",\"geometry\":\"g\",\"material\":\"" color "\",\"rotation\":[0," angle ",0" \
    "]}"
#define GLASS(name, color)                                                                         \
    "{\"uuid\":\"" name "\",\"type\":\"MeshBasicMaterial\",\"color\":" color                       \
    ",\"transparent\":true,\"opacity\":0.8,\"depthWrite\":false}"

static void layers_put_crossing_panes_in_their_true_order(void **state)
{
    (void)state;
    // clang-format off
    write_text("a.json",
        "{\"geometries\":[{\"uuid\":\"g\",\"type\":\"PlaneGeometry\",\"width\":6,\"height\":6}],"
        "\"materials\":[" GLASS("red", "16711680") "," GLASS("blue", "255") "],"
        "\"object\":{\"type\":\"Scene\",\"background\":0,\"children\":["
        PANE("red", "0.5") "," PANE("blue", "-0.5") "]}}");
    // clang-format on
    DRAW("--oit=0");
    assert_int_equal(red_at(13, 16), red_at(18, 16));
    DRAW("--oit=2");
    assert_true(red_at(13, 16) > red_at(18, 16) + 50);
}

static void a_stage_gives_its_background_picture_and_its_environment(void **state)
{
    (void)state;
    write_scene("a.json", "\"background\":65280,\"children\":[" MATTE_CUBE "]");
    write_text(
        "stage.json",
        "{\"images\":[{\"uuid\":\"i\",\"url\":{\"type\":\"Float32Array\",\"width\":2,\"height\":1,"
        "\"data\":[0,0,2,1,0,0,2,1]}}],\"textures\":[{\"uuid\":\"t\",\"image\":\"i\",\"mapping\":"
        "303}],"
        "\"object\":{\"type\":\"Scene\",\"background\":\"t\",\"environment\":\"t\"}}");
    DRAW("--stage=stage.json", "--ignore-lights");
    assert_int_equal(pixel_in("a.png", 0, 0), BLUE);
    assert_int_equal(pixel_in("a.png", 16, 16), BLUE);
    DRAW("--stage=stage.json", "--background=transparent");
    assert_int_equal(pixel_in("a.png", 0, 0), CLEAR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(an_environment_lights_in_place_of_the_studio_and_is_not_seen),
        folder_test(exposure_comes_before_the_tone_mapping),
        folder_test(bloom_glows_past_the_edge_of_what_is_bright),
        folder_test(fxaa_blends_a_slanted_edge),
        folder_test(layers_put_crossing_panes_in_their_true_order),
        folder_test(a_stage_gives_its_background_picture_and_its_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
