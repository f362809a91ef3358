import { type Flow, type FlowEdge, isCertain } from '../../workflow/flow';
import { reach, spread } from '../../workflow/graph/reach';
import { describePart, idOf, type WorkflowNode } from '../../workflow/model';
import { listOf, quote } from '../../workflow/wording';
import type { Counterparts } from './counterparts';
import type { Risk } from './risk';

const isGate = (node: WorkflowNode | undefined): boolean => node?.humanGate !== undefined || node?.type === 'gate';

/** Nodes that are gone or cut off, and gates that no longer hold. */
export function* flowRisks(pair: Counterparts): Generator<Risk> {
  const { before, after, successors } = pair;
  const cutOff: WorkflowNode[] = [];
  for (const [index, node] of before.nodes.entries()) {
    const successor = successors[index];
    if (!after || successor === undefined) {
      const message = isGate(node) ? `The gate ${quote(idOf(node))} is removed.` : `${describePart(node)} is deleted.`;
      yield { kind: isGate(node) ? 'gate' : 'deletion', message };
      continue;
    }
    const isCutOff = before.flow.reachable[index] === 1 && !after.flow.reachable[successor] && isReadable(after.flow);
    if (isGate(node)) yield* gateRisks(pair, after.flow, index, successor, isCutOff);
    else if (isCutOff && !isGuessed(before.flow, index)) cutOff.push(node);
  }
  if (cutOff.length > 0) yield { kind: 'deletion', message: `${listOf(cutOff.map(idOf), 'and')} would never run.` };
}

function isReadable(flow: Flow): boolean {
  return flow.entry !== undefined && !flow.isUncertain;
}

/** It counts as reached only because the checker took a broken reference to mean it. */
function isGuessed(flow: Flow, node: number): boolean {
  const certain = flow.graphOf(isCertain);
  return flow.unknown.length > 0 && !reach(certain, flow.entry === undefined ? [] : [flow.entry])[node];
}

function* gateRisks(
  pair: Counterparts,
  flow: Flow,
  gate: number,
  successor: number,
  isCutOff: boolean,
): Generator<Risk> {
  const { before, successors } = pair;
  const [old, now] = [before.nodes[gate], flow.nodes[successor]];
  const risk = (what: string): Risk => ({ kind: 'gate', message: `The gate ${quote(idOf(old))} ${what}.` });
  if (!isGate(now)) yield risk('is no longer a gate');
  else if (old?.humanGate && !now?.humanGate) yield risk('no longer waits for a person');
  else if (old?.humanGate && !old.humanGate.failsOpen && now?.humanGate?.failsOpen)
    yield risk('passes when nobody answers');

  const behind = reach(before.flow.live, [gate]);
  // In a broken flow, a node that nothing leads to may be meant to come before the gate.
  const orphans = [...before.nodes.keys()].filter((node) => before.flow.reversed.degree(node) === 0);
  const wasOpen = reachAvoiding(before.flow, gate, orphans);
  const isOpen = reachAvoiding(flow, successor, []);
  const exposed = before.nodes.filter((_, node) => behind[node] && !wasOpen[node] && isOpen[successors[node] ?? -1]);
  if (exposed.length > 0) yield risk(`is bypassed: ${listOf(exposed.map(idOf), 'and')} can run without it`);
  else if (isCutOff) yield risk('is bypassed: it would never run');
  for (const { link } of redirectedAnswers(pair, flow, gate))
    yield risk(`leads elsewhere on ${quote(link.label ?? link.kind)}`);
}

/** 1 for the gate, and for whatever runs without passing it. */
function reachAvoiding(flow: Flow, gate: number, starts: readonly number[]): Uint8Array {
  const seen = new Uint8Array(flow.end + 1);
  seen[gate] = 1;
  spread(flow.live, flow.entry === undefined ? starts : [flow.entry, ...starts], seen);
  return seen;
}

/** The sound branches of a gate, and of the decision that reads its answer, that now go where another branch went. */
function redirectedAnswers({ before, successors }: Counterparts, flow: Flow, gate: number): FlowEdge[] {
  const readers = before.flow.edgesFrom(gate).flatMap(({ to }) => (before.nodes[to]?.decides ? [to] : []));
  const successorOf = (node: number): number => (node === before.flow.end ? flow.end : (successors[node] ?? -1));
  return [gate, ...readers].flatMap((node) => {
    const branches = before.flow.edgesFrom(node).filter(({ origin }) => origin === 'written');
    const now = successors[node] === undefined ? [] : flow.edgesFrom(successorOf(node));
    return branches.filter(({ link, to }) => {
      const target = now.find((edge) => edge.link.kind === link.kind && edge.link.label === link.label)?.to;
      const isOthers = branches.some((other) => other.to !== to && successorOf(other.to) === target);
      return link.label !== undefined && target !== successorOf(to) && isOthers;
    });
  });
}
