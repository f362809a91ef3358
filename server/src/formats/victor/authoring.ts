import { PYYAML } from '../../syntax/dialect';
import { Fields } from '../../syntax/fields';
import type { Authoring } from '../../workflow/authoring';
import { isNode, type Part, type Workflow } from '../../workflow/model';
import { localNames } from '../common/local-names';
import { DEFAULT_BRANCH, TRUTH_VALUES } from './lower/decision';
import { originOf } from './lower/reference';
import type { VictorNode } from './model';
import { fileSchema, librarySchema } from './schema/file';
import { CORE_CONDITIONS } from './vocabulary';

export const authoring: Authoring = {
  schemaOf(root) {
    const { entries } = new Fields(root, PYYAML);
    const holdsWorkflows = [...entries.values()].some(({ value }) => new Fields(value, PYYAML).entry('nodes'));
    return holdsWorkflows && !entries.has('workflows') ? librarySchema() : fileSchema();
  },
  localNames,
  branchKeys,
  originOf: ({ element }, facts) => element && originOf(element.value, facts),
};

function branchKeys(part: Part, { nodes }: Workflow): readonly string[] {
  const { decision } = isNode(part) ? (part as VictorNode) : {};
  const text = decision?.scalar?.text ?? '';
  // A half-typed branch makes a bare key look like a registered name.
  const isKey = nodes.some(({ produces }) => produces.some((key) => key.text === text));
  const results = decision?.results ?? CORE_CONDITIONS.get(text) ?? (isKey ? TRUTH_VALUES : []);
  return [...new Set([...results, DEFAULT_BRANCH])];
}
