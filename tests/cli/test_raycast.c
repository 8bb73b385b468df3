#include "cli/command.h"

#include <stdio.h>
#include <string.h>

#define COLUMNS "ox,oy,oz,dx,dy,dz\n"
#define HEADER  "distance,x,y,z,nx,ny,nz,u,v,node\n"
#define HIT     "1249.5,0.5,-0.25,1,0,0,1,0.75,0.375,cube\n"
#define MISS    ",,,,,,,,,\n"

static outcome cast(const char *table)
{
    write_cube("cube.json");
    write_text("rays.csv", table);
    return run("raycast", "cube.json", "--rays", "rays.csv");
}

static void tidy_and_untidy_tables_give_the_same_hits(void **state)
{
    (void)state;
    const char *const tables[] = {
        COLUMNS "0.5,-0.25,1250.5,0,0,-2\n9,0,0,1,0,0\n",
        "\xEF\xBB\xBFOX,OY,OZ,Dx,Dy,Dz\r\n0.5,-0.25,1250.5,0,0,-2\r\n9,0,0,1,0,0",
        "ox;oy;oz;dx;dy;dz\r0,5;-0,25;1250,5;0;0;-2\r9;0;0;1;0;0\r",
        "ox;oy;oz;dx;dy;dz\n0,5;\xE2\x88\x92"
        "0,25;1.250,5;0;0;-2\n9;0;0;1;0;0\n",
        COLUMNS "\"0.5\", -0.25 ,\"1,250.5\",0,0,-2\n\n,,,,,\n9,0,0,1,0,0\n\n",
        "Rays, of Monday\n\ndz\tnote\tdy\tdx\toz\toy\tox\n"
        "-1e-60\t\"two\nlines\"\t0\t0\t1250.5\t-.25\t+0.5\n0\t\t0\t1\t0\t0\t9\n",
        "# ox,oy,oz,dx,dy,dz\n5.0e-01,-2.5E-01,1250.5,0,0,-2\n9,0,0,1,0,0\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        outcome result = cast(tables[i]);
        assert_done(result);
        assert_string_equal(result.out, HEADER HIT MISS);
    }
    assert_string_equal(cast(COLUMNS).out, HEADER);
}

static void a_bad_table_is_refused_by_its_row_with_no_output(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {COLUMNS "0,0,5,0,0,-1\n\n0,0,5,0,0,0\n", "rays.csv: row 4: the direction is zero"},
        {COLUMNS "0,NaN,5,0,0,-1\n", "row 2: oy is \"NaN\""},
        {COLUMNS "0,1e39,5,0,0,-1\n", "row 2: oy is \"1e39\""},
        {COLUMNS "0,1e30,5,0,0,-1\n", "row 2: the origin is beyond"},
        {COLUMNS "0,1.2.3,5,0,0,-1\n", "row 2: oy is \"1.2.3\""},
        {COLUMNS "0,\"1,2.3\",5,0,0,-1\n", "row 2: oy is \"1,2.3\""},
        {COLUMNS "0,0,5,0,0\n", "row 2: the number for dz is missing"},
        {COLUMNS "0,5,0,5,0,0,-1\n", "row 2: it has more fields"},
        {COLUMNS "0,0,5,0,0,\"-1\n0,0,5,0,0,-1\n", "row 2: a quote is never closed"},
        {COLUMNS "0,0,\"1,250\",0,0,-1\n", "row 2: a comma before three digits"},
        {"ox;oy;oz;dx;dy;dz\n0,5;0;1.250;0;0;-1\n", "earlier numbers have a decimal comma"},
        {"ox,oy,oz,dx,dy\n", "row 1: the header has no column dz"},
        {"ox,oy,oz,dx,dy,dz,ox\n", "two columns ox"},
        {"", "found no header"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = cast(cases[i][0]);
        assert_refused(result, 1, cases[i][1]);
        assert_int_equal(result.out_size, 0);
    }
    assert_refused(run("raycast", "cube.json", "--rays", "none.csv"), 1, "none.csv");
    assert_refused(run("raycast", "cube.json"), 2, "--rays");
}

static void binary_and_endless_rows_are_refused(void **state)
{
    (void)state;
    static char table[2 << 20] = COLUMNS;
    memset(table + strlen(table), '1', sizeof table - sizeof COLUMNS);
    assert_refused(cast(table), 1, "row 2: it is longer than the limit");
    folder_write("rays.csv", "\xFF\xFEo\0x\0", 6);
    assert_refused(run("raycast", "cube.json", "--rays", "rays.csv"), 1, "not UTF-8");
}

static void sides_and_clips_decide_what_is_hit(void **state)
{
    (void)state;
    assert_string_equal(cast(COLUMNS "0,0,0,0,0,1\n4,0,5,0,0,-1\n").out, HEADER MISS MISS);
    outcome result = run("raycast", "cube.json", "--rays=rays.csv", "--both-sides", "--stats");
    assert_string_equal(result.out, HEADER "1,0,0,1,0,0,1,0.5,0.5,cube\n" MISS);
    assert_contains(result.err, "{\"build_ms\":");
    assert_contains(result.err, ",\"cast_ms\":");
    result = run("raycast", "cube.json", "--rays=rays.csv", "--clip=Slide", "--time=1");
    assert_string_equal(result.out, HEADER MISS "4,4,0,1,0,0,1,0.5,0.5,cube\n");
}

static void names_stay_text(void **state)
{
    (void)state;
    const char *const names[][2] = {
        {"a,\\\"b\\\"\\nc", ",\"a,\"\"b\"\"\nc\"\n"}, {"=1+1", ",\"'=1+1\"\n"}, {"-X", ",-X\n"}};
    write_text("rays.csv", COLUMNS "0,0,5,0,0,-1\n");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char fields[200];
        snprintf(fields, sizeof fields,
                 "\"children\":[{\"type\":\"Mesh\",\"name\":\"%s\",\"geometry\":\"cube\","
                 "\"material\":\"red\"}]",
                 names[i][0]);
        write_scene("named.json", fields);
        assert_contains(run("raycast", "named.json", "--rays", "rays.csv").out, names[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(tidy_and_untidy_tables_give_the_same_hits),
        folder_test(a_bad_table_is_refused_by_its_row_with_no_output),
        folder_test(binary_and_endless_rows_are_refused),
        folder_test(sides_and_clips_decide_what_is_hit),
        folder_test(names_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
