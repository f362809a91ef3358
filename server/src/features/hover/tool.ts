import { Lowering } from '../../workflow/lowering';
import type { ToolTraits } from '../../workflow/tools';
import type { Model } from '../model';

const ABILITIES: Readonly<Record<keyof ToolTraits, string>> = {
  disabled: 'is disabled in this project',
  privileged: 'is privileged',
  shell: 'runs any command',
  writes: 'writes files',
  deletes: 'can delete files',
  destructive: 'can destroy data',
  network: 'reaches the network',
  untrusted: 'returns text that strangers may have written',
};

/** What a tool can do, as a sentence. */
export function describeTool(model: Model, name: string): string | undefined {
  const traits = new Lowering(model.file.document, model.facts, model.format).toolTraits(name);
  if (!traits) return undefined;
  const abilities = Object.entries(ABILITIES).flatMap(([trait, words]) =>
    traits[trait as keyof ToolTraits] ? words : [],
  );
  if (abilities.length === 0) return 'It is not known to change data or to reach the network.';
  return `It ${new Intl.ListFormat('en-GB').format(abilities)}.`;
}
