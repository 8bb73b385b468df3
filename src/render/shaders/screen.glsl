// One triangle over the whole viewport.
out vec2 vUv;

void main()
{
    vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(vUv * 2.0 - 1.0, 0.5, 1.0);
#ifdef BACKGROUND
    gl_Position.z = 1.0 - reversed_depth; // the far plane
#endif
}
