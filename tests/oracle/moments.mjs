// A surface summed up as tests/support/moments.h does it.
import { Box3, Vector3 } from 'three';

/** @param {import('three').BufferGeometry} geometry */
export function moments(geometry) {
  const soup = geometry.index ? geometry.toNonIndexed() : geometry;
  const { position, normal, uv } = soup.attributes;
  const areas = [0, 0];
  const sums = new Array(10).fill(0);
  let volume = 0;
  for (let first = 0; first < position.count; first += 3) {
    const corners = [first, first + 1, first + 2];
    const [a, b, c] = corners.map((i) => new Vector3().fromBufferAttribute(position, i));
    const cross = b.sub(a).cross(c.sub(a));
    const area = cross.length() / 2;
    const group = soup.groups.find(({ start, count }) => first >= start && first < start + count);
    areas[group?.materialIndex ? 1 : 0] += area;
    volume += a.dot(cross) / 6;
    for (const i of corners) {
      const mix = normal.getX(i) + 2 * normal.getY(i) + 4 * normal.getZ(i);
      const fields = [position.getX(i), position.getY(i), position.getZ(i), uv.getX(i), uv.getY(i)];
      fields.forEach((field, k) => {
        sums[k] += (field * area) / 3;
        sums[5 + k] += (field * mix * area) / 3;
      });
    }
  }
  const box = new Box3().setFromBufferAttribute(position);
  const means = sums.map((sum) => sum / (areas[0] + areas[1]));
  return [position.count / 3, areas, volume, box.min, box.max, means];
}
