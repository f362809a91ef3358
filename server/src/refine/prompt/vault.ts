import { isList, isMapping } from '../../meaning/canonical';
import { secretsIn } from './secrets';

const PLACEHOLDER = /__HIDDEN_\d+__/g;
/** Text that means the same with any quotes around it, or none. */
const BARE = /^\w[\w.+/=-]*$/;
const SHORTEST_STUB = 6;

/** Keeps secrets and long texts out of prompts, and puts them back into replies. */
export class Vault {
  private readonly hidden = new Map<string, string>();
  private readonly placeholders = new Map<string, string>();
  private readonly secrets = new Set<string>();

  /** Remembers the secrets of a text, so that they are known even where they are quoted out of context. */
  learn(text: string): void {
    for (const secret of secretsIn(text)) this.secrets.add(secret);
    // A file that holds a placeholder of its own keeps it.
    for (const [own] of text.matchAll(PLACEHOLDER)) if (!this.hidden.has(own)) this.hidden.set(own, own);
  }

  /** A placeholder that stands for the text. */
  hide(text: string): string {
    let placeholder = this.placeholders.get(text);
    for (let number = this.hidden.size + 1; placeholder === undefined; number++) {
      if (!this.hidden.has(`__HIDDEN_${number}__`)) placeholder = `__HIDDEN_${number}__`;
    }
    this.hidden.set(placeholder, text);
    this.placeholders.set(text, placeholder);
    return placeholder;
  }

  mask(text: string): string {
    const longestFirst = [...this.secrets].sort((left, right) => right.length - left.length);
    return longestFirst.reduce((masked, secret) => this.maskOne(masked, secret), text);
  }

  /** For text that is about to be parsed. What needs quotes stays hidden until `restoreValue`. */
  restoreBare(text: string): string {
    return text.replace(PLACEHOLDER, (found) =>
      BARE.test(this.hidden.get(found) ?? '') ? this.restore(found) : found,
    );
  }

  restore(text: string): string {
    return text.replace(PLACEHOLDER, (found) => this.hidden.get(found) ?? found);
  }

  restoreValue(value: unknown): unknown {
    if (typeof value === 'string') return this.restore(value);
    if (isList(value)) return value.map((element) => this.restoreValue(element));
    if (!isMapping(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, child]) => [this.restore(key), this.restoreValue(child)]),
    );
  }

  /** A placeholder that the model made up would take the place of the author's text. */
  knowsAllIn(text: string): boolean {
    return [...text.matchAll(PLACEHOLDER)].every(([found]) => this.hidden.has(found));
  }

  private maskOne(text: string, secret: string): string {
    if (!text.includes(secret.slice(0, SHORTEST_STUB))) return text;
    const escaped = secret.replace(/[^\w\s]/g, (char) => `\\${char}`);
    const whole = secret.length < 2 * SHORTEST_STUB ? `(?<![A-Za-z\\d_])${escaped}(?![A-Za-z\\d_])` : escaped;
    // A finding cuts a long quotation short, which may be in the middle of a secret.
    return text
      .replace(new RegExp(whole, 'g'), () => this.hide(secret))
      .replace(/\S{1,200}(?=…)/g, (stub) => {
        const start = stub.indexOf(secret.slice(0, SHORTEST_STUB));
        return start >= 0 && secret.startsWith(stub.slice(start)) ? stub.slice(0, start) : stub;
      });
  }
}
