import { join } from 'node:path';
import { writeAtomically } from '../server/src/host/files';
import { generatedFiles } from './generated-files';

for (const [path, text] of Object.entries(generatedFiles())) {
  await writeAtomically(join(import.meta.dirname, '..', path), text);
}
