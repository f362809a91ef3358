import type { Related } from '../../workflow/finding';
import { idOf, type Workflow } from '../../workflow/model';
import { routeOf, quote } from '../../workflow/wording';

/** Of a longer path only the end is shown, which also keeps thousands of findings linear. */
export const LONGEST_PATH = 30;

export function placesOn({ nodes }: Workflow, path: readonly number[]): Related[] {
  return path.flatMap((node, step) => {
    const at = nodes[node]?.mark;
    return at ? [{ at, message: `Step ${step + 1} of the path: ${quote(idOf(nodes[node]))}.` }] : [];
  });
}

export const describePath = ({ nodes }: Workflow, path: readonly number[]): string =>
  routeOf(path.map((node) => idOf(nodes[node])));
