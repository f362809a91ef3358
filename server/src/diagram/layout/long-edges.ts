import type { Plan, PlannedEdge } from './plan';

/** How many rows all edges together may pass. dagre's time grows with this, to many seconds for 200 nodes. */
const ROW_BUDGET = 300;
/** Once some edges run round the side, the picture is tidier if all that pass more rows than this do. */
const SHORT_EDGE_ROWS = 8;

/** The longest edges of a plan that is over the budget. They are left out of the layout, and run round its side. */
export function longEdges(plan: Plan): Set<PlannedEdge> {
  const rows = rowsOf(plan);
  const passes = ({ from, to }: PlannedEdge): number => Math.max(0, Math.abs((rows[from] ?? 0) - (rows[to] ?? 0)) - 1);
  const long = new Set<PlannedEdge>();
  let total = 0;
  for (const edge of plan.edges.toSorted((a, b) => passes(a) - passes(b))) {
    total += passes(edge);
    if (total > ROW_BUDGET) long.add(edge);
  }
  if (long.size === 0) return long;
  return new Set([...long, ...plan.edges.filter((edge) => passes(edge) > SHORT_EDGE_ROWS)]);
}

/** Each node's row, estimated as the longest way to it. */
function rowsOf({ nodes, edges }: Plan): number[] {
  const places = nodes.map(() => ({ row: 0, waiting: 0, next: new Array<number>() }));
  for (const edge of edges) {
    const [from, to] = [places[edge.from], places[edge.to]];
    if (!from || !to || edge.loops || edge.dead) continue;
    from.next.push(edge.to);
    to.waiting++;
  }
  const settled = places.filter(({ waiting }) => waiting === 0);
  for (const { row, next } of settled) {
    for (const place of next.flatMap((index) => places[index] ?? [])) {
      place.row = Math.max(place.row, row + 1);
      if (--place.waiting === 0) settled.push(place);
    }
  }
  return places.map(({ row }) => row);
}
