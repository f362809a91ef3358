import { ruleNamed } from '../../formats';
import { pathText } from '../../meaning/describe';
import { sourceOf } from '../../syntax/tree';
import type { Finding } from '../../workflow/finding';
import type { Format } from '../../workflow/format';
import { fenced } from '../reply/blocks';
import { brokenLines } from '../merge/mend-syntax';
import { STRATEGIES, type Strategy } from '../strategy';
import type { Version } from '../version';
import { examplesOf } from './examples';
import { Excerpts, type Item } from './excerpt';
import type { Vault } from './vault';
import { GROUND_RULES, REPLY_FORMATS } from './wording';

/** Under 2,000 tokens at 3.5 characters a token, which is what YAML with prose takes. */
const MAX_CHARACTERS = 6900;
/** Findings and their nodes may take this share of the room, and leave the rest to neighbours and examples. */
const SHARE_OF_FINDINGS = 0.75;
const LONGEST_FINDING = 500;
const MAX_NEIGHBOURS = 24;
export const LONGEST_REQUEST = 2500;

export interface Brief {
  readonly version: Version;
  /** The most urgent first. Those that do not fit wait for a later round. */
  readonly findings: readonly Finding[];
  readonly strategy: Strategy;
  readonly request: string | undefined;
  /** Whether the request has been carried out, so that it now only gives the purpose. */
  readonly isRequestMet: boolean;
  readonly feedback: string | undefined;
  readonly vault: Vault;
}

export interface Prompt {
  readonly text: string;
  readonly given: readonly Finding[];
  readonly showsEverything: boolean;
}

interface View {
  readonly given: readonly Finding[];
  readonly workflow: string;
  readonly reply: keyof typeof REPLY_FORMATS;
}

/** Nothing, when not even one finding fits. */
export function repairPrompt(brief: Brief): Prompt | undefined {
  const { version, findings } = brief;
  const fits = (view: View, share = 1): boolean => {
    const bare = compose(brief, { ...view, given: [], workflow: '' }, []).length;
    return compose(brief, view, []).length - bare <= (MAX_CHARACTERS - bare) * share;
  };
  const view =
    wholeView(brief, fits) ?? (findings[0]?.layer === 'syntax' ? linesView(brief) : excerptView(brief, fits));
  if (!view || !fits(view)) return undefined;
  const rules = [...new Set(view.given.map(({ rule }) => rule))].flatMap((id) => ruleNamed(id) ?? []);
  const examples = greedily(
    examplesOf(rules, version.format.name),
    (some) => compose(brief, view, some).length <= MAX_CHARACTERS,
  );
  return { text: compose(brief, view, examples), given: view.given, showsEverything: view.reply === 'whole' };
}

export function draftPrompt(request: string, format: Format, feedback: string | undefined): string {
  return sections({
    Task: `Write a new workflow in the ${format.name} format. Keep it small, and grant no tool that it does not need.`,
    Request: request,
    'Last round': feedback,
    Format: format.instructions,
    Example: fenced(format.starter),
    Reply: REPLY_FORMATS.new,
  });
}

type Fits = (view: View, share?: number) => boolean;

function wholeView({ version, findings }: Brief, fits: Fits): View | undefined {
  if (version.text.length > MAX_CHARACTERS) return undefined;
  const workflow = fenced(version.text.replaceAll('\r\n', '\n'), version.facts.isJson ? 'json' : 'yaml');
  const view = (given: readonly Finding[]): View => ({ given, workflow, reply: 'whole' });
  if (!fits(view(findings.slice(0, 1)), SHARE_OF_FINDINGS)) return undefined;
  return view(greedily(findings, (some) => fits(view(some), 0.9)));
}

function linesView({ version, findings }: Brief): View | undefined {
  const [first] = findings;
  if (!first) return undefined;
  const { start, end } = brokenLines(version, first);
  return {
    given: [first],
    workflow: `Part of a longer file:\n${fenced(version.text.slice(start, end))}`,
    reply: 'lines',
  };
}

function excerptView({ version, findings, request, isRequestMet, vault }: Brief, fits: Fits): View | undefined {
  const excerpts = new Excerpts(version.value, vault);
  const faulty = (given: readonly Finding[]): Item[] =>
    excerpts.holding(given.flatMap((each) => version.pathsOf(each)));
  const view = (given: readonly Finding[], others: readonly Item[]): View => {
    const faults = given.map((finding) => ({ path: version.pathOf(finding.at), marked: sourceOf(finding.at) }));
    const shown = [...excerpts.holding(faults.map(({ path }) => path)), ...others];
    const workflow = `An excerpt of a longer file:\n${fenced(excerpts.print(shown, faults))}\nIn all:\n${excerpts.outline(shown)}`;
    return { given, workflow, reply: 'excerpt' };
  };
  const given = greedily(findings, (some) => fits(view(some, []), some.length > 1 ? SHARE_OF_FINDINGS : 1));
  if (given.length === 0 && isRequestMet) return undefined;

  const quoted = given.flatMap(({ message, suggestion = '' }) => (message + suggestion).match(/`[^`]*`/g) ?? []);
  const centre = [
    ...excerpts.namedIn(isRequestMet ? '' : (request ?? '')),
    ...faulty(given),
    ...excerpts.namedIn(quoted.join()),
  ];
  const near = excerpts.neighboursOf(centre.length > 0 ? centre.slice(0, MAX_NEIGHBOURS) : excerpts.first());
  // An edge is only the way to a neighbour.
  const beyond = excerpts.neighboursOf(near.slice(0, MAX_NEIGHBOURS));
  const wanted = [...new Set([...centre, ...near, ...beyond])].slice(0, MAX_NEIGHBOURS + given.length);
  return view(
    given,
    greedily(wanted, (some) => fits(view(given, some), 0.9)),
  );
}

/** Takes each in turn that still fits, and stops looking after a few that do not. */
function greedily<T>(all: readonly T[], fit: (some: readonly T[]) => boolean): T[] {
  const taken: T[] = [];
  let misses = 0;
  for (const next of all) {
    if (fit([...taken, next])) taken.push(next);
    else if (++misses > MAX_NEIGHBOURS) break;
  }
  return taken;
}

function compose(brief: Brief, { given, workflow, reply }: View, examples: readonly string[]): string {
  const { version, strategy, request, isRequestMet, feedback, vault } = brief;
  const job = isRequestMet ? 'Mend the findings' : 'Make any change that the request asks for, and mend any findings,';
  const describe = ({ severity, rule, at, message, suggestion = '' }: Finding): string =>
    vault
      .mask(`- ${severity} ${rule} at ${pathText(version.pathOf(at)) || 'the top'}: ${message} ${suggestion}`)
      .slice(0, LONGEST_FINDING)
      .trim();
  return sections({
    Task: `${job} in this ${version.format.name} workflow. ${STRATEGIES[strategy].advice}`,
    Request: vault.mask(request ?? ''),
    'Last round': vault.mask(feedback ?? ''),
    Findings: given.map(describe).join('\n'),
    Workflow: vault.mask(workflow),
    'Examples of such repairs': examples.join('\n'),
    Format: version.format.instructions,
    Rules: GROUND_RULES,
    Reply: REPLY_FORMATS[reply],
  });
}

function sections(bodies: Readonly<Record<string, string | undefined>>): string {
  return Object.entries(bodies)
    .flatMap(([title, body]) => (body ? [`# ${title}\n${body.trim()}`] : []))
    .join('\n\n');
}
