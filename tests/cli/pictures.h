/* Looking at the small pictures that the command draws. */
#ifndef TESTS_CLI_PICTURES_H
#define TESTS_CLI_PICTURES_H

#include "cli/command.h"

#define SIDE        32
#define SIZE        "--size=32x32"
#define FRAME_BYTES ((size_t)SIDE * SIDE * 4)

#define CLEAR 0x00000000
#define RED   0xff0000ff
#define BLUE  0x0000ffff

/* From here a metre in the plane of the cube's front is 4 pixels. */
#define FROM_THE_FRONT "--eye=0,0,5", "--target=0,0,0", "--fov=90"

/* Both give 0xrrggbbaa. */
uint32_t pixel_of(const void *pixels, size_t x, size_t y);
uint32_t pixel_in(const char *path, size_t x, size_t y);

#endif
