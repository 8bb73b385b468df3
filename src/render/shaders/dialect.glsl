// The words of GLSL ES 1.00, in which much of three.js's users' code is written.
#define texture2D   texture
#define textureCube texture
#ifdef VERTEX_STAGE
#define attribute in
#define varying   out
#else
#define varying in
#endif

#ifdef FRAG_COLOR
out highp vec4 fragment_color;
#define gl_FragColor fragment_color
#endif
