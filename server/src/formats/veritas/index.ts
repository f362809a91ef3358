import type { Format } from '../../workflow/format';
import { graph } from '../graph';

export const veritas: Format = { ...graph, name: 'veritas', rules: [], detect: () => false, resembles: () => false };
