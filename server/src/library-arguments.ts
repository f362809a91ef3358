// Types do not bind a caller in JavaScript, so the library names a wrong argument itself.
import type { Model, Reply } from './llm/model';

type Test = (value: unknown) => boolean;

const isString: Test = (value) => typeof value === 'string';

const OPTIONS: Readonly<Record<string, readonly [wanted: string, test: Test]>> = {
  path: ['a string', isString],
  format: ['a string', isString],
  request: ['a string', isString],
  maxIterations: ['a number of 0 or more', (value) => value !== null && Number(value) >= 0],
  signal: ['an AbortSignal', (value) => value === null || hasMethod(value, 'addEventListener')],
};

/** Throws a `TypeError` that names the first wrong argument. */
export function requireSoundArguments(text: unknown, options: unknown): void {
  if (!isString(text)) throw wrong('text', 'a string', text);
  // A number is let by, since `texts.map(check)` passes an index.
  if (options === null || isString(options)) throw wrong('options', 'an object', options);
  for (const [name, [wanted, test]] of Object.entries(OPTIONS)) {
    const value = fieldOf(options, name);
    if (value !== undefined && !test(value)) throw wrong(name, wanted, value);
  }
}

/** A faulty model shows only on a call, since safe fixes need none. */
export function soundModel(model: Model): Model {
  return {
    async complete(prompt, options) {
      if (!hasMethod(model, 'complete')) throw wrong('model', 'an object with a `complete` function', model);
      const reply: unknown = await model.complete(prompt, options);
      const text = fieldOf(reply, 'text');
      if (isString(text)) return reply as Reply;
      const fault =
        reply && typeof reply === 'object' ? `\`text\` was ${kindOf(text)}` : `it returned ${kindOf(reply)}`;
      throw new TypeError(`\`model.complete\` must return \`{ text }\` with a string, but ${fault}.`);
    },
  };
}

function fieldOf(value: unknown, name: string): unknown {
  return Reflect.get(Object(value) as object, name);
}

function hasMethod(value: unknown, name: string): boolean {
  return typeof fieldOf(value, name) === 'function';
}

function wrong(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`\`${name}\` must be ${wanted}, not ${kindOf(value)}.`);
}

/** A string is not quoted, since it may be a whole workflow or a key. */
function kindOf(value: unknown): string {
  if (value === undefined || value === null || typeof value === 'number') return String(value);
  const className = typeof value === 'object' && fieldOf(fieldOf(value, 'constructor'), 'name');
  const kind = typeof className === 'string' && className ? className : typeof value;
  return `${/^[aeio]/i.test(kind) ? 'an' : 'a'} ${kind}`;
}
