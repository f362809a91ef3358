import { type EdgeLabel, type GraphLabel, layout as dagre, type NodeLabel } from '@dagrejs/dagre';
import { Graph } from '@dagrejs/graphlib';
import type { Box, Extent, Point } from './geometry';
import { longEdges } from './long-edges';
import { NODE_HEIGHT } from './measure';
import type { Plan, PlannedEdge } from './plan';
import { type Course, type Route, routeEdges } from './routes';

/** Where everything goes. Each list is in the order of the plan's. */
export interface Layout extends Extent {
  readonly nodes: readonly Box[];
  readonly edges: readonly Route[];
  readonly groups: readonly Box[];
}

type LayoutGraph = Graph<GraphLabel, NodeLabel, EdgeLabel>;

const MARGIN = 28;
const ROW_GAP = 46;
const LANE_GAP = 12;
const GROUP_PADDING = 14;

export function layOut(plan: Plan): Layout {
  if (plan.nodes.length === 0) return { width: 2 * MARGIN, height: 2 * MARGIN, nodes: [], edges: [], groups: [] };
  const graph = graphOfNodes(plan);
  const long = longEdges(plan);
  // dagre puts the last of two equal branches on the left, so it gets them backwards.
  const short = plan.edges.filter((edge) => !long.has(edge)).reverse();
  const wires = new Map(short.map((edge, index) => [edge, addEdge(graph, edge, index)]));
  dagre(graph);

  const boxOf = (index: number): Box => {
    const { x = 0, y = 0, width, height } = graph.node(`n${index}`);
    return { x, y, width, height };
  };
  const nodes = plan.nodes.map((_, index) => boxOf(index));
  const rows = rowHeights(nodes, [...wires.values()]);
  const { width = 0, height = 0 } = graph.graph();
  // Long edges to one node share a lane.
  const lanes = [...new Set([...long].map(({ to }) => to))];
  const courses = plan.edges.map((edge) => {
    const ends = { from: boxOf(edge.from), to: boxOf(edge.to) };
    const wire = wires.get(edge);
    return wire
      ? alongWire(ends, edge.label, wire, rows)
      : alongLane(ends, edge.label, width + lanes.indexOf(edge.to) * LANE_GAP);
  });
  return {
    width: lanes.length === 0 ? width : width + lanes.length * LANE_GAP + MARGIN,
    height,
    nodes,
    edges: routeEdges(courses),
    groups: plan.groups.map((members) => around(members.map(boxOf))),
  };
}

function graphOfNodes({ nodes, groups }: Plan): LayoutGraph {
  const graph: LayoutGraph = new Graph({ multigraph: true, compound: true });
  graph.setGraph({ nodesep: 30, edgesep: 18, ranksep: ROW_GAP, marginx: MARGIN, marginy: MARGIN });
  nodes.forEach((extent, index) => graph.setNode(`n${index}`, { ...extent }));
  groups.forEach((members, index) => {
    graph.setNode(`g${index}`, { width: 0, height: 0 });
    for (const member of members) graph.setParent(`n${member}`, `g${index}`);
  });
  return graph;
}

/** Returns the label that dagre fills in. */
function addEdge(graph: LayoutGraph, { from, to, label, loops }: PlannedEdge, index: number): EdgeLabel {
  const wire: EdgeLabel = { ...label, labelpos: from === to ? 'r' : 'c', weight: loops ? 1 : 2 };
  // Turning a loop's edge round here leaves dagre no cycle to break in some other place.
  graph.setEdge(`n${loops ? to : from}`, `n${loops ? from : to}`, wire, `e${index}`);
  return wire;
}

type Ends = Pick<Course, 'from' | 'to'>;

/** The rows that hold nodes or labels, by their middle, with how far an edge must run straight to pass them. */
function rowHeights(nodes: readonly Box[], wires: readonly EdgeLabel[]): Map<number | undefined, number> {
  const rows = new Map<number | undefined, number>();
  for (const { y, height } of wires) if (height) rows.set(y, height / 2);
  for (const { y } of nodes) rows.set(y, NODE_HEIGHT);
  return rows;
}

function alongWire(ends: Ends, extent: Extent, wire: EdgeLabel, rows: ReadonlyMap<number | undefined, number>): Course {
  const bends = (wire.points ?? []).slice(1, -1).toSorted((a, b) => a.y - b.y);
  const through = bends.flatMap(({ x, y }) => {
    const height = rows.get(y);
    return height === undefined ? [] : vertical(x, y, height);
  });
  return { ...ends, through, label: { ...extent, x: wire.x ?? 0, y: wire.y ?? 0 } };
}

function alongLane({ from, to }: Ends, extent: Extent, x: number): Course {
  const length = Math.max(0, Math.abs(to.y - from.y) - NODE_HEIGHT - 2 * ROW_GAP);
  const label = {
    ...extent,
    x: (from.x + x) / 2,
    y: from.y + (Math.sign(to.y - from.y) * (NODE_HEIGHT + ROW_GAP)) / 2,
  };
  return { from, to, through: vertical(x, (from.y + to.y) / 2, length), label };
}

function vertical(x: number, middle: number, length: number): Point[] {
  return [middle - length / 2, middle + length / 2].map((y) => ({ x, y }));
}

function around(boxes: readonly Box[]): Box {
  const left = Math.min(...boxes.map(({ x, width }) => x - width / 2)) - GROUP_PADDING;
  const right = Math.max(...boxes.map(({ x, width }) => x + width / 2)) + GROUP_PADDING;
  const top = Math.min(...boxes.map(({ y, height }) => y - height / 2)) - GROUP_PADDING;
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height / 2)) + GROUP_PADDING;
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}
