import { setScalar } from '../../syntax/edit/replace';
import type { Scalar } from '../../syntax/tree';
import { type Fix, unsafeFix } from '../../workflow/finding';
import type { Part, WorkflowFile } from '../../workflow/model';
import { freeName, respell } from '../../workflow/name';
import { quote } from '../../workflow/wording';

/** Gives a scalar other text. If it defines a name, the references to that name follow. */
export function renameEverywhere(scalar: Scalar, text: string, part: Part, file: WorkflowFile): Fix | undefined {
  const definition = part.names.find((name) => name.scalar === scalar && name.defines);
  if (!definition) return unsafeFix(`Change to ${quote(text)}`, setScalar(scalar, text));
  const names = file.parts.flatMap((other) =>
    other.names.filter(({ namespace }) => namespace === definition.namespace),
  );
  const free = freeName(text, (candidate) => names.some((name) => name.defines && name.text === candidate));
  const uses = new Map(names.filter(({ identity }) => identity === definition.identity).map((name) => [name.at, name]));
  return unsafeFix(`Rename to ${quote(free)}`, ...[...uses.values()].map((name) => respell(name, free)));
}
