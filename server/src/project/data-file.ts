import { readText } from '../host/files';
import { parseData } from '../syntax/data';
import type { Value } from '../syntax/dialect';
import { UserError } from '../workflow/user-error';

/** The value of a YAML or JSON file. Whatever would be misread is an error that names its line and cause. */
export function readDataFile(path: string): Value {
  const { text, lossy } = readText(path);
  if (lossy) throw new UserError(`${path} is not valid UTF-8. Save it as UTF-8.`);
  const { value, problems } = parseData(text);
  const [problem] = problems;
  if (problem) throw new UserError(`${path}:${problem.line}: ${problem.message}`);
  return value;
}
