import { type Box, path, type Point } from './geometry';

export interface Course {
  readonly from: Box;
  readonly to: Box;
  /** The points between, from top to bottom. */
  readonly through: readonly Point[];
  readonly label: Box;
}

export interface Route {
  readonly line: string;
  readonly arrowhead: string;
  readonly label: Box;
}

/** One end of an edge, on the top or the bottom of a node. */
interface Port {
  x: number;
  readonly y: number;
  /** The x that the edge heads for. */
  readonly towards: number;
}

const ARROW_LENGTH = 7;
const PORT_GAP = 16;

/** Turns courses into curves that leave and meet their nodes vertically. */
export function routeEdges(courses: readonly Course[]): Route[] {
  const sides = new Sides();
  const drafts = courses.map(({ from, to, through, label }) => {
    if (from.x === to.x && from.y === to.y) return () => selfLoop(from, label);
    const [upper, lower] = from.y < to.y ? [from, to] : [to, from];
    const top = sides.port(upper, 1, (through[0] ?? lower).x);
    const bottom = sides.port(lower, -1, (through.at(-1) ?? upper).x);
    const points = [top, ...through, bottom];
    return () => curve(upper === from ? points : points.toReversed(), label);
  });
  sides.spread();
  return drafts.map((finish) => finish());
}

/** Shares out the top and the bottom of each node among its edges, in an order in which they do not cross. */
class Sides {
  private readonly sides = new Map<string, { node: Box; ports: Port[] }>();

  port(node: Box, direction: 1 | -1, towards: number): Port {
    const port = { x: node.x, y: node.y + (direction * node.height) / 2, towards };
    const key = `${port.x} ${port.y}`;
    const side = this.sides.get(key) ?? { node, ports: [] };
    this.sides.set(key, side);
    side.ports.push(port);
    return port;
  }

  spread(): void {
    for (const { node, ports } of this.sides.values()) {
      const gap = Math.min(PORT_GAP, (node.width * 0.6) / ports.length);
      ports.sort((a, b) => a.towards - b.towards);
      ports.forEach((port, index) => (port.x += (index - (ports.length - 1) / 2) * gap));
    }
  }
}

function curve(points: readonly Point[], label: Box): Route {
  const [first = label, ...rest] = points;
  const tip = rest.pop() ?? first;
  const base = { x: tip.x, y: tip.y - Math.sign(tip.y - first.y) * ARROW_LENGTH };
  let line = path`M${first.x} ${first.y}`;
  let last = first;
  for (const point of [...rest, base]) {
    const middle = (last.y + point.y) / 2;
    line +=
      last.x === point.x ? path`V${point.y}` : path`C${last.x} ${middle} ${point.x} ${middle} ${point.x} ${point.y}`;
    last = point;
  }
  return { line, arrowhead: path`M${tip.x} ${tip.y}L${base.x - 4} ${base.y}H${base.x + 4}Z`, label };
}

function selfLoop(node: Box, { width, height }: Box): Route {
  const side = node.x + node.width / 2;
  const [out, back] = [node.y + 9, node.y - 9];
  return {
    line: path`M${side} ${out}C${side + 30} ${out + 8} ${side + 30} ${back} ${side + ARROW_LENGTH} ${back}`,
    arrowhead: path`M${side} ${back}l${ARROW_LENGTH} -4v8Z`,
    label: { x: side + 26 + width / 2, y: node.y, width, height },
  };
}
