import type { Fields } from '../../syntax/fields';
import { scalarsIn } from '../../syntax/navigate';
import type { Scalar } from '../../syntax/tree';
import type { FileAccess } from '../../workflow/model';

const PATH_KEY = /(?:^|_)(?:paths?|files?|filenames?|dirs?|director(?:y|ies)|folders?|cwd|workdir)$/i;
const ESCAPING_PATH = /^(?:\/[\w.]|~\/|[a-z]:[/\\])\S*$|^\S*\.\.[/\\]\S*$/i;
const REMOTE_KEY = /url|uri|route|endpoint|pattern|regex/i;

/** The paths among a node's inputs: values under a key that is named for one, and values that can only be one. */
export function fileAccessOf(fields: Fields, inputKeys: readonly string[], sandbox?: Scalar): FileAccess | undefined {
  const paths = inputKeys.flatMap((key) => {
    const inputs = fields.node(key);
    return inputs ? scalarsIn(inputs).filter(isPath) : [];
  });
  return paths.length > 0 || sandbox ? { paths, sandbox } : undefined;
}

function isPath(scalar: Scalar): boolean {
  const holder = scalar.parent?.kind === 'element' ? scalar.parent.parent.parent : scalar.parent;
  const key = holder?.kind === 'entry' ? holder.key.text : '';
  if (/^$|^\w+:\/\/|\n|^(?:\d+|true|false)$/.test(scalar.text)) return false;
  return PATH_KEY.test(key) || (ESCAPING_PATH.test(scalar.text) && !REMOTE_KEY.test(key));
}
