import { onceEach } from '../../base/once';
import type { Elsewhere } from '../../syntax/positions';
import type { Folder } from '../../workflow/facts';

const KEY_LINE = /^\uFEFF?( *)(["']?)([\w$][^:#"']*)\2:(?: |\r?$)(.*)/;

/** Where each workflow of a folder is defined. Indentation tells enough, and parsing every neighbour would be slow. */
export const workflowsIn = onceEach((folder: Folder): ReadonlyMap<string, readonly Elsewhere[]> => {
  const places = new Map<string, Elsewhere[]>();
  for (const [path, text] of folder) {
    for (const [name, place] of text.includes('nodes') ? definitions(path, text) : []) {
      const others = places.get(name);
      if (others) others.push(place);
      else places.set(name, [place]);
    }
  }
  return places;
});

function definitions(path: string, text: string): Map<string, Elsewhere> {
  const found = new Map<string, Elsewhere>();
  const depth = /^\uFEFF?workflows:/m.test(text) ? 2 : 1;
  const open: { name: string; place: Elsewhere }[] = [];
  text.split('\n').forEach((content, line) => {
    const [, margin = '', mark = '', name, rest = ''] = KEY_LINE.exec(content) ?? [];
    if (name === undefined) return;
    while ((open.at(-1)?.place.character ?? -1) >= margin.length) open.pop();
    open.push({ name, place: { path, line, character: margin.length, length: name.length + 2 * mark.length } });
    const holdsNodes =
      open.length === depth ? /^\s*\{.*\bnodes:/.test(rest) : open.length === depth + 1 && name === 'nodes';
    const owner = open[depth - 1];
    if (holdsNodes && owner && (depth === 1 || open[0]?.name === 'workflows')) found.set(owner.name, owner.place);
  });
  return found;
}
