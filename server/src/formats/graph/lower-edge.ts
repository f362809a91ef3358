import { type Element, type Entry, inDoubt, markOf } from '../../syntax/tree';
import type { Link } from '../../workflow/flow';
import { extend, type Lowering } from '../../workflow/lowering';
import type { Part } from '../../workflow/model';
import type { Name } from '../../workflow/name';
import type { OutOfRange } from '../../workflow/schema/issue';
import { type ObjectShape, shapeOf } from '../../workflow/schema/shape';
import { branchLinks, linkOf } from './lower-node';
import { edgeSchema } from './schema';

export interface GraphEdge extends Part {
  readonly element: Element;
  readonly source: Name | undefined;
  readonly links: readonly Link[];
  /** Its `type`, where that is conditional but no condition is named. */
  readonly undecidedAt: Entry | undefined;
  /** Its `target`, where that is a map of results but neither a type nor a condition is written. */
  readonly bareBranches: Entry | undefined;
}

export function lowerEdge(element: Element, lowering: Lowering): GraphEdge {
  const { part, fields } = lowering.inspect('edge', edgeSchema(), element);
  const target = fields.entry('target');
  const typeEntry = fields.string('type') === 'conditional' ? fields.entry('type') : undefined;
  const isBranching = target?.value.kind === 'map' && target.value.entries.length > 0;
  const kind = (typeEntry ?? fields.has('condition')) ? 'choice' : 'next';
  const named = (scalar: unknown): Name | undefined => part.names.find((name) => name.scalar === scalar);

  let links: Link[];
  if (isBranching) links = branchLinks(fields.map('target'), lowering);
  else if (target?.value.kind === 'list') links = target.value.elements.map((each) => linkOf(kind, each, lowering));
  else if (target)
    links = [
      linkOf(kind, target, lowering, {
        target: named(target.value),
        member: element,
        label: fields.string('condition'),
      }),
    ];
  else links = [{ kind, target: undefined, at: part.mark, member: element, label: undefined }];

  const isDecided =
    (fields.has('condition') && fields.string('condition')?.trim() !== '') ||
    inDoubt(element) ||
    part.issues.some((issue) => issue.kind === 'unknown' && issue.meant?.word === 'condition');
  return extend(part, {
    element,
    issues: target?.value.kind === 'map' && !isBranching ? [...part.issues, ...emptyTarget(target)] : part.issues,
    source: named(fields.node('source')),
    links,
    undecidedAt: isDecided ? undefined : typeEntry,
    bareBranches: isBranching && !isDecided && !typeEntry ? target : undefined,
  });
}

/** A schema cannot ask a map to have entries. */
function emptyTarget(member: Entry): OutOfRange[] {
  const shape = (shapeOf(edgeSchema()) as ObjectShape).fields.get('target');
  const place = { at: markOf(member), key: 'target', node: member.value, member, grade: undefined };
  return shape ? [{ kind: 'range', measure: 'items', side: 'least', bound: 1, inclusive: true, shape, ...place }] : [];
}
