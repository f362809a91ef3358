import type { Point } from '../../../server/src/diagram/layout/geometry';
import type { Picture } from '../../../server/src/diagram/picture/picture';

type Placed = Picture['nodes'][number];

export const ARROWS: Readonly<Partial<Record<string, Point>>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/** Up and down go to the nearest node of the next row, and left and right go along the row, so all can be reached. */
export function nodeTowards(nodes: readonly Placed[], from: Placed | undefined, direction: Point): Placed | undefined {
  if (!from) return nodes[0];
  const rowsAway = ({ box }: Placed): number => Math.abs(box.y - from.box.y);
  const across = ({ box }: Placed): number => Math.abs(box.x - from.box.x);
  const ahead = nodes.filter(({ box }) => (box.x - from.box.x) * direction.x + (box.y - from.box.y) * direction.y > 0);
  return ahead.sort((a, b) => rowsAway(a) - rowsAway(b) || across(a) - across(b))[0];
}
