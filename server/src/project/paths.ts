import { isAbsolute, relative, sep } from 'node:path';

export const withSlashes = (path: string): string => path.replaceAll(sep, '/');

export const isJsonPath = (path: string): boolean => /\.json$/i.test(path);
export const isYamlPath = (path: string): boolean => /\.ya?ml$/i.test(path);

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
