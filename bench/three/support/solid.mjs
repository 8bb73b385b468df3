// Work whose outcome is a geometry.
import { Triangle } from 'three';

function describe(geometry) {
  const { index, attributes } = geometry;
  const corners = (index ?? attributes.position).count;
  const vertexAt = (corner) => (index ? index.getX(corner) : corner);
  const triangle = new Triangle();
  let area = 0;
  for (let i = 0; i < corners; i += 3) {
    triangle.setFromAttributeAndIndices(attributes.position, vertexAt(i), vertexAt(i + 1), vertexAt(i + 2));
    area += triangle.getArea();
  }
  geometry.computeBoundingBox();
  return {
    vertices: [attributes.position.count],
    triangles: [corners / 3],
    area: [area],
    bounds: [...geometry.boundingBox.min, ...geometry.boundingBox.max],
    components: ['position', 'normal', 'uv'].map((name) => attributes[name].itemSize),
  };
}

/** Each step drops the last geometry and calls `generate` for another. */
export function solidWork(generate) {
  let solid;
  return {
    step() {
      solid = generate();
    },
    answer: () => describe(solid),
  };
}
