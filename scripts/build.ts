import { bundle } from './bundle';
import { writeDeclarations } from './declarations';

await bundle();
await writeDeclarations();
